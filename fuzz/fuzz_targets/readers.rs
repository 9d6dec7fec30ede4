//! Any bytes as a file, through to the dataset.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| passband_fuzz::read(bytes.to_vec()));
