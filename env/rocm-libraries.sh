#!/usr/bin/env bash
# Unpacks the headers and licences of ROCm's libraries from Debian's unstable
# suite, as PREFIX/include and PREFIX/share/doc.
set -euo pipefail
# shellcheck source=/dev/null
source "$(dirname "${BASH_SOURCE[0]}")/debian.sh"

prefix=$(realpath -m -- "${1:?usage: rocm-libraries.sh PREFIX}")
packages=(lib{rocprim,hipcub,rocthrust,rocrand,hiprand,hipblas,hipfft,hipsparse}-dev)
version=6.4

set_up_apt "ROCm's libraries need" "$prefix" unstable
private_apt update
# Any version of the last two will do. hipFFT uses KISS FFT on the CPU.
private_apt download "${packages[@]/%/=$version.*}" libhipblas-common-dev libkissfft-dev
for package in ./*.deb; do
  dpkg-deb --extract "$package" unpacked
done
mv -T unpacked/usr "$prefix"
