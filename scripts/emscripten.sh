# shellcheck shell=bash
# Sourced by scripts/web. Debian's Emscripten is too old for Inlay, so it comes from conda-forge.

# conda_install NAME PACKAGE, into build/tools/NAME.
conda_install() {
    local folder=$PWD/build/tools/$1
    [[ ! -e $folder/done ]] || return 0
    if ! command -v micromamba >/dev/null; then
        echo "This takes $2 from conda-forge. Install micromamba, then run it again." >&2
        exit 1
    fi
    echo "Installing $2" >&2
    micromamba create --quiet --yes --prefix "$folder" --override-channels --channel conda-forge "$2"
    touch "$folder/done"
}

use_emscripten() {
    conda_install emscripten emscripten=4.0.9
    # The Binaryen that comes with it fails to optimise.
    conda_install binaryen binaryen=121
    export EM_BINARYEN_ROOT=$PWD/build/tools/binaryen
    export EMSCRIPTEN_ROOT=$PWD/build/tools/emscripten/lib/emscripten-4.0.9
    export EMSDK_PYTHON=$PWD/build/tools/emscripten/bin/python3
}
