#!/bin/sh
# One word, for make and CMake.
exec "$(dirname "$(readlink -f "$0")")/mpesim" @command@ "$@"
