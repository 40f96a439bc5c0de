# shellcheck shell=bash
# Parts of scripts/portability: other OpenGL drivers.

# The argument must be in the driver's name or version, or the usual driver might be answering in its place.
check_driver() {
    build/release/murmur info | grep -A1 '^Device 0' | tee "$work/driver.txt"
    grep -q "$1" "$work/driver.txt"
    check_hashes hash_from build/release/murmur gpu
}

try_zink() (
    VK_ICD_FILENAMES=/usr/share/vulkan/icd.d/lvp_icd.$(uname -m).json
    export VK_ICD_FILENAMES LIBGL_ALWAYS_SOFTWARE=1 GALLIUM_DRIVER=zink
    check_driver zink
)

install_shims() {
    [[ -e $work/shims/usr/share/glvnd ]] ||
        debootstrap --variant=minbase --include=mesa-drm-shim,libegl1,libegl-mesa0 trixie "$work/shims" >/dev/null
    scripts/build release build_kernels
}

# Runs a program with Debian 13's Mesa, on a kernel driver that executes nothing: on_shim amd|nouveau PROGRAM...
on_shim() {
    local root=$work/shims libraries shim settings
    libraries=$root/usr/lib/$(uname -m)-linux-gnu
    if [[ $1 == amd ]]; then
        shim=amdgpu settings=(AMDGPU_GPU_ID=navi21 "AMD_DEBUG=cs,llvm,asm,stats")
    else
        shim=nouveau settings=(NOUVEAU_CHIPSET=164 NOUVEAU_USE_ZINK=0)
    fi
    env "${settings[@]}" MESA_SHADER_CACHE_DISABLE=true __EGL_VENDOR_LIBRARY_DIRS="$root/usr/share/glvnd/egl_vendor.d" \
        "$libraries"/ld-linux*.so* --library-path "$libraries:${libraries#"$root"}" \
        --preload "$libraries/lib${shim}_noop_drm_shim.so" "${@:2}" 2>&1
}

# machine_code amd|nouveau [SHADERS]
machine_code() {
    on_shim "$1" build/release/build_kernels "${@:2}" >"$work/$1.log"
    tests/portability/check_machine_code.py "$1" "$work/$1.log"
}

try_warps() {
    install_shims
    g++ -std=c++20 tests/benchmarks/yardstick.cpp -o "$work/yardstick" -lEGL -lOpenGL
    on_shim amd "$work/yardstick" 500000 18894 0 1 >"$work/yardstick.log"
    on_shim amd build/release/build_kernels >"$work/amd.log"
    /usr/bin/python3 -B tests/benchmarks/warp_count.py "$work/amd.log" "$work/yardstick.log"
}

try_compilers() {
    install_shims
    rm -rf "$work/imprecise"
    cp -r shaders "$work/imprecise"
    sed -i 's/precise //' "$work"/imprecise/{common,models}/*
    machine_code amd
    machine_code nouveau
    echo "Without precise, the check must fail:"
    if machine_code amd "$work/imprecise" >/dev/null 2>"$work/imprecise.txt"; then exit 1; fi
    grep '[1-9][0-9]* fused operations' "$work/imprecise.txt"
}
