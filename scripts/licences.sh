# shellcheck shell=bash
# Sourced by the scripts that ship a program with its libraries compiled in.

# shellcheck source=scripts/cross_libraries.sh
source scripts/cross_libraries.sh

header_packages=(libcli11-dev libfast-float-dev libkainjow-mustache-dev libtomlplusplus-dev nlohmann-json3-dev)

# print_licence TITLE FILE...
print_licence() {
    local rule
    rule=$(printf '=%.0s' {1..78})
    printf '\n%s\n%s\n%s\n' "$rule" "$1" "$rule"
    local file
    for file in "${@:2}"; do
        echo
        cat "$file"
    done
}

# The authors' own files are used, since Debian's also cover tools and tests that are not linked.
print_source_licence() {
    local folders=("$library_sources/$1"-[0-9]*/) files
    case $1 in
        fmtlib) files=(LICENSE.rst) ;;
        libdeflate) files=(COPYING) ;;
        libjpeg-turbo) files=(LICENSE.md README.ijg) ;;
        libwebp) files=(COPYING PATENTS) ;;
        libpng1.6 | libzstd | xxhash | zlib) files=(LICENSE) ;;
        musl) files=(COPYRIGHT) ;;
        pcre2) files=(LICENCE) ;;
        pugixml | utf8proc) files=(LICENSE.md) ;;
        *) files=(debian/copyright) ;;
    esac
    print_licence "$(basename "${folders[0]}")" "${files[@]/#/${folders[0]}}"
}

# write_library_licences FILE [SOURCE_PACKAGE...]
# Writes the licences of the libraries that every build has, and of these further Debian source packages.
write_library_licences() {
    local file=$1 package
    shift
    fetch_library_sources "$@"
    {
        echo "Inlay is under the MIT licence. These libraries are compiled into it, under their own."
        echo "This software is based in part on the work of the Independent JPEG Group."
        for package in "${source_packages[@]}" "$@"; do
            print_source_licence "$package"
        done
        for package in "${header_packages[@]}"; do
            print_licence "${package%-dev}" "/usr/share/doc/$package/copyright"
        done
    } >"$file"
}
