//! What of a review holds for later runs: its criteria, and how its files are read and scored.

use crate::analysis::{self, RunChoice, Settings, Share};
use crate::import::{self, Measured, Source, guess::Given};
use crate::model::Role;
use crate::project::criteria_file::{self, OptionsJson, Standard};
use crate::project::{Data, Project};
use crate::session::edit::saved_map;
use crate::session::refusal::Refusal;
use crate::session::workspace::Workspace;
use serde_json::{Value, json};

/// A tool's columns vary from run to run, so its profile stands in for a recipe. So does the guess while a column
/// still waits to be looked at.
fn recipe_of(source: &Source) -> Option<Value> {
    let is_open = source.mapping.waiting.values().any(|&holds_up| holds_up);
    source
        .recipe()
        .filter(|recipe| !is_open && (source.tool.is_none() || !recipe.reshape.is_empty()))
        .map(|recipe| recipe.to_json())
}

/// What was changed by hand, which is whatever the answers alone do not lead to.
fn by_hand(source: &Source, data: &Data) -> Value {
    let (held, table) = (&source.mapping, &source.table);
    let fresh =
        import::reread(source, Given { answers: data.answers.clone(), has_threshold: true, ..Given::default() });
    let (guessed, is_doubted) = (&fresh.mapping, fresh.question.is_some());
    let guessed_role = |column: usize| guessed.roles[fresh.table.position(&table.columns[column].name)?];
    let columns = || (0..table.columns.len()).filter(|&column| !table.columns[column].dropped);
    // A role is given all its columns at once. An error column is saved without its texts, so no guess finds it.
    let is_moved = |role: Role| {
        role != Role::Error && columns().any(|at| (held.roles[at] == Some(role)) != (guessed_role(at) == Some(role)))
    };
    let is_changed = |&column: &usize| match held.roles[column] {
        Some(role) => is_moved(role) || (role == Role::Outcome && is_doubted && data.answers.is_empty()),
        None => guessed_role(column).is_some(),
    };
    let roles: OptionsJson =
        columns().filter(is_changed).map(|at| (table.columns[at].name.clone(), json!(held.roles[at]))).collect();
    let is_other_outcome = roles.values().any(|role| *role == json!(Role::Outcome));
    let is_turned = held.true_is_failure != guessed.true_is_failure || is_other_outcome;
    let are_repeats = held.columns_are_repeats;
    json!({
        "roles": (!roles.is_empty()).then_some(roles),
        "true_is_failure": is_turned.then_some(held.true_is_failure),
        "scale": changed(held.scale, guessed.scale).flatten(),
        "values": (held.words != guessed.words && !held.words.is_empty()).then_some(&held.words),
        "columns_are_repeats": (are_repeats != guessed.columns_are_repeats).then_some(are_repeats),
    })
}

/// Each metric's direction and pass mark, where there are several. `threshold` is the outcome's.
fn metrics_of(source: &Source, settings: &Settings, threshold: Option<Share>) -> Vec<(String, Value)> {
    let entry = |name: &str, mut fields: Value| {
        fields.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, value| !value.is_null()));
        (name.to_string(), fields)
    };
    let further = source.mapping.metrics.iter().map(|(name, own)| {
        let threshold = settings.pass_marks.by_metric.get(name);
        entry(name, json!({ "lower_is_better": own.true_is_failure, "scale": own.scale, "pass_threshold": threshold }))
    });
    let is_marked_among_several = threshold.is_some() && !source.mapping.metrics.is_empty();
    let outcome = if is_marked_among_several { source.outcome_name() } else { None };
    outcome.map(|name| entry(name, json!({ "pass_threshold": threshold }))).into_iter().chain(further).collect()
}

fn changed<T: PartialEq>(value: T, default: T) -> Option<T> {
    (value != default).then_some(value)
}

/// The options under which a new file with the same columns is read and scored as these were.
pub(super) fn options_of(settings: &Settings, data: &Data) -> OptionsJson {
    let (usual, scoring) = (Settings::default(), &settings.scoring);
    let results = || data.sources.iter().filter(|source| source.mapping.kind().is_results());
    let graded = results().filter(|source| matches!(Measured::by(source), Some(Measured::Marks { .. })));
    let threshold =
        graded.filter_map(|source| settings.pass_marks.by_metric.get(source.outcome_name()?)).next().copied();
    let metrics: OptionsJson = results().flat_map(|source| metrics_of(source, settings, threshold)).collect();
    let settled = || results().filter(|source| !source.is_unsettled && source.question.is_none());
    let mut recipes: Vec<Value> = Vec::new();
    for recipe in settled().filter_map(recipe_of) {
        if !recipes.contains(&recipe) {
            recipes.push(recipe);
        }
    }
    // A recipe holds what the answers about its columns came to.
    let are_all_stated = settled().filter_map(recipe_of).count() == data.sources.len();
    let mut answers = data.answers.clone();
    answers.retain(|id, _| !are_all_stated || !id.contains('@'));
    let sole_threshold = if metrics.is_empty() { threshold } else { None };
    let general = json!({
        "recipe": (!recipes.is_empty()).then_some(recipes),
        "confidence": changed(settings.basis.level.confidence(), usual.basis.level.confidence()),
        "interval": changed(settings.basis.method, usual.basis.method),
        "unscored": changed(scoring.unscored, usual.scoring.unscored),
        "least_trials": changed(scoring.least_trials, usual.scoring.least_trials),
        "pass_threshold": sole_threshold,
        "metrics": (!metrics.is_empty()).then_some(metrics),
        "run": (settings.runs == RunChoice::SinceLastChange).then_some("since_last_change"),
        "labels_chosen": settings.judge.sampling,
        "spread_across": settings.spread.across,
        "spread_over": settings.spread.over,
        "files_are_repeats": data.files_are_repeats.then_some(true),
        "answers": (!answers.is_empty()).then_some(answers),
    });
    let mut options = OptionsJson::new();
    let guessed = settled().filter(|source| recipe_of(source).is_none());
    for part in [general].into_iter().chain(guessed.map(|source| by_hand(source, data))) {
        let Value::Object(mut part) = part else { continue };
        part.retain(|_, value| !value.is_null());
        criteria_file::merge(&mut options, part);
    }
    options
}

/// The text that Review exports. `data` is as it is saved.
pub fn criteria_file(settings: &Settings, data: &Data) -> String {
    criteria_file::write(settings, &options_of(settings, data))
}

/// A saved review, as what another run is held to.
pub fn standard_of(project: Project) -> Result<Standard, Refusal> {
    let Project { mut settings, data } = project;
    let workspace = Workspace::from_data(data)?;
    settings.pass_marks.fill_in(&workspace.answered_marks());
    let options = options_of(&settings, &workspace.data);
    // As on the page: a cell that the next run leaves out is untested, and typed counts describe the earlier run.
    let analysis = analysis::analyze_without_view_gates(&workspace.dataset, &settings, None);
    for map in analysis.maps.iter().filter(|map| map.in_use) {
        saved_map(&mut settings, &map.spec);
    }
    for note in settings.maps.iter_mut().flat_map(|map| &mut map.notes) {
        note.of_earlier_run = note.counts.is_some();
    }
    settings.mix.of_earlier_run = !settings.mix.counts.is_empty();
    settings.judge.of_earlier_run = settings.judge.table != Settings::default().judge.table;
    settings.judge.earlier = None;
    settings.pinned.clear();
    Ok(Standard { settings, options })
}
