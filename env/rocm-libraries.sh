#!/usr/bin/env bash
# Unpacks the headers and licences of ROCm's libraries from Debian's unstable
# suite, as PREFIX/include and PREFIX/share/doc. With a source list and package
# lists of its own, apt needs no root.
set -euo pipefail

prefix=$(realpath -m -- "${1:?usage: rocm-libraries.sh PREFIX}")
packages=(lib{rocprim,hipcub,rocthrust,rocrand,hiprand,hipblas,hipfft,hipsparse}-dev)
version=6.4
keyring=/usr/share/keyrings/debian-archive-keyring.gpg

if ! command -v apt-get >/dev/null || [[ ! -f $keyring ]]; then
  echo "ROCm's libraries need apt and the package debian-archive-keyring" >&2
  exit 1
fi

# shellcheck disable=SC2016 # apt expands these.
mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI) $(COMPONENT)' |
  awk '!found && $1 ~ /\/debian\/$/ && $2 == "main" { print $1; found = 1 }')

mkdir -p "$(dirname "$prefix")"
work=$(mktemp -d "$prefix.XXXXXX")
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir -p lists/partial sources.d
echo "deb [arch=amd64 signed-by=$keyring] ${mirror:-http://deb.debian.org/debian} unstable main" >sources.list
apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list"
  -o "Dir::Etc::SourceParts=$work/sources.d" -o "Dir::State::Lists=$work/lists"
  -o "Dir::Cache=$work" -o "APT::Sandbox::User=$(id -un)"
  -o Acquire::Languages=none -o Acquire::Retries=1 -o Acquire::http::Timeout=20)
"${apt[@]}" update
# Any version of the last two will do. hipFFT uses KISS FFT on the CPU.
"${apt[@]}" download "${packages[@]/%/=$version.*}" libhipblas-common-dev libkissfft-dev
for package in ./*.deb; do
  dpkg-deb --extract "$package" unpacked
done
mv -T unpacked/usr "$prefix"
