#!/usr/bin/env bash
# Writes dist/: the static site, and passband.html, the same page in one file. The argument is dev or page.
# shellcheck source=scripts/toolchain.sh
source "$(dirname "$0")/toolchain.sh"
ensure_wasm_bindgen
ensure_node_packages .

profile="$1"
built="${CARGO_TARGET_DIR:-target}"
# Panic messages would otherwise carry this machine's paths into the page.
cargo rustc --locked --profile "$profile" --lib --crate-type cdylib --target "$wasm_target" \
  --config "target.$wasm_target.rustflags = ['--remap-path-prefix', '${CARGO_HOME:-$HOME/.cargo}/registry/src=deps']"
wasm-bindgen "$built/$wasm_target/${profile/dev/debug}/passband.wasm" --target no-modules --no-typescript \
  --remove-name-section --remove-producers-section --out-dir "$built/web"
node scripts/assemble.js "$built/web"
