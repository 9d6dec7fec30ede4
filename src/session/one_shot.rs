//! Files + options → analysis in one go, for the page's API and the command.

use super::joining::Loading;
use super::options::Options;
use super::refusal::Refusal;
use super::workspace::Workspace;
use crate::analysis::{self, Analysis, Settings};
use crate::import::{Checkpoint, InputFile, NoCheckpoint, ReadOptions, count_query};
use crate::import::{Source, guess::NoVerdict};
use crate::report::export::{self, json::OfImport};
use std::task::{Context, Poll, Waker};

/// Reads files as the page would, then applies the options. A project file brings its own settings.
pub async fn open(
    files: Vec<InputFile>,
    options: &Options,
    checkpoint: &dyn Checkpoint,
) -> Result<(Workspace, Settings), Refusal> {
    open_under(files, options, Option::unwrap_or_default, checkpoint).await
}

/// `start` gives the settings that the options are applied to, from a project's own if the file is one.
pub(super) async fn open_under(
    files: Vec<InputFile>,
    options: &Options,
    start: impl FnOnce(Option<Settings>) -> Settings,
    checkpoint: &dyn Checkpoint,
) -> Result<(Workspace, Settings), Refusal> {
    // What a guess finds damaged may be sound once the stated columns are read.
    let states_columns = options.stated_columns().next().is_some();
    let loading = Loading::replacing(options.allow_partial || states_columns);
    let update = Workspace::default().with_files(files, loading, &options.read_options(), checkpoint).await.map_err(
        |refusal| match refusal {
            Refusal::Damaged { damage, rows } => Refusal::PartialNotAllowed { damage, rows },
            other => other,
        },
    )?;
    let must_be_whole = !options.allow_partial && update.settings.is_none();
    let mut settings = start(update.settings);
    settings.risks.rows.extend(update.risks.into_iter().flat_map(|sheet| sheet.rows));
    let workspace = options.apply(update.workspace, &mut settings)?;
    if must_be_whole
        && states_columns
        && let Some(damage) = workspace.data.sources.iter().find_map(|source| source.damage.clone())
    {
        return Err(Refusal::PartialNotAllowed { damage: Box::new(damage), rows: workspace.rows() });
    }
    Ok((workspace, settings))
}

/// The query that counts each file's like rows. Only their first rows are read.
pub async fn count_queries(
    files: Vec<InputFile>,
    options: &Options,
    checkpoint: &dyn Checkpoint,
) -> Result<String, Refusal> {
    let (loading, mut queries) = (Loading::replacing(true), Vec::new());
    let read_options = ReadOptions { first_rows_only: true, ..options.read_options() };
    for file in files {
        let update = Workspace::default().with_files(vec![file.clone()], loading, &read_options, checkpoint).await?;
        let sources = options.apply(update.workspace, &mut Settings::default())?.data.sources;
        queries.push(sources.first().and_then(|source| count_query(source, &file)).ok_or(Refusal::NoQuery(file.name))?);
    }
    Ok(queries.join(";\n\n"))
}

/// The public JSON for these files, or the reason that they are refused.
pub async fn analyze(files: Vec<InputFile>, options: &Options, checkpoint: &dyn Checkpoint) -> Result<String, Refusal> {
    let (workspace, settings) = open(files, options, checkpoint).await?;
    let data = &workspace.dataset;
    let is_unread = |source: &Source| {
        source.question.is_some()
            || (source.tool.is_none()
                && matches!(source.no_verdict, Some(NoVerdict::Other | NoVerdict::Predictions | NoVerdict::Ratings)))
    };
    let has_labels = workspace.data.sources.iter().any(|source| source.no_verdict == Some(NoVerdict::Labels));
    if data.systems.is_empty()
        && !has_labels
        && workspace.data.sources.iter().any(is_unread)
        && let Some(reason) = workspace.notices().into_iter().min_by_key(|notice| notice.level)
    {
        return Err(Refusal::Unanswered(reason.message));
    }
    Ok(to_json(&workspace, &settings, &analysis::analyze_without_view_gates(data, &settings, None)))
}

pub fn to_json(workspace: &Workspace, settings: &Settings, analysis: &Analysis) -> String {
    let (notices, questions) = (&workspace.notices(), &workspace.questions());
    export::json::write(
        &workspace.dataset,
        OfImport { notices, questions, answers: &workspace.data.answers },
        settings,
        analysis,
    )
}

/// Runs work that stops only at `NoCheckpoint`, which never waits.
pub fn run<T>(work: impl AsyncFnOnce(&dyn Checkpoint) -> T) -> T {
    match std::pin::pin!(work(&NoCheckpoint)).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(value) => value,
        Poll::Pending => unreachable!("unpaced work never waits"),
    }
}
