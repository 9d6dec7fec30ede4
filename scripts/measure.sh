#!/usr/bin/env bash
# The long measurements, which are commands and not tests: bench, coverage-study or fuzz.
# shellcheck source=scripts/toolchain.sh
source "$(dirname "$0")/toolchain.sh"

case "$1" in
  bench)
    ensure_chromium
    ensure_node_packages bench
    node bench/run.js
    ;;
  coverage-study)
    cargo run --locked --release --example coverage_study
    ;;
  fuzz)
    export PATH="$cache/cargo-fuzz/bin:$PATH"
    has cargo-fuzz || cargo install cargo-fuzz --debug --root "$cache/cargo-fuzz"
    mkdir -p fuzz/corpus/{readers,workbooks,projects}
    # Stable Rust has no sanitizer, and the crate has no unsafe code for one to check.
    # Tracing comparisons would take half the time.
    for target in readers workbooks projects; do
      case "$target" in
        readers) seeds=(fuzz/seeds/readers tests/fixtures) ;;
        workbooks) seeds=(fuzz/seeds/workbooks) ;;
        projects) seeds=(tests/fixtures/format-1) ;;
      esac
      cargo fuzz run --sanitizer none --no-trace-compares --codegen-units 8 "$target" "fuzz/corpus/$target" "${seeds[@]}" -- \
        -max_total_time="${FUZZ_SECONDS:-600}" -max_len=12000 -timeout=10 -rss_limit_mb=2000
    done
    ;;
esac
