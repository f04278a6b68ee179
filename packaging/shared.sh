#!/bin/sh
# Usage: shared.sh ARCHIVE HEADER OUTPUT LINKER..., with SYSTEM_LIBS set
#
# Links the static library into a shared one that exports only the header's functions, and the files_*
# functions of any objects among the linker's arguments. Its soname is its file's name.
set -eu
archive=$1 header=$2 output=$3
shift 3

echo '{ global: parlor_*; files_*; local: *; };' >"$output.map"
"$@" -shared -Wl,-soname,"${output##*/}" -Wl,--version-script="$output.map" -Wl,--gc-sections \
    $(sh "$(dirname "$0")/functions.sh" "$header" | sed 's/^/-Wl,-u,/') "$archive" $SYSTEM_LIBS -o "$output"
rm "$output.map"
