use passband::analysis::{self, Settings};
use passband::engine::Workspace;
use passband::report::{Context, export};

/// Whatever opens must also be summarised, analysed and reported, with sound intervals.
pub fn check(workspace: &Workspace, settings: &Settings) {
    workspace.summary();
    let analysis = analysis::analyze(&workspace.dataset, settings, None);
    for rate in analysis.results.iter().flat_map(|result| result.all.iter().chain(&result.any)) {
        assert!(0.0 <= rate.lower && rate.contains(rate.estimate) && rate.upper <= 1.0, "{rate:?}");
    }
    let report = export::html::write(&export::document(Context { analysis: &analysis, settings }, &[], "", None));
    assert!(!report.contains("<script"));
}
