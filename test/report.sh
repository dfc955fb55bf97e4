#!/usr/bin/env bash
# Runs the test programs and the benchmarks on this machine's GPU, and prints one
# report. Run it as `./dev report`.
set -uo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

status=0

# Prints a heading and a command's output. A failure does not end the report.
section() {
  printf '\n== %s\n' "$1"
  "${@:2}" 2>&1 || status=1
}

if ! build/bin/hipshot-info --architectures | grep -qv spirv64; then
  build/bin/hipshot-info
  echo "There is no GPU to report on."
  exit 1
fi
section Version git describe --always --dirty
section System uname -srm
section Devices build/bin/hipshot-info
section Programs python3 test/programs/run.py --device gpu
section Benchmarks python3 test/bench/run.py
exit "$status"
