//! Any bytes as a file, through to the dataset.
#![no_main]

libfuzzer_sys::fuzz_target!(init: passband_fuzz::use_one_thread(), |bytes: &[u8]| passband_fuzz::read(bytes.to_vec()));
