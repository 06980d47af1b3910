# shellcheck shell=bash
# Sourced after packages.sh. Debian's Emscripten is too old for Inlay, so it comes from conda-forge.

# conda_install NAME PACKAGE [ARGUMENT...], into build/tools/NAME.
conda_install() (
    local folder=$PWD/build/tools/$1
    take_turns conda
    [[ ! -e $folder/done ]] || return 0
    if ! command -v micromamba >/dev/null; then
        echo "This takes $2 from conda-forge. Install micromamba, then run it again." >&2
        exit 1
    fi
    echo "Installing $2" >&2
    micromamba create --quiet --yes --prefix "$folder" --override-channels --channel conda-forge "${@:2}"
    touch "$folder/done"
)

use_emscripten() {
    conda_install emscripten emscripten=4.0.9
    # The Binaryen that comes with it fails to optimise.
    conda_install binaryen binaryen=121
    export EM_BINARYEN_ROOT=$PWD/build/tools/binaryen
    export EMSCRIPTEN_ROOT=$PWD/build/tools/emscripten/lib/emscripten-4.0.9
    export EMSDK_PYTHON=$PWD/build/tools/emscripten/bin/python3
}

# write_web_licences FILE. It needs scripts/licences.sh.
write_web_licences() {
    local system=$EMSCRIPTEN_ROOT/system/lib
    write_library_licences "$1"
    {
        print_licence Emscripten "$EMSCRIPTEN_ROOT/LICENSE"
        print_licence musl "$system/libc/musl/COPYRIGHT"
        print_licence "libc++, libc++abi, libunwind and compiler-rt" "$system/libcxx/LICENSE.TXT"
        print_licence resvg web/resvg_notice.txt /usr/share/common-licenses/MPL-2.0
    } >>"$1"
}
