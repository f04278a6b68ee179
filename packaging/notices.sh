#!/bin/sh
# Usage: notices.sh DEPS_FOLDER
#
# Prints the licence files of the crates that Cargo compiled, whose sources it lists in DEPS_FOLDER/*.d.
set -eu
echo "Parlor's programs and libraries hold Rust's standard library (MIT or Apache-2.0, copyright the Rust"
echo "Project's contributors) and are built from the crates below. Where there is a choice, MIT is taken."

cat "$1"/*.d | sed -n 's|^\(/.*\)/src/lib\.rs:$|\1|p' | sort -u | while read -r crate; do
    find "$crate" -maxdepth 3 -type f \( -iname 'licen[cs]e*' -o -iname 'copy*' -o -iname 'notice*' \) \
        ! -name '*.rs' | sort | while read -r file; do
        case $file in *-APACHE*) [ ! -e "${file%-APACHE*}-MIT${file##*-APACHE}" ] || continue ;; esac
        printf '\n======== %s ========\n\n' "${file#"${crate%/*}"/}"
        cat "$file"
    done
done
