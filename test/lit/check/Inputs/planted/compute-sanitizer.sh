#!/usr/bin/env bash
# Builds each program in this folder with nvcc, and prints the start and the end
# of what each of compute-sanitizer's tools says of it. It needs an NVIDIA GPU.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

cd "$here"
compute-sanitizer --version
for source in *.hip; do
  nvcc -x cu -O3 -lineinfo -arch=native \
    -I "$here/../../../../bench/workloads/nvcc-baseline" "$source" \
    -o "$scratch/${source%.hip}" &
done
wait

# One at a time: many sanitizers on one GPU starve each other.
for source in *.hip; do
  for tool in memcheck initcheck racecheck synccheck; do
    status=0
    timeout 15 compute-sanitizer --tool "$tool" --error-exitcode 1 \
      --target-processes application-only --show-backtrace device \
      "$scratch/${source%.hip}" >"$scratch/report" 2>&1 </dev/null || status=$?
    echo "$source, $tool: status $status"
    sed -n '2,10p;11,${/SUMMARY/p}' "$scratch/report"
  done
done
