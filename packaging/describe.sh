#!/bin/sh
# Usage: describe.sh TEMPLATE, with PREFIX, LIBDIR, INCLUDEDIR, PATTERNSDIR, VERSION, SONAME and SYSTEM_LIBS set
#
# Fills in a template for pkg-config or CMake. Each folder is given as the way to it from LIBDIR, so that the
# installed tree may be staged or moved.
set -eu

# The path with no ".", ".." or doubled slash, and with a slash at its end.
tidy() {
    printf '%s/\n' "$1" | sed -e :again -e 's|//|/|;s|/\./|/|;s|/[^/][^/]*/\.\./|/|' -e 't again'
}

# The way from LIBDIR to $1, escaped for sed.
way_to() {
    from=$(tidy "$LIBDIR") to=$(tidy "$1") way=
    while [ -n "$from" ] && [ "${to#"$from"}" = "$to" ]; do
        from=$(printf '%s\n' "$from" | sed 's|[^/]*/$||') way=../$way
    done
    way=$way${to#"$from"}
    printf '%s\n' "${way%/}" | sed 's/[\\&|]/\\&/g'
}

sed -e "s|@TO_PREFIX@|$(way_to "$PREFIX")|" -e "s|@TO_INCLUDEDIR@|$(way_to "$INCLUDEDIR")|" \
    -e "s|@TO_PATTERNSDIR@|$(way_to "$PATTERNSDIR")|" -e "s|@VERSION@|$VERSION|" \
    -e "s|@SONAME@|$SONAME|" -e "s|@SYSTEM_LIBS@|$SYSTEM_LIBS|" "$1"
