#!/usr/bin/env bash
# usage: moved.sh FROM TO COMMAND...
# Runs COMMAND with the folder FROM moved to TO. It needs mounts of its own.
set -euo pipefail

mkdir -p "$2"
mount --rbind "$1" "$2"
mount -t tmpfs none "$1"
exec "${@:3}"
