#!/bin/sh
# Usage: functions.sh HEADER
#
# Prints the name of each function that the header declares.
grep -v -e '^ *//' -e '^typedef' "$1" | grep -o 'parlor_[a-z0-9_]*(' | tr -d '('
