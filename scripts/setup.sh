# Sourced by the scripts beside it: finds what is missing, says so, installs it, and builds.
#   SHAPEPROOF_VENV    a Python environment to use as it is, in place of .deps/venv
#   SHAPEPROOF_BUILD   the build folder, in place of build/
#   SHAPEPROOF_WERROR  ON treats warnings as errors
#   CLANG_VERSION      for the linters, sanitizers and fuzzers, on a system that lacks version 22
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${SHAPEPROOF_BUILD:-$root/build}
venv=${SHAPEPROOF_VENV:-$root/.deps/venv}
python=$venv/bin/python
z3_version=5.1.0.0
z3=$root/.deps/z3-$z3_version/z3
clang_version=${CLANG_VERSION:-22}
missing=()
# So that ccache serves builds of the same sources in other folders: other checkouts, and scripts/test-packages.
export CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1 CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime,locale

say() { echo "shapeproof: $*" >&2; }
fail() { say "$@"; exit 2; }

# Takes a folder and a command. Scripts that run side by side take turns to change what is in that folder.
in_turn() { flock --close "$@"; }

# Each takes the thing to look for and the Debian package that has it.
want_command() { command -v "$1" >/dev/null || missing+=("$2"); }
want_header() { echo "#if !__has_include(<$1>)
#error
#endif" | "${CXX:-c++}" -E -x c++ - &>/dev/null || missing+=("$2"); }

install_missing() {
    ((${#missing[@]})) || return 0
    say "missing: ${missing[*]}"
    command -v apt-get >/dev/null || fail "there is no apt-get here; install the equivalent packages and run this again"
    local as_root=()
    if ((EUID != 0)); then
        command -v sudo >/dev/null || fail "as root, run: apt-get install ${missing[*]}"
        as_root=(sudo)
    fi
    say "installing them with apt-get"
    in_turn "$root" "${as_root[@]}" apt-get update -qq >&2 || say "apt-get update failed; trying the lists that are there"
    in_turn "$root" "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends \
        -o DPkg::Lock::Timeout=120 "${missing[@]}" </dev/null >&2 || fail "apt-get couldn't install ${missing[*]}"
    missing=()
}

need_venv() {
    "$python" -c 'import pip' &>/dev/null && return
    [[ -z ${SHAPEPROOF_VENV:-} ]] || fail "SHAPEPROOF_VENV=$venv is not a Python environment with pip"
    python3 -c 'import ensurepip' &>/dev/null || missing+=(python3-venv ca-certificates)
    install_missing
    python3 -m venv --clear "$venv" >&2
}

python_headers() { "$python" -c 'import sysconfig; print(sysconfig.get_path("include"))'; }
want_python_headers() {
    need_venv
    [[ -f $(python_headers)/Python.h ]] || missing+=(python3-dev)
}

# Python compiles the few modules that are used when they are first imported.
pip_install() { in_turn "$venv" "$python" -m pip install --quiet --disable-pip-version-check --no-compile "$@" >&2; }

# Takes a requirements file.
need_requirements() {
    need_venv
    local stamp=$venv/installed-${1//\//-}
    if [[ -n ${SHAPEPROOF_VENV:-} ]] || cmp -s "$root/$1" "$stamp"; then return; fi
    say "missing: the Python packages of $1; installing them into $venv"
    pip_install -r "$root/$1"
    cp "$root/$1" "$stamp"
}

need_z3() {
    [[ -f $z3/include/z3.h && -f $z3/lib/libz3.so ]] && return
    say "missing: Z3 $z3_version; installing its makers' z3-solver package into .deps/"
    need_venv
    pip_install --no-deps --only-binary :all: --upgrade --target "${z3%/z3}" "z3-solver==$z3_version"
}

need_build_tools() {
    # Debian 12's default Boost is too old.
    local boost=libboost-dev
    if grep -qs bookworm /etc/os-release; then boost=libboost1.81-dev; fi
    want_command "${CXX:-c++}" g++
    want_command cmake cmake
    want_command ninja ninja-build
    want_header boost/unordered/unordered_flat_map.hpp $boost
    want_header fmt/core.h libfmt-dev
    want_header CLI/App.hpp libcli11-dev
    want_header toml++/toml.h libtomlplusplus-dev
    want_header protozero/pbf_reader.hpp libprotozero-dev
    want_header minizip/unzip.h libminizip-dev
    want_header zlib.h zlib1g-dev
    want_header doctest/doctest.h doctest-dev
    install_missing
    need_z3
}

# Graphviz draws the graph in `check --html`, and Chromium and Firefox test the page.
need_report_tools() {
    want_command dot graphviz
    # Ubuntu has the browsers only as snaps; there, the tests of one that is missing are skipped.
    if grep -qs '^ID=debian' /etc/os-release; then
        want_command chromium chromium
        want_command chromedriver chromium-driver
        want_command firefox-esr firefox-esr
    fi
    install_missing
}

# Takes further arguments for CMake.
configure() {
    need_build_tools
    local arguments=(-DZ3_INCLUDE_DIR="$z3/include" -DZ3_LIBRARY="$z3/lib/libz3.so" "$@")
    [[ -z ${SHAPEPROOF_WERROR:-} ]] || arguments+=(-DSHAPEPROOF_WERROR="$SHAPEPROOF_WERROR")
    if [[ ! -f $build/CMakeCache.txt ]]; then
        arguments+=(-G Ninja)
        if command -v ccache >/dev/null; then arguments+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache); fi
    fi
    mkdir -p "$build"
    in_turn "$build" cmake -S "$root" -B "$build" "${arguments[@]}" >/dev/null
}

compile() { in_turn "$build" cmake --build "$build" --parallel "$(nproc)" --target "$@" >&2; }

# Takes NAME, and makes examples/NAME.onnx with examples/make_NAME.py.
need_example() {
    local script=$root/examples/make_$1.py model=$root/examples/$1.onnx
    [[ -f $script && $script -nt $model ]] || return 0
    need_venv
    if ! "$python" -c 'import onnx' &>/dev/null; then
        say "missing: the Python package onnx, to make the example; installing it into $venv"
        pip_install --constraint "$root/tests/requirements.txt" onnx
    fi
    "$python" "$script" "$model" >&2
}

# Takes the name of a build folder beside build/, and further arguments for CMake.
configure_with_clang() {
    want_command "clang++-$clang_version" "clang-$clang_version"
    compgen -G "/usr/lib/llvm-$clang_version/lib/clang/*/lib/*/libclang_rt.asan*.a" >/dev/null ||
        missing+=("libclang-rt-$clang_version-dev")
    want_command "llvm-symbolizer-$clang_version" "llvm-$clang_version"
    build=$root/$1
    # CMake can't change the compiler of a build folder and keep its settings.
    grep -qs "^CMAKE_CXX_COMPILER:.*clang++-$clang_version$" "$build/CMakeCache.txt" || rm -f "$build/CMakeCache.txt"
    configure -DCMAKE_CXX_COMPILER="clang++-$clang_version" -DCMAKE_BUILD_TYPE=Unoptimised "${@:2}"
}

# Older sanitizers can't find room for their shadow memory among a new kernel's random addresses.
sanitized() { if setarch -R true 2>/dev/null; then setarch -R "$@"; else "$@"; fi; }
