//! What several result files are to each other: systems, repeats of one system, parts of one test, or dated runs.

use super::dated_files::DatedFiles;
use crate::import::guess::{Choice, Question, Step, is_model};
use crate::import::{self, Remark, Source, assemble};
use crate::model::Role;
use crate::project::Data;

/// Gives every source of results its file's name in this role.
pub fn give_file_role(sources: &mut [Source], role: Role) {
    let names = assemble::titles(sources, Source::stem);
    for (source, name) in sources.iter_mut().zip(names).filter(|(source, _)| source.mapping.kind().is_results()) {
        *source = import::with_file_role(source, role, name);
    }
}

const ROLES: [Role; 3] = [Role::System, Role::Trial, Role::Benchmark];

/// Whether this choice was on offer.
pub fn answer(data: &mut Data, choice: &str) -> bool {
    if choice == Choice::Files(Role::Run).id() {
        let Some(dated) = DatedFiles::of(&data.sources).map(|files| files.applied(&data.sources)) else { return false };
        (data.sources, data.files_are_repeats, data.files_are_in_question) = (dated, false, false);
        return true;
    }
    let Some(role) = ROLES.into_iter().find(|&role| Choice::Files(role).id() == choice) else { return false };
    (data.files_are_repeats, data.files_are_in_question) = (role != Role::System, false);
    let name_systems = data
        .sources
        .iter()
        .any(|source| source.mapping.kind().is_results() && !assemble::names_no_system(&source.mapping));
    if role == Role::Benchmark || (role == Role::System && name_systems) {
        give_file_role(&mut data.sources, role);
    }
    true
}

/// Files that are named after different models need no question.
pub fn question(data: &Data, assembled: &assemble::Assembled) -> Option<Question> {
    let unnamed: Vec<&Source> =
        data.sources.iter().filter(|source| assemble::names_no_system(&source.mapping)).collect();
    let model = |source: &Source| {
        let parts = source.folder.split('/').chain([source.stem()]).filter(|part| is_model(part));
        parts.map(|part| import::guess::run_of(part).map_or(part, |(stem, _)| stem)).collect::<Vec<_>>().join("/")
    };
    let models: std::collections::HashSet<String> =
        unnamed.iter().map(|source| model(source)).filter(|name| !name.is_empty()).collect();
    let are_unclear = unnamed.len() > 1 && models.len() < unnamed.len();
    let share_tasks = assembled.remarks.iter().any(|(_, remark)| matches!(remark, Remark::SharedTasks { .. }));
    if !data.files_are_in_question
        || data.sources.iter().any(|source| source.question.is_some())
        || !(are_unclear || share_tasks)
    {
        return None;
    }
    let mut options: Vec<(Choice, import::guess::Headline)> = Vec::new();
    // The reading in force comes first, unless the files are from different days.
    let usual =
        if are_unclear && !data.files_are_repeats { ROLES } else { [Role::Trial, Role::System, Role::Benchmark] };
    let are_dated = DatedFiles::of(&data.sources).is_some_and(|files| files.are_in_sequence());
    let mut roles = usual.to_vec();
    roles.insert(if are_dated { 0 } else { usual.len() }, Role::Run);
    for role in roles {
        let mut trying = data.clone();
        if !answer(&mut trying, &Choice::Files(role).id()) {
            continue;
        }
        let headline = assemble::headline(&trying.sources, trying.files_are_repeats, None);
        if options.iter().all(|(_, known)| *known != headline) {
            options.push((Choice::Files(role), headline));
        }
    }
    (options.len() > 1).then(|| Question::plain(Step::Files, Step::Files.id().into(), options))
}
