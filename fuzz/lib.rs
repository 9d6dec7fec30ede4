//! The checks that the fuzz targets share. Each target stops at the layer that it is about, which keeps it quick.

pub mod tables;

use passband::analysis::{self, Settings};
use passband::import::InputFile;
use passband::project::Project;
use passband::report::{Context, export};
use passband::session::{self, Options, Workspace};
use std::rc::Rc;

/// Handing tiny inputs to other threads costs more than it saves.
pub fn use_one_thread() {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().expect("no pool has started");
}

pub fn as_files(bytes: Vec<u8>) -> Vec<InputFile> {
    vec![InputFile::new("input", Rc::new(bytes))]
}

/// Whatever opens must also be summarised, with its notices and questions.
pub fn open(bytes: Vec<u8>, options: &Options) -> Option<(Workspace, Settings)> {
    let opened = session::run(async |checkpoint| session::open(as_files(bytes), options, checkpoint).await).ok();
    opened.inspect(|(workspace, _)| _ = (workspace.summary(), workspace.notices()))
}

pub fn read(bytes: Vec<u8>) {
    open(bytes, &Options { allow_partial: true, ..Options::default() });
}

/// Intervals must be sound, and users' text must stay text.
pub fn report(workspace: &Workspace, settings: &Settings) {
    let analysis = analysis::analyze(&workspace.dataset, settings, None);
    for rate in analysis.results.iter().flat_map(|result| result.all.iter().chain(&result.any)) {
        assert!(0.0 <= rate.lower && rate.contains(rate.estimate) && rate.upper <= 1.0, "{rate:?}");
    }
    let context =
        Context { analysis: &analysis, settings, notices: &workspace.notices(), measured: &workspace.measured() };
    let report = export::html::write(&export::document(context, &[], "", None, true));
    assert!(!report.contains("<script"));
}

/// What is saved must open again, with the same settings, and the same trials or still a question.
pub fn save_and_reopen(workspace: &Workspace, settings: &Settings) {
    let saved = Project { settings: settings.clone(), data: workspace.to_save() }.to_json();
    let project = Project::from_json(saved.as_bytes()).expect("a saved project opens");
    assert_eq!(project.settings, *settings);
    let reopened = Workspace::from_data(project.data).expect("saved data opens");
    match workspace.questions().is_empty() {
        true => assert_eq!(reopened.dataset.trials.rows.len(), workspace.dataset.trials.rows.len()),
        false => assert!(!reopened.questions().is_empty()),
    }
}
