#!/usr/bin/env bash
# The steps of action.yml: locate, install and check. Inputs come as variables, and are never evaluated.
set -euo pipefail

source_folder="$(cd "$(dirname "$0")/.." && pwd)"
root="$RUNNER_TEMP/passband-command"
export PATH="$PATH:$root/bin"

output() { echo "$1=$2" >>"$GITHUB_OUTPUT"; }

refuse() {
  echo "passband: $1" >&2
  printf '# No verdict\n\n%s\n' "$1" >>"$GITHUB_STEP_SUMMARY"
  exit 2
}

# Gives a cache key, unless the workflow has installed the command itself.
locate() {
  command -v passband >/dev/null && return
  local digest
  digest="$(cd "$source_folder" && find Cargo.toml Cargo.lock src docs -type f | LC_ALL=C sort |
    git hash-object --stdin-paths | git hash-object --stdin)"
  output root "$root"
  # A binary needs the system libraries of the image that built it.
  output key "passband-$RUNNER_OS-$RUNNER_ARCH-${ImageOS:-}-$digest"
}

install() {
  command -v cargo >/dev/null || refuse "Building the command needs Rust. Install Rust, or the passband wheel, in an earlier step."
  # From our own folder, so that the caller's rust-toolchain.toml does not pick the compiler.
  cd "$source_folder"
  cargo install --locked --path "$source_folder" --root "$root" --profile "${PASSBAND_PROFILE:-release}"
}

# Adds each line of $2 to the arguments, after the prefix $1. A pattern that matches nothing is left to be reported.
add_paths() {
  local line path IFS=
  while read -r line; do
    line="${line%$'\r'}"
    if [ -e "$line" ]; then
      arguments+=("$1$line")
    else
      for path in $line; do arguments+=("$1$path"); done
    fi
  done <<<"$2"
}

gather_arguments() {
  local words word
  [ -z "${INPUT_TARGET:-}" ] || arguments+=("--target=$INPUT_TARGET")
  [ -z "${INPUT_MARGIN:-}" ] || arguments+=("--margin=$INPUT_MARGIN")
  [ -z "${INPUT_CRITERIA:-}" ] || arguments+=("--criteria=$INPUT_CRITERIA")
  case "${INPUT_ALLOW_INCONCLUSIVE:-false}" in
    true) arguments+=(--allow-inconclusive) ;;
    false) ;;
    *) refuse "The input allow-inconclusive must be true or false." ;;
  esac
  # xargs reads quotes as a shell does, and expands nothing.
  words="$(xargs printf '%s\n' <<<"${INPUT_ARGUMENTS:-}")" || refuse "The input arguments has a quote that is not closed."
  while IFS= read -r word; do [ -z "$word" ] || arguments+=("$word"); done <<<"$words"
  # macOS has a bash without it, where ** is one level.
  shopt -s globstar 2>/dev/null || true
  add_paths --baseline= "${INPUT_BASELINE:-}"
  arguments+=(--)
  add_paths "" "${INPUT_FILES:-}"
}

check() {
  local folder pause code=0 verdict=""
  folder="$(mktemp -d "$RUNNER_TEMP/passband-XXXXXX")"
  arguments=(--also "markdown=$folder/summary.md" --also "json=$folder/verdict.json" --also "junit=$folder/junit.xml"
    --save-project "$folder/review.passband.json")
  gather_arguments
  passband check "${arguments[@]}" >"$folder/log.txt" 2>&1 || code=$?

  # The runner obeys commands in a step's output, and a task's name could spell one.
  pause="$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')"
  echo "::stop-commands::$pause"
  cat "$folder/log.txt"
  echo "::$pause::"

  if [ -f "$folder/summary.md" ]; then
    cat "$folder/summary.md" >>"$GITHUB_STEP_SUMMARY"
    verdict="$(sed -n 's/^  "verdict": "\([a-z_]*\)",$/\1/p' "$folder/verdict.json")"
  else
    { printf '# No verdict\n\n' && sed 's/^/    /' "$folder/log.txt"; } >>"$GITHUB_STEP_SUMMARY"
  fi
  output verdict "$verdict"
  output folder "$folder"
  return "$code"
}

case "${1:-}" in
  locate) locate ;;
  install) install ;;
  check) check ;;
  *) refuse "Name a step: locate, install or check." ;;
esac
