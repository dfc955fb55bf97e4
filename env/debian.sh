# shellcheck shell=bash
# For scripts that unpack Debian's packages. With a source list and package
# lists of its own, apt needs no root.

# Moves to a new folder beside PREFIX, which is removed at exit, and in which
# private_apt draws on each SUITE. NEED begins the error if there is no apt.
#   set_up_apt NEED PREFIX SUITE...
set_up_apt() {
  local keyring=/usr/share/keyrings/debian-archive-keyring.gpg mirror suite
  if ! command -v apt-get >/dev/null || [[ ! -f $keyring ]]; then
    echo "$1 apt and the package debian-archive-keyring" >&2
    exit 1
  fi

  # shellcheck disable=SC2016 # apt expands these.
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI) $(COMPONENT)' |
    awk '!found && $1 ~ /\/debian\/$/ && $2 == "main" { print $1; found = 1 }')

  mkdir -p "$(dirname "$2")"
  work=$(mktemp -d "$2.XXXXXX")
  trap 'rm -rf "$work"' EXIT
  cd "$work" || exit
  mkdir -p lists/partial sources.d
  for suite in "${@:3}"; do
    echo "deb [arch=amd64 signed-by=$keyring] ${mirror:-http://deb.debian.org/debian} $suite main"
  done >sources.list
}

private_apt() {
  apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" \
    -o "Dir::Etc::SourceParts=$work/sources.d" -o "Dir::State::Lists=$work/lists" \
    -o "Dir::Cache=$work" -o "APT::Sandbox::User=$(id -un)" \
    -o Acquire::Languages=none -o Acquire::Retries=1 -o Acquire::http::Timeout=20 "$@"
}
