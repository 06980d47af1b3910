# shellcheck shell=bash
# Sourced by the scripts that build for other platforms. Debian has Inlay's libraries only for Linux
# with libstdc++, so they are made from Debian's source packages, into build/libraries/PLATFORM.

library_sources=$PWD/build/libraries/sources
source_packages=(fmtlib libdeflate libjpeg-turbo libpng1.6 libwebp libzstd pcre2 pugixml utf8proc xxhash zlib)

# fetch_library_sources [FURTHER_PACKAGE...]
# It keeps lists of its own, so that the system's need no deb-src line.
fetch_library_sources() (
    mkdir -p "$library_sources/lists/partial"
    cd "$library_sources" || exit
    local package missing=()
    for package in "${source_packages[@]}" "$@"; do
        compgen -G "$package-[0-9]*/debian" >/dev/null || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    apt-cache madison libpugixml-dev |
        awk -F '|' '{ split($3, place, "[ ]+"); sub("/", " ", place[3]); print "deb-src", place[2], place[3] }' |
        sort -u >sources.list
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$PWD/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD")
    "${apt[@]}" update
    "${apt[@]}" source "${missing[@]}"
)

# build_by_cmake SOURCE [CMAKE_ARGUMENT...]
build_by_cmake() {
    local folder=$prefix/objects/${1##*/}
    cmake -S "$1" -B "$folder" -G Ninja --toolchain "$toolchain" -Wno-dev --no-warn-unused-cli \
        -DCMAKE_BUILD_TYPE=Release -DBUILD_SHARED_LIBS=OFF -DCMAKE_INSTALL_PREFIX="$prefix" \
        -DCMAKE_INSTALL_LIBDIR:STRING=lib "${platform_arguments[@]}" "${@:2}"
    cmake --build "$folder" --target install
}

# build_from_files NAME SOURCE FILE_GLOB..., for a library with no CMake build that suits.
# $define, if set, is a macro to compile it with.
build_from_files() {
    local name=$1 source=$2
    rm -rf "$prefix/objects/plain_library"
    build_by_cmake cmake/plain_library -DNAME="$name" -DSOURCE="$source" -DGLOBS="$(IFS=';' && echo "${*:3}")" \
        -DDEFINITION="${define:-}"
}

# These are only headers, so this machine's copies serve.
copy_header_libraries() {
    cp -r /usr/include/{CLI,fast_float,kainjow,nlohmann,stb,toml++} "$prefix/include"
    local package
    for package in CLI11 nlohmann_json tomlplusplus; do
        printf 'add_library(%s INTERFACE IMPORTED)\ntarget_include_directories(%s INTERFACE "%s")\n' \
            "$package::$package" "$package::$package" "$prefix/include" >"$prefix/${package}Config.cmake"
    done
}

build_cpp_libraries() {
    build_by_cmake "$library_sources"/fmtlib-* -DFMT_DOC=OFF -DFMT_TEST=OFF
    build_by_cmake "$library_sources"/pugixml-*
}

build_c_libraries() {
    build_from_files z "$library_sources"/zlib-* zlib.h zconf.h '[a-fh-z]*.c'
    build_from_files deflate "$library_sources"/libdeflate-* libdeflate.h 'lib/*.c' 'lib/*/*.c'
    build_from_files xxhash "$library_sources"/xxhash-* xxhash.h xxhash.c
    define=ZSTD_DISABLE_ASM build_from_files zstd "$library_sources"/libzstd-* 'lib/zstd*.h' lib/{common,compress,decompress}/'*.c'
    define=UTF8PROC_STATIC build_from_files utf8proc "$library_sources"/utf8proc-* utf8proc.h utf8proc.c
    build_by_cmake "$library_sources"/pcre2-* -DPCRE2_BUILD_{PCRE2GREP,TESTS}=OFF
    # BUILD goes into its version text, and would otherwise be today's date.
    build_by_cmake "$library_sources"/libjpeg-turbo-* -DENABLE_SHARED=OFF -DWITH_TURBOJPEG=OFF -DBUILD=inlay
    build_by_cmake "$library_sources"/libpng1.6-* -DPNG_{SHARED,EXECUTABLES,TESTS}=OFF
    build_by_cmake "$library_sources"/libwebp-* \
        -DWEBP_BUILD_{ANIM_UTILS,CWEBP,DWEBP,EXTRAS,GIF2WEBP,IMG2WEBP,VWEBP,WEBPINFO,WEBPMUX}=OFF
}

build_inlay_libraries() {
    fetch_library_sources
    # Configuring takes as long as compiling, and only one core.
    build_cpp_libraries &
    if [[ $1 == cross ]]; then
        copy_header_libraries
        build_c_libraries
    fi
    wait $!
}

build_musl_iconv() {
    fetch_library_sources musl
    CFLAGS="-I$PWD/cmake/musl_iconv -I$prefix/include" \
        build_from_files iconv "$library_sources"/musl-* 'src/locale/iconv*.c'
}

# build_once PLATFORM WHAT STAMP COMMAND...
# Runs the command with a log and with the platform's settings, unless the file STAMP says that it has run.
build_once() (
    prefix=$PWD/build/libraries/$1 toolchain=$PWD/cmake/toolchains/$1.cmake
    what=$2 log=$prefix/log platform_arguments=()
    # Emscripten takes seconds for each link, and no library's programs are needed.
    [[ $1 != wasm ]] || platform_arguments=(-DWITH_SIMD=OFF -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY
        "-DCMAKE_C_LINK_EXECUTABLE=touch <TARGET>")
    [[ ! -e $prefix/$3 ]] || return 0
    echo "Building $what for $1" >&2
    exec 3>&2
    mkdir -p "$prefix/include" "$prefix/lib/pkgconfig"
    trap 'tail -n 20 "$log" >&3; echo "Building $what failed; see $log" >&3' EXIT
    "${@:4}" >"$log" 2>&1
    trap - EXIT
    touch "$prefix/$3"
)

# build_libraries PLATFORM [cross]. Unless it is a cross build, this machine's C libraries serve.
build_libraries() {
    build_once "$1" "the libraries" "done" build_inlay_libraries "${2:-}"
}

build_googletest() {
    build_once "$1" GoogleTest googletest_done build_by_cmake /usr/src/googletest -DBUILD_GMOCK=OFF
}

# glibc's iconv loads each encoding from a shared library, which a static program cannot count on.
build_static_iconv() {
    build_once "$1" iconv iconv_done build_musl_iconv
}

# The cross compiler's C library comes without iconv's encodings, so they are taken from Debian's.
fetch_arm_encodings() (
    folder=$PWD/build/libraries/arm/libc6
    [[ ! -e $folder/usr ]] || return 0
    mkdir -p "$folder/lists/partial"
    cd "$folder" || exit
    local apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64
        -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD" -o Dir::State::status=/dev/null)
    "${apt[@]}" update
    "${apt[@]}" download libc6
    dpkg --extract libc6_*.deb .
)

fetch_fmt_12() {
    [[ ! -e build/libraries/fmt12 ]] || return 0
    if ! command -v micromamba >/dev/null; then
        echo "This takes fmt 12 from conda-forge. Install micromamba, then run it again." >&2
        exit 1
    fi
    micromamba create --quiet --yes --prefix "$PWD/build/libraries/fmt12" \
        --override-channels --channel conda-forge fmt=12
}
