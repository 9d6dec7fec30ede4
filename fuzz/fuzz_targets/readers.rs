//! Any bytes as a file, through to the report.
#![no_main]

mod report;

use passband::engine::{self, Options};
use passband::import::InputFile;
use std::rc::Rc;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let files = vec![InputFile::new("input", Rc::new(bytes.to_vec()))];
    let options = Options { allow_partial: true, ..Options::default() };
    if let Ok((workspace, settings)) = engine::run(async |pace| engine::open(files, &options, pace).await) {
        report::check(&workspace, &settings);
    }
});
