//! The command inside another program: the same flags and the same work, on data that may be in memory, with nothing
//! printed. Nothing is kept between calls.

use super::command::in_parallel;
use super::files::{self, Unreadable};
use super::inputs::{InputFlags, Results};
use super::output::{self, Fallible};
use super::rerun;
use crate::analysis;
use crate::analysis::review::gates::RerunSide;
use crate::import::{Checkpoint, Frame, InputFile};
use crate::report::export::{self, html, markdown};
use crate::report::gate::{Statement, json, text};
use crate::report::{self, Context};
use crate::session::gate::{self, Gate, Runner};
use crate::session::{self, Failure, Options};
use clap::Parser;
use indicatif::ProgressBar;
use std::collections::HashMap;
use std::path::PathBuf;
use std::pin::Pin;
use std::rc::Rc;
use std::sync::Arc;

/// Data in memory, under the name that a file of it would have.
#[derive(Clone)]
pub enum MemoryFile {
    Frame(String, Arc<Frame>),
    Bytes(String, Vec<u8>),
}

/// The paths in some arguments that stand for data in memory.
pub type InMemory = HashMap<PathBuf, MemoryFile>;

/// The program that holds the command.
pub trait Host: Sync {
    fn is_interrupted(&self) -> bool;
    fn can_rerun(&self, side: RerunSide) -> bool;
    /// Runs each of these tasks once. `None` if the host has given up.
    fn rerun(&self, side: RerunSide, tasks: &[&str]) -> Option<(Vec<PathBuf>, InMemory)>;
}

/// A file to write beside the result.
#[derive(Clone, Copy)]
pub enum WantedFile {
    Report { is_markdown: bool, has_appendix: bool },
    Project,
}

#[derive(Default)]
pub struct CommandReply {
    /// As `--format json` prints it.
    pub json: String,
    pub text: String,
    /// The sentence and the chart, with no style sheet.
    pub html: String,
    /// Each open question with the flags that answer it. While there is one, there is no result.
    pub questions: Vec<report::gate::GateQuestion>,
    pub file: Option<String>,
}

#[derive(Parser)]
#[command(no_binary_name = true, disable_help_flag = true)]
enum Flags {
    Analyze(Results),
    Check {
        #[command(flatten)]
        inputs: Box<InputFlags>,
        #[command(flatten)]
        reruns: rerun::RerunFlags,
        #[arg(long)]
        allow_inconclusive: bool,
        #[arg(long)]
        show_text: bool,
    },
}

struct Hosted<'a>(&'a dyn Host);

impl Checkpoint for Hosted<'_> {
    fn pause(&self) -> Pin<Box<dyn Future<Output = bool> + '_>> {
        Box::pin(std::future::ready(!self.0.is_interrupted()))
    }
}

impl Runner for Hosted<'_> {
    fn can_run(&self, side: RerunSide) -> bool {
        self.0.can_rerun(side)
    }

    fn run(&mut self, side: RerunSide, tasks: &[&str]) -> Result<Vec<InputFile>, String> {
        let (paths, in_memory) = self.0.rerun(side, tasks).ok_or("it was interrupted.")?;
        gather(&paths, &in_memory).map_err(|error| error.to_string())
    }
}

fn gather(paths: &[PathBuf], in_memory: &InMemory) -> Result<Vec<InputFile>, Unreadable> {
    let mut files = Vec::new();
    for alike in paths.chunk_by(|a, b| !in_memory.contains_key(a) && !in_memory.contains_key(b)) {
        match in_memory.get(&alike[0]) {
            Some(MemoryFile::Frame(name, frame)) => files.push(InputFile::new(name, Rc::new(frame.clone()))),
            Some(MemoryFile::Bytes(name, bytes)) => files.push(InputFile::new(name, Rc::new(bytes.clone()))),
            None => files.extend(files::gather(alike, &ProgressBar::hidden())?),
        }
    }
    Ok(files)
}

fn file(gate: &Gate, wanted: WantedFile, checkpoint: &dyn Checkpoint) -> Fallible<String> {
    let WantedFile::Report { is_markdown, has_appendix } = wanted else {
        return Ok(session::run(async |_| gate.project(checkpoint).await).ok_or(Failure::ProjectTooLarge)?);
    };
    let document = session::run(async |_| gate.document(&super::report::today(), has_appendix, checkpoint).await);
    Ok(if is_markdown { markdown::write(&document) } else { html::write(&document) })
}

fn analyze(results: &Results, in_memory: &InMemory, checkpoint: &dyn Checkpoint) -> Fallible<(CommandReply, Gate)> {
    let options = Options::from_fields(results.options()?)?;
    let files = results.files(&|paths| gather(paths, in_memory))?;
    let (workspace, settings) = session::run(async |_| session::open(files, &options, checkpoint).await)?;
    let gate = Gate::as_loaded(workspace, settings);
    if !gate.doubts.is_empty() {
        return Ok((
            CommandReply { questions: report::gate::asked(&gate.doubts).questions, ..CommandReply::default() },
            gate,
        ));
    }
    gate.has_something_to_show()?;
    let (workspace, settings) = (&gate.workspace, &gate.settings);
    let analysis = analysis::analyze_without_view_gates(&workspace.dataset, settings, None);
    let (notices, measured) = (&workspace.notices(), &workspace.measured());
    let context = Context { analysis: &analysis, settings, notices, measured };
    let reply = CommandReply {
        json: session::to_json(workspace, settings, &analysis),
        text: export::terminal::results(context),
        html: html::fragment(&export::at_a_glance(context)),
        ..CommandReply::default()
    };
    Ok((reply, gate))
}

fn of_statement(statement: Statement) -> Fallible<CommandReply> {
    if statement.standing == report::gate::CheckStanding::Refused {
        return Err(statement.sentence.into());
    }
    Ok(CommandReply {
        json: json::write(&statement),
        text: output::plain(&text::write(&statement)),
        html: html::fragment(&report::gate::markdown::blocks(&statement)),
        questions: statement.questions,
        file: None,
    })
}

fn reply(flags: Flags, in_memory: &InMemory, wanted: Option<WantedFile>, host: &dyn Host) -> Fallible<CommandReply> {
    let checkpoint = &Hosted(host);
    let (mut reply, gate) = match flags {
        Flags::Analyze(results) => analyze(&results, in_memory, checkpoint)?,
        Flags::Check { inputs, reruns, allow_inconclusive, show_text } => {
            let request = inputs.request(&|paths| gather(paths, in_memory))?;
            let mut gate = session::run(async |_| gate::open(&request, checkpoint).await)?;
            gate.can_be_checked()?;
            reruns.add_given(&mut gate, &|paths| gather(paths, in_memory))?;
            let mut statement = gate.statement_after_reruns(&mut Hosted(host));
            if allow_inconclusive {
                statement.allow_inconclusive();
            }
            if show_text {
                statement.show_text();
            }
            (of_statement(statement)?, gate)
        }
    };
    reply.file = wanted.map(|wanted| file(&gate, wanted, checkpoint)).transpose()?;
    Ok(reply)
}

/// `arguments` start with `analyze` or `check`. An error is the reason for refusing them, or the data.
pub fn call(
    arguments: &[String],
    in_memory: &InMemory,
    wanted: Option<WantedFile>,
    host: &dyn Host,
) -> Result<CommandReply, String> {
    let flags = Flags::try_parse_from(arguments).map_err(|error| {
        let rendered = error.to_string();
        rendered.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default().to_string()
    })?;
    in_parallel(|| reply(flags, in_memory, wanted, host).map_err(|error| error.to_string()))
}
