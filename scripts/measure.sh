#!/usr/bin/env bash
# The long measurements, which are commands and not tests: bench, limits, group-by, coverage-study or fuzz.
# shellcheck source=scripts/toolchain.sh
source "$(dirname "$0")/toolchain.sh"

ensure_command() {
  ensure_node_packages bench
  ensure_program time /usr/bin/time
  cargo build --locked --release --bin passband
}

case "$1" in
  bench)
    ensure_chromium
    ensure_command
    node bench/run.js
    node bench/in-use.js
    node bench/native.js
    node bench/gate.js
    node bench/growth.js
    ensure_python_packages python-bench bench/requirements.txt
    "$cache/python-bench/bin/pip" install --quiet --disable-pip-version-check --force-reinstall .
    "$cache/python-bench/bin/python" bench/frames.py
    ;;
  limits)
    ensure_command
    node bench/limits.js
    ;;
  group-by)
    ensure_command
    ensure_program default-jre-headless java
    ensure_python_tool pyspark
    PYSPARK_DRIVER_PYTHON="$cache/pyspark/bin/python" node bench/group-by.js
    ;;
  coverage-study)
    cargo run --locked --release --example coverage_study
    ;;
  fuzz)
    export PATH="$cache/cargo-fuzz/bin:$PATH"
    has cargo-fuzz || cargo install cargo-fuzz --locked --debug --root "$cache/cargo-fuzz"
    # Stable Rust has no sanitizer, and the crate has no unsafe code for one to check.
    # Tracing comparisons would take half the time.
    for target in ${FUZZ_TARGETS:-readers workbooks resolver recipes pass_rules criteria projects}; do
      mkdir -p "fuzz/corpus/$target"
      longest=12000
      case "$target" in
        readers) seeds=(fuzz/seeds/readers tests/fixtures) longest=1500 ;;
        projects) seeds=(fuzz/seeds/projects tests/fixtures/format-{1,2}) ;;
        resolver | recipes) seeds=() longest=130 ;;
        pass_rules) seeds=(fuzz/seeds/pass_rules) longest=80 ;;
        *) seeds=("fuzz/seeds/$target") ;;
      esac
      cargo fuzz run --sanitizer none --no-trace-compares --codegen-units 8 "$target" "fuzz/corpus/$target" "${seeds[@]}" -- \
        -max_total_time="${FUZZ_SECONDS:-600}" -max_len="$longest" -len_control=0 -timeout=10 -rss_limit_mb=2000
    done
    ;;
esac
