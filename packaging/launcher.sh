#!/bin/sh
exec "$(dirname "$(readlink -f "$0")")/python" -m fuzzy_workbench "$@"
