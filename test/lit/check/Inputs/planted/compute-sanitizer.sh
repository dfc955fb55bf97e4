#!/usr/bin/env bash
# Builds each program in this folder with nvcc, and prints the start and the end
# of what each of compute-sanitizer's tools says of it. It needs an NVIDIA GPU.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

examine() {
  local program=$scratch/${1%.hip} tool status
  nvcc -x cu -O3 -lineinfo -arch=native \
    -I "$here/../../../../bench/workloads/nvcc-baseline" "$1" -o "$program"
  for tool in memcheck initcheck racecheck synccheck; do
    status=0
    timeout 60 compute-sanitizer --tool "$tool" --error-exitcode 1 \
      --target-processes application-only --show-backtrace device \
      "$program" >"$program.out" 2>&1 || status=$?
    echo "$1, $tool: status $status"
    sed -n '2,10p;11,${/SUMMARY/p}' "$program.out"
  done
}

cd "$here"
compute-sanitizer --version
for source in *.hip; do
  examine "$source" >"$scratch/$source.log" 2>&1 &
done
wait
cat "$scratch"/*.log
