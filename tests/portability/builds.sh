# shellcheck shell=bash
# Parts of scripts/portability: other compilers, CPUs and ways to build.

try_clang() {
    cmake -S . -B "$work/clang" -G Ninja -DCMAKE_BUILD_TYPE=Release -DMURMUR_WERROR=ON --log-level=WARNING -DCMAKE_CXX_COMPILER=clang++
    cmake --build "$work/clang" --target murmur --parallel "$(nproc)"
    check_program "$work/clang/murmur"
}

# The system's libraries are built for libstdc++, so these come from source.
try_libcxx() {
    CC=clang-19 CXX=clang++-19 CXXFLAGS=-stdlib=libc++ scripts/archive linux "$work/libcxx"
    readelf --dynamic "$work/libcxx/tree/murmur" | grep -F '[libc++.so'
    check_program "$work/libcxx/tree/murmur"
}

try_aarch64() {
    local root=$work/arm64 apt
    if [[ ! -d $root/usr ]]; then
        # apt gets a state of its own, so the system needs no second architecture.
        mkdir -p "$root/lists/partial"
        apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Dir::State::Lists="$root/lists" -o Dir::Cache="$root")
        "${apt[@]}" update
        (cd "$root" && "${apt[@]}" download libhwy1 libhwy-dev libtbb12 libtbb-dev libfast-float-dev libfmt-dev libtomlplusplus-dev)
        for package in "$root"/*.deb; do dpkg-deb --extract "$package" "$root"; done
    fi
    local libraries=$root/usr/lib/aarch64-linux-gnu
    local sources=() source model
    for source in "$PWD"/src/{base,base/desktop,rule,scene,models,world,search,step,dialect,measure,sim,cpu,platform/posix}/*.cpp "$PWD"/src/platform/linux/file_names.cpp; do
        [[ $source == */model_kernels.cpp ]] || sources+=("$source")
    done
    for source in src/models/*.inl; do
        model=$(basename "$source" .inl)
        [[ $model != list && $model != host_code ]] || continue
        printf '#define MODEL_NAME "%s"\n#define MODEL_FILE "models/%s.glsl"\n#include "cpu/model_kernels.cpp"\n' "$model" "$model" >"$root/model_$model.cpp"
        [[ $model != rule ]] || sed -i '1i #define MODEL_IS_INTERPRETED' "$root/model_$model.cpp"
        sources+=("$root/model_$model.cpp")
    done
    printf '%s\0' "${sources[@]}" "$PWD"/build/release/src/embedded_files.cpp "$PWD"/tests/portability/print_hash.cpp |
        env -C "$root" xargs -0 -n 1 -P "$(nproc)" aarch64-linux-gnu-g++ -std=c++20 -O2 -ffp-contract=off -DFMT_HEADER_ONLY -DMURMUR_FLATTEN=gnu::flatten \
            -I"$PWD/src" -I"$PWD/shaders" -isystem "$root/usr/include" -isystem /usr/include/eigen3 -c
    aarch64-linux-gnu-g++ "$root"/*.o -L"$libraries" -lhwy -ltbb -o "$root/print_hash"
    # Their mesh and text come through the readers of files, which are not cross-compiled.
    left_out="reef title" check_hashes qemu-aarch64 -L /usr/aarch64-linux-gnu -E LD_LIBRARY_PATH="$libraries" "$root/print_hash"
}

wheel_hash() { "$work/python/bin/python" -c "import murmur; f = murmur.Flock('$1'); f.step($2); print(f.hash)"; }

try_wheel() (
    conda python python=3.13 pip numpy scikit-build-core python-build auditwheel patchelf joblib distributed ipython
    export PATH=$work/python/bin:$PATH
    rm -rf "$work/wheels"
    python -m build --no-isolation --outdir "$work/wheels"
    auditwheel repair --wheel-dir "$work/wheels/repaired" "$work"/wheels/*.whl
    pip install --no-index --no-deps --force-reinstall "$work"/wheels/repaired/*.whl
    python tests/portability/spread_flocks.py
    check_hashes wheel_hash
)

try_model() {
    /usr/bin/python3 -B -m pytest -q -p no:cacheprovider tests/end_to_end/new_model.py
}

try_workflow() {
    conda actionlint actionlint
    "$work/actionlint/bin/actionlint"
}
