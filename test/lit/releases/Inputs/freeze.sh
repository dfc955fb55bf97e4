#!/usr/bin/env bash
# usage: freeze.sh PREFIX VERSION
# Builds the sources beside this script with the release installed in PREFIX,
# into the folder VERSION. Run it once for each release, and commit the result.
set -euo pipefail
prefix=$(realpath "$1")
cd "$(dirname "${BASH_SOURCE[0]}")"

mkdir -p "$2"
hipshot=("$prefix/bin/hipshot" -O2 "--offload-arch=spirv64,gfx950,sm_90"
  "-ffile-prefix-map=$prefix=." "-ffile-prefix-map=$PWD=.")
for name in main library; do
  "${hipshot[@]}" -c "$name.hip" -o "$2/$name.o"
  "${hipshot[@]}" -c -fgpu-rdc "$name.hip" -o "$2/$name-rdc.o"
done
"${hipshot[@]}" --genco module.hip -o "$2/module.bundle"
# The driver would give it a run path into PREFIX.
g++ -s "$2/main.o" "$2/library.o" -L "$prefix/lib" -lhipshot -o "$2/program"
nm -D --defined-only -j "$prefix/lib/libhipshot.so" | LC_ALL=C sort >"$2/symbols.txt"
