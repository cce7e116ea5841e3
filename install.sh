#!/bin/sh
# Sets up a fresh Raspberry Pi from this clone: sudo ./install.sh [--help]
# It is `tosstable install`, which needs nothing but the system's Python.
set -eu
clone="$(cd "$(dirname "$0")" && pwd)"
PYTHONPATH="$clone/device" exec python3 -B -m tosstable.install "$@"
