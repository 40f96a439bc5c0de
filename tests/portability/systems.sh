# shellcheck shell=bash
# Parts of scripts/portability: other systems, and the packages.

# NAME RELEASE: a new copy of a minimal Debian in $work/NAME.
fresh_root() {
    [[ -e $work/$2/etc/debian_version && ! -e $work/$2/debootstrap ]] || debootstrap --variant=minbase "$2" "$work/$2" >/dev/null
    rm -rf --one-file-system "${work:?}/$1"
    cp -a "$work/$2" "$work/$1"
}

# NAME COMMAND... Mounts are private to the command, so nothing is left mounted in build/.
inside() {
    # shellcheck disable=SC2016
    unshare --mount sh -c 'mount -t proc proc "$1/proc" && mount --rbind /dev "$1/dev" && exec chroot "$@"' - "$work/$1" \
        /usr/bin/env -i HOME=/root PATH=/usr/local/bin:/usr/bin:/usr/sbin MURMUR_WERROR=ON "${@:2}" </dev/null
}

install_in() {
    inside "$1" env DEBIAN_FRONTEND=noninteractive sh -ec 'apt-get update -qq; apt-get install -qq --yes --no-install-recommends "$@" >/dev/null' - "${@:2}"
}

# NAME PROGRAM BACKEND SCENE STEPS
hash_inside() { inside "$1" "$2" run "$4" --steps "$5" --backend "$3" --json | hash_in_json; }

# NAME RELEASE: a root with a clone in /murmur, and with micromamba, which trusts what this system trusts.
root_with_clone() {
    fresh_root "$1" "$2"
    git clone --quiet "file://$PWD" "$work/$1/murmur"
    cp "$(command -v micromamba)" "$work/$1/usr/local/bin"
    install -D /etc/ssl/certs/ca-certificates.crt "$work/$1/etc/trusted.crt"
    echo "ssl_verify: /etc/trusted.crt" >"$work/$1/root/.mambarc"
}

follow_readme_in() { inside "$1" sh -ec 'cd murmur; scripts/demo; test -s build/demo.png; scripts/test'; }

# The README's two commands in a bare Debian 12, and then its .deb in another.
try_bare() {
    root_with_clone builder bookworm
    follow_readme_in builder
    inside builder sh -ec 'cd murmur; cpack --config build/release/CPackConfig.cmake -B /package
        cmake --install build/release >/dev/null; cd /mnt; rm -r /murmur; murmur render --out valleys.png'
    fresh_root user bookworm
    cp "$work"/builder/package/*.deb "$work/user/murmur.deb"
    install_in user /murmur.deb
    inside user murmur render --out /mnt/valleys.png
    check_hashes hash_inside user murmur gpu
}

try_debian13() {
    root_with_clone debian13 trixie
    follow_readme_in debian13
}

# With no apt, no compiler, no library's headers and no graphics driver.
try_conda() {
    root_with_clone conda bookworm
    rm "$work"/conda/usr/bin/{apt,dpkg}*
    follow_readme_in conda
}

# SYSTEM: makes its package in a bare Debian 12, as the workflow does, and copies it to $work.
package_for() {
    root_with_clone packager bookworm
    inside packager sh -ec "cd murmur; scripts/archive $1"
    cp "$work/packager/murmur/build/$1"/murmur-*.* "$work/$1.package"
}

try_archive() {
    package_for linux
    local release folder="/opt/a flock"
    local program=$folder/murmur unpacked=$work/user$folder
    for release in bookworm trixie; do
        fresh_root user "$release"
        mkdir "$unpacked"
        tar --extract --strip-components 1 --file "$work/linux.package" --directory "$unpacked"
        # The CPU needs no driver.
        check_hashes hash_inside user "$program" cpu
        install_in user libegl1 libgl1 libgl1-mesa-dri
        check_hashes hash_inside user "$program" gpu
        inside user "$program" render --out /mnt/valleys.png
        cc "$unpacked/examples/game.c" -I"$unpacked/include" -L"$unpacked/lib" -lmurmur -o "$work/user/mnt/game"
        inside user env LD_LIBRARY_PATH="$folder/lib" /mnt/game >/dev/null
        install_in user xauth xvfb
        inside user xvfb-run "$program" hunt --frames 20 --screenshot /mnt/window.png
        cp "$work/user/mnt/window.png" "$work/archive-$release.png"
    done
}

try_windows() (
    package_for windows
    scripts/sources
    scripts/build release game
    rm -rf "$work/unzipped"
    unzip -q "$work/windows.package" -d "$work/unzipped"
    MURMUR=$(echo "$work"/unzipped/*/murmur.exe)
    export MURMUR MURMUR_PEER=$PWD/build/release/murmur MURMUR_LAUNCHER=/usr/lib/wine/wine64
    export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml= LC_ALL=C.UTF-8
    # shellcheck disable=SC2016
    xvfb-run --auto-servernum --server-args "-screen 0 2560x1440x24" sh -ec '"$MURMUR_LAUNCHER" wineboot --init
        exec /usr/bin/python3 -B -m pytest -q -rP -p no:cacheprovider tests/portability/test_any_system.py tests/portability/test_windows.py' </dev/null
)
