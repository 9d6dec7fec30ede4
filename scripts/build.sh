#!/usr/bin/env bash
# Writes dist/: the static site, and passband.html, the same page in one file.
# shellcheck source=scripts/toolchain.sh
source "$(dirname "$0")/toolchain.sh"
ensure_wasm_bindgen
ensure_node_packages .
ensure_program xz-utils xz

built="${CARGO_TARGET_DIR:-target}"
# Panic messages would otherwise carry this machine's paths into the page.
cargo rustc --locked --release --lib --crate-type cdylib --target "$wasm_target" \
  --config "target.$wasm_target.rustflags = ['--remap-path-prefix', '${CARGO_HOME:-$HOME/.cargo}/registry/src=deps']"
wasm-bindgen "$built/$wasm_target/release/passband.wasm" --target no-modules --no-typescript --out-dir "$built/web"
# Tuned for the packed size: similar functions stay apart and side by side, where xz makes the most of them.
npx wasm-opt --flatten --rereloop -Oz -Oz --reorder-functions-by-name --skip-pass=merge-similar-functions \
  --one-caller-inline-max-function-size 0 --zero-filled-memory --low-memory-unused --strip-debug \
  --enable-simd --enable-bulk-memory --enable-nontrapping-float-to-int --enable-reference-types \
  --enable-multivalue --enable-sign-ext "$built/web/passband_bg.wasm" -o "$built/web/passband.wasm"
node scripts/assemble.js "$built/web"
