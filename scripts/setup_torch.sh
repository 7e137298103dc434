# Sourced by the scripts that need PyTorch, in place of setup.sh: installs its two newest releases into .deps/.
#   PYTHONPATH  where it leads to a shapeproof package, that one is used and none is built
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

newest_torch=2.16.0
previous_torch=2.15.0
newest_torch_python=$root/.deps/torch-$newest_torch/bin/python
previous_torch_python=$root/.deps/torch-$previous_torch/bin/python
uv_version=0.14.0

# uv unpacks the gigabytes while it downloads them, and environments share its files by hard links.
uv() {
    local folder=$root/.deps/uv-$uv_version
    need_venv
    [[ -x $folder/bin/uv ]] || pip_install --upgrade --target "$folder" "uv==$uv_version"
    UV_CACHE_DIR=$root/.deps/uv-cache "$folder/bin/uv" --quiet "$@"
}

# Takes a release, further requirements, and versions to use whatever the packages ask for.
install_torch() {
    local folder=$root/.deps/torch-$1 wanted
    wanted=$(printf '%s\n' "torch==$1" numpy pytest "$2")
    local record=$wanted$3$(<"$root/tests/requirements.txt")
    [[ -f $folder/installed && $(<"$folder/installed") == "$record" ]] && return
    say "missing: PyTorch $1; installing it into $folder"
    uv venv --allow-existing --python "$python" "$folder"
    echo "$wanted" >"$folder/wanted.txt"
    echo "$3" >"$folder/overrides.txt"
    # Triton only compiles for GPUs.
    echo triton >"$folder/excluded.txt"
    uv pip install --python "$folder/bin/python" --requirements "$folder/wanted.txt" --overrides "$folder/overrides.txt" \
        --excludes "$folder/excluded.txt" --constraints "$root/tests/requirements.txt"
    echo "$record" >"$folder/installed"
}

need_newest_torch() { install_torch $newest_torch "$(<"$root/tests/torch/requirements.txt")" ""; }

# PyTorch's wheels load the CUDA libraries even where no GPU calls them, so the newest release's serve both.
need_previous_torch() {
    need_newest_torch
    install_torch $previous_torch "" "$(uv pip freeze --python "$newest_torch_python" | grep '^nvidia-' || true)"
}

# Builds the Python package and adds it to PYTHONPATH. With the main build's flags, ccache has most of its objects.
need_python_package() {
    need_venv
    "$python" -P -c 'import shapeproof' &>/dev/null && return
    want_python_headers
    install_missing
    [[ -f $build/CMakeCache.txt ]] || configure
    local folder=$root/build-python type name definitions=SHAPEPROOF_TESTS=OFF
    cached() { sed -n "s/^$1:[A-Z]*=//p" "$build/CMakeCache.txt"; }
    type=$(cached CMAKE_BUILD_TYPE)
    for name in CMAKE_CXX_{COMPILER,COMPILER_LAUNCHER,FLAGS,"FLAGS_${type^^}"} SHAPEPROOF_WERROR; do
        definitions+=";$name=$(cached "$name")"
    done
    mkdir -p "$folder"
    # Scripts that run side by side share it, so the second must not replace what the first is using.
    (
        flock 9
        [[ -f $folder/built && $(<"$folder/built") == "$type;$definitions" &&
            -z $(cd "$root" && find CMakeLists.txt pyproject.toml cmake include python rules src \
                -name __pycache__ -prune -o -newer "$folder/built" -print -quit) ]] && exit
        say "building the Python package into $folder"
        SKBUILD_BUILD_DIR=$folder SKBUILD_CMAKE_BUILD_TYPE=$type SKBUILD_CMAKE_DEFINE=$definitions \
            CMAKE_BUILD_PARALLEL_LEVEL=$(nproc) pip_install --upgrade --target "$folder/package" "$root" 9>&-
        echo "$type;$definitions" >"$folder/built"
    ) 9>"$folder/lock"
    export PYTHONPATH=$folder/package${PYTHONPATH:+:$PYTHONPATH}
}
