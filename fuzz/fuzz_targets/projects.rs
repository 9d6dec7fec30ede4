//! Any bytes as a project file of any format and as a share link, through to the report and to saving it again.
#![no_main]

use passband::project::{Project, link};
use passband::session::Workspace;

libfuzzer_sys::fuzz_target!(init: passband_fuzz::use_one_thread(), |bytes: &[u8]| {
    let as_link = String::from_utf8_lossy(bytes);
    let opened = [Project::from_json(bytes), link::decode(as_link.trim().trim_start_matches("#share/"))];
    for project in opened.into_iter().flatten() {
        if let Ok(workspace) = Workspace::from_data(project.data) {
            workspace.summary();
            passband_fuzz::report(&workspace, &project.settings);
            passband_fuzz::save_and_reopen(&workspace, &project.settings);
        }
    }
});
