//! Any bytes as a file, through to the report.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| passband_fuzz::check_file(bytes.to_vec()));
