# shellcheck shell=bash
# Sourced by scripts/release. Uses an archive as its user would, in a folder outside the checkout.

fail() {
    echo "scripts/release: $*" >&2
    exit 1
}

# The projects and tables are in each encoding that Inlay reads. The euro sign is not in Latin-1, and
# the rocket takes two units of UTF-16.
write_inputs() {
    local encoding prefix
    for encoding in UTF-8 UTF-16LE UTF-16BE CP1252; do
        prefix=é€
        [[ $encoding == CP1252 ]] || prefix+=🚀
        printf '[[atlas]]\ninputs = ["art"]\noutput = "out/%s"\nformat = "pixi"\nname-prefix = "%s"\n' \
            "$encoding" "$prefix" | iconv -t "$encoding" >"$encoding.toml"
        printf 'name,width,height\n%s,64,32\n' "$prefix" | iconv -t "$encoding" >"$encoding.csv"
    done
}

# run_jobs SEPARATOR COMMAND...: writes the folder out. SEPARATOR is the one that the system's paths have.
run_jobs() {
    local separator=$1 inlay=("${@:2}") encoding type
    "${inlay[@]}" pack ".${separator}art" -o "out${separator}atlas" --quiet
    "${inlay[@]}" verify out/atlas.json --against art --quiet
    "${inlay[@]}" unpack out/atlas.json -o out/unpacked --quiet
    "${inlay[@]}" verify out/atlas.json --against out/unpacked --quiet

    for type in png8 webp jpeg dds; do
        "${inlay[@]}" pack art -o "out/$type" --image-format "$type" --background 203040 --effort fast --quiet
        "${inlay[@]}" verify "out/$type.json" --against art --background 203040 --quiet
    done

    # Patterns keep their backslashes on Windows, where paths do not.
    "${inlay[@]}" pack art -o out/renamed --rename '^shield\.(\w+)=boat.\1' '--rename=^sauce\w=ufo' --effort fast --quiet
    "${inlay[@]}" texturepacker --format json --data "out${separator}replaced.json" --sheet out/replaced.png \
        --replace '^shiel\w\.=boat.' --quiet art
    grep -q '"boat.png"' out/renamed.json || fail "--rename lost its backslashes"
    grep -q '"ufo.png"' out/renamed.json || fail "--rename= lost its backslashes"
    grep -q '"boat.png"' out/replaced.json || fail "--replace lost its backslashes"

    for encoding in UTF-8 UTF-16LE UTF-16BE CP1252; do
        "${inlay[@]}" build "$encoding.toml" --quiet
        "${inlay[@]}" verify "$encoding.toml" --quiet
        "${inlay[@]}" rects "$encoding.csv" --quiet >"out/$encoding-rects.json"
        grep -qE '"é€(🚀)?shield.png"' "out/$encoding.json" || fail "a project in $encoding was misread"
        grep -qE '"é€(🚀)?"' "out/$encoding-rects.json" || fail "a table in $encoding was misread"
    done
}

# try_archive ARCHIVE ART FOLDER [EMULATOR]: unpacks the archive into FOLDER, and runs the jobs there.
try_archive() (
    local archive=$1 art=$2 folder=$3 emulator=("${@:4}")
    mkdir "$folder"
    cd "$folder" || exit
    cp -r "$archive" "$(dirname "$archive")/SHA256SUMS" "$art" .
    sha256sum --check --ignore-missing --quiet SHA256SUMS
    write_inputs
    export XDG_CACHE_HOME=$folder/cache

    if [[ $archive == *.zip ]]; then
        unzip -q ./*.zip
        if x86_64-w64-mingw32-objdump -p ./*/inlay.exe | grep 'DLL Name' | grep -viE ' (kernel32|msvcrt|shell32)\.dll'; then
            fail "inlay.exe needs a DLL that is not Windows's own"
        fi
        run_jobs "\\" "${emulator[@]}" ./*/inlay.exe
        return
    fi

    tar -xzf ./*.tar.gz
    if readelf --dynamic --program-headers ./*/bin/inlay | grep -E 'NEEDED|INTERP'; then
        fail "inlay is not static"
    fi
    # With this folder as its root, the program cannot use any of this machine's files.
    if ((${#emulator[@]} == 0)) && unshare --map-root-user --root=. ./*/bin/inlay --version &>/dev/null; then
        emulator=(unshare --map-root-user --root=.)
        echo "It runs with no other file of the system." >&2
    fi
    run_jobs / "${emulator[@]}" ./*/bin/inlay
)
