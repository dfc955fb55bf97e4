#!/usr/bin/env bash
# Unpacks Mesa's OpenCL driver from Debian 13's backports into PREFIX, with
# all that it depends on. That includes its own C library, so programs start as
#   PREFIX/run PROGRAM [ARGUMENT...]
# With a source list and package lists of its own, apt needs no root.
set -euo pipefail

prefix=$(realpath -m -- "${1:?usage: rusticl.sh PREFIX}")
keyring=/usr/share/keyrings/debian-archive-keyring.gpg

if [[ -x $prefix/run ]]; then
  exit 0
elif [[ -e $prefix ]]; then
  echo "$prefix exists and does not hold rusticl; name a new folder" >&2
  exit 1
elif ! command -v apt-get >/dev/null || [[ ! -f $keyring ]]; then
  echo "rusticl needs apt and the package debian-archive-keyring" >&2
  exit 1
fi

# shellcheck disable=SC2016 # apt expands these.
mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI) $(COMPONENT)' |
  awk '!found && $1 ~ /\/debian\/$/ && $2 == "main" { print $1; found = 1 }')

mkdir -p "$(dirname "$prefix")"
work=$(mktemp -d "$prefix.XXXXXX")
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir -p lists/partial archives/partial sources.d
for suite in trixie trixie-backports; do
  echo "deb [arch=amd64 signed-by=$keyring] ${mirror:-http://deb.debian.org/debian} $suite main"
done >sources.list
# An empty record of what is installed makes apt fetch every dependency.
touch status
apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list"
  -o "Dir::Etc::SourceParts=$work/sources.d" -o "Dir::State::Lists=$work/lists"
  -o "Dir::State::status=$work/status" -o "Dir::Cache=$work"
  -o "APT::Sandbox::User=$(id -un)" -o Debug::NoLocking=1
  -o Acquire::Languages=none -o Acquire::Retries=1 -o Acquire::http::Timeout=20)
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
