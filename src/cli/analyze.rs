//! `passband analyze`.

use super::inputs::Results;
use super::output::{self, Fallible};
use super::progress::Progress;
use crate::analysis;
use crate::report::{Context, export};
use crate::session::{self, Options};
use crate::text::escape;

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
}

#[derive(clap::Args)]
#[group(skip)]
pub struct AnalyzeFlags {
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Print the SQL that counts the rows of a file too large to load, in place of its results
    #[arg(long, conflicts_with = "format")]
    group_by: bool,
    #[command(flatten)]
    results: Results,
}

fn printed(flags: &AnalyzeFlags) -> Fallible<(String, bool)> {
    let (given, progress) = (flags.results.options()?, Progress::start());
    let (options, files) =
        (Options::from_fields(given)?, flags.results.files(&|paths| super::files::gather(paths, &progress.0))?);
    if flags.group_by {
        return Ok((session::run(async |checkpoint| session::count_queries(files, &options, checkpoint).await)?, true));
    }
    let (workspace, settings) = session::run(async |checkpoint| session::open(files, &options, checkpoint).await)?;
    let (analysis, questions) =
        (analysis::analyze_without_view_gates(&workspace.dataset, &settings, None), workspace.questions());
    let text = match (flags.format, questions.first()) {
        (Format::Json, _) => escape::printable_json(&session::to_json(&workspace, &settings, &analysis)),
        (Format::Text, Some(ask)) => export::terminal::question(ask),
        (Format::Text, None) => {
            let (notices, measured) = (&workspace.notices(), &workspace.measured());
            export::terminal::results(Context { analysis: &analysis, settings: &settings, notices, measured })
        }
    };
    Ok((text, questions.is_empty()))
}

/// Returns whether no question is open.
pub fn run(flags: &AnalyzeFlags) -> Fallible<bool> {
    let (text, is_settled) = printed(flags)?;
    output::print(&(text + "\n"))?;
    Ok(is_settled)
}
