#!/usr/bin/env bash
# Unpacks Mesa's OpenCL driver from Debian 13's backports into PREFIX, with
# all that it depends on. That includes its own C library, so programs start as
#   PREFIX/run PROGRAM [ARGUMENT...]
set -euo pipefail
# shellcheck source=/dev/null
source "$(dirname "${BASH_SOURCE[0]}")/debian.sh"

prefix=$(realpath -m -- "${1:?usage: rusticl.sh PREFIX}")

if [[ -x $prefix/run ]]; then
  exit 0
elif [[ -e $prefix ]]; then
  echo "$prefix exists and does not hold rusticl; name a new folder" >&2
  exit 1
fi

set_up_apt "rusticl needs" "$prefix" trixie trixie-backports
mkdir -p archives/partial
# An empty record of what is installed makes apt fetch every dependency.
touch status
apt=(private_apt -o "Dir::State::status=$PWD/status" -o Debug::NoLocking=1)
"${apt[@]}" update
"${apt[@]}" install --download-only --no-install-recommends --yes \
  --target-release trixie-backports mesa-opencl-icd
for package in archives/*.deb; do
  dpkg-deb --extract "$package" unpacked
done

# The driver reads libclc from a fixed folder. This copy gets a path of the same
# length, through a descriptor that the launcher opens.
LC_ALL=C sed -i --follow-symlinks 's|/usr/lib/clc/|/dev/fd/19/./|g' \
  unpacked/usr/lib/x86_64-linux-gnu/libRusticlOpenCL.so.1

cat >unpacked/run <<'RUN'
#!/usr/bin/env bash
# Runs a program on rusticl, on llvmpipe unless RUSTICL_ENABLE names a driver.
lib=$(dirname "$(realpath -- "$0")")/usr/lib/x86_64-linux-gnu
export HIPSHOT_BACKEND=opencl HIPSHOT_OPENCL_DRIVER=$lib/libRusticlOpenCL.so.1
export RUSTICL_ENABLE=${RUSTICL_ENABLE-llvmpipe} RUSTICL_FEATURES=${RUSTICL_FEATURES-fp64}
exec 19<"$lib/../clc"
# A program that was linked for this C library can also start itself again.
if grep -qF "$lib/ld-linux-x86-64.so.2" -- "$1"; then
  exec "$@"
fi
exec "$lib/ld-linux-x86-64.so.2" --library-path "$lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}" "$@"
RUN
chmod +x unpacked/run
mv -T unpacked "$prefix"
