#!/bin/sh
# Usage: archive.sh RUST_ARCHIVE HEADER OUTPUT
#
# Rust's archive holds all of its standard library, with every symbol global, so it is huge and clashes with
# any other Rust library. This merges what the header's functions reach into one object that exports only
# them. Without GNU binutils it copies the archive as it is.
set -eu
archive=$1 header=$2 output=$3
object=${output%.a}.o symbols=${output%.a}.symbols names=${output%.a}.names

slim() {
    # Without --force-group-allocation, two such archives link together and then crash.
    ${LD:-ld} -r --gc-sections --force-group-allocation -T "$(dirname "$0")/sections.ld" \
        $(sed 's/^/-u/' "$symbols") "$archive" -o "$object" &&
        # ld leaves unused weak references behind as strong ones, which would break another library's. The
        # functions' own names stay, for backtraces.
        ${NM:-nm} --defined-only "$object" | sed -n 's/^[0-9a-f]* [tT] //p' >"$names" &&
        ${OBJCOPY:-objcopy} --strip-unneeded --keep-symbols="$names" --keep-global-symbols="$symbols" "$object" &&
        ${AR:-ar} rcsD "$output" "$object"
}

sh "$(dirname "$0")/functions.sh" "$header" >"$symbols"
rm -f "$output"
if ! slim 2>"${output%.a}.log"; then
    echo "note: GNU ld and objcopy could not slim the library (see ${output%.a}.log), so it is left whole" >&2
    cp "$archive" "$output"
fi
rm -f "$object" "$symbols" "$names"
