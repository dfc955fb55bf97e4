#!/usr/bin/env bash
# Unpacks the headers and licences of ROCm's libraries from Debian's packages, as
# PREFIX/include and PREFIX/share/doc. To an existing PREFIX it adds those that
# it lacks, and changes nothing else.
set -euo pipefail
# shellcheck source=/dev/null
source "$(dirname "${BASH_SOURCE[0]}")/debian.sh"

prefix=$(realpath -m -- "${1:?usage: rocm-libraries.sh PREFIX}")
pinned=(lib{rocprim,hipcub,rocthrust,rocrand,hiprand,hipblas,hipfft,hipsparse}-dev)
# Any version of the last three will do. hipFFT uses KISS FFT on the CPU.
packages=("${pinned[@]/%/=6.4.*}" libhipblas-common-dev libkissfft-dev librccl-dev)

missing=()
for package in "${packages[@]}"; do
  [[ -d $prefix/share/doc/${package%=*} ]] || missing+=("$package")
done
((${#missing[@]})) || exit 0

echo "unpacking ROCm's header libraries into $prefix"
set_up_apt "ROCm's libraries need" "$prefix" unstable experimental
private_apt update || echo "going on with the suites that the mirror has"
private_apt download "${missing[@]}"
# The unstable suite's RCCL is from ROCm 5.
if [[ ${missing[*]} == *librccl-dev* ]] && mkdir newer &&
  (cd newer && private_apt download librccl-dev/experimental); then
  rm librccl-dev_*.deb && mv newer/*.deb .
fi
for package in ./*.deb; do
  dpkg-deb --extract "$package" unpacked
done
if [[ -d $prefix ]]; then
  # A package's folder in share/doc marks it as complete.
  cp -a unpacked/usr/{include,share} "$prefix"
else
  mv -T unpacked/usr "$prefix"
fi
