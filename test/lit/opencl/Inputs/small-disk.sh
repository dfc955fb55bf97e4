#!/usr/bin/env bash
# usage: small-disk.sh FOLDER OPTIONS COMMAND...
# Runs COMMAND with an empty tmpfs at FOLDER. It needs mounts of its own.
set -euo pipefail

mkdir -p "$1"
mount -t tmpfs -o "$2" none "$1"
exec "${@:3}"
