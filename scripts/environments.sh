# Sourced by the development scripts: tools and test oracles that Debian does not have.
# They are kept in the user's cache folder, and never in the repository.

dev_cache=${XDG_CACHE_HOME:-$HOME/.cache}/graphlint-dev

# Says what cannot be done without a tool. In CI that is a failure.
go_without() {
  echo "*** SKIPPED: $1 ***" >&2
  [[ ${CI:-} != true ]] || exit 1
  skipped+=("$1")
}
skipped=()

# conda_environment NAME FILE SPEC...: makes $dev_cache/NAME from conda-forge, unless it has FILE.
conda_environment() {
  local prefix=$dev_cache/$1 file=$2 conda
  shift 2
  [[ ! -e $prefix/$file ]] || return 0
  conda=$(command -v micromamba || command -v mamba || command -v conda) || return 1
  echo "Making $prefix from conda-forge: $*" >&2
  "$conda" create --yes --quiet --prefix "$prefix" --override-channels -c conda-forge "$@" >&2 ||
    { rm -rf "$prefix"; return 1; }
}

# Puts ruff, mypy and actionlint in $dev_cache/lint/bin.
lint_environment() {
  conda_environment lint bin/actionlint python=3.11 ruff=0.16 mypy=2.3 actionlint=1.7
}
