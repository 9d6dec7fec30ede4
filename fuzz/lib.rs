//! The checks that every fuzz target shares.

use passband::analysis::{self, Settings};
use passband::import::InputFile;
use passband::report::{Context, export};
use passband::session::{self, Options, Workspace};
use std::rc::Rc;

pub fn check_file(bytes: Vec<u8>) {
    let files = vec![InputFile::new("input", Rc::new(bytes))];
    let options = Options { allow_partial: true, ..Options::default() };
    if let Ok((workspace, settings)) = session::run(async |pace| session::open(files, &options, pace).await) {
        check(&workspace, &settings);
    }
}

/// Whatever opens must also be summarised, analysed and reported, with sound intervals.
pub fn check(workspace: &Workspace, settings: &Settings) {
    workspace.summary();
    let analysis = analysis::analyze(&workspace.dataset, settings, None);
    for rate in analysis.results.iter().flat_map(|result| result.all.iter().chain(&result.any)) {
        assert!(0.0 <= rate.lower && rate.contains(rate.estimate) && rate.upper <= 1.0, "{rate:?}");
    }
    let context =
        Context { analysis: &analysis, settings, notices: &workspace.notices(), measured: &workspace.measured() };
    let report = export::html::write(&export::document(context, &[], "", None, true));
    assert!(!report.contains("<script"));
}
