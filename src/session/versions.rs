//! The half that holds the data: the current workspace, and the earlier ones that Undo can go back to.

use super::corrections::is_plan;
use super::examples::Example;
use super::excerpts::Excerpts;
use super::failure::Failure;
use super::gate;
use super::joining::Loading;
use super::messages::{LoadStep, Loaded, Reply, Request, Snapshot, Stepped, VersionId};
use super::one_shot;
use super::options::Options;
use super::question::ReplaceQuestion;
use super::refusal::Refusal;
use super::risk_sheets::{Arrival, RiskSheet};
use super::store::{MOST_SAVED_ROWS, TOO_LARGE};
use super::workspace::{Update, Workspace};
use crate::analysis::{self, Analysis, Settings};
use crate::import::SourceChange;
use crate::import::{Checkpoint, InputFile, ReadOptions, TableKind, excerpt};
use crate::model::Risk;
use crate::project::{self, link};
use std::cell::{Cell, RefCell};
use std::pin::Pin;
use std::rc::Rc;

/// The most that is kept for Undo and Redo. The version before the current one is always kept.
const HISTORY_ROWS: usize = 5_000_000;

#[derive(Clone, Default)]
struct Version {
    id: VersionId,
    example: Option<Example>,
    workspace: Workspace,
}

/// Shared, since other requests are answered while a step or a snapshot pauses.
#[derive(Default)]
pub struct Versions {
    current: RefCell<Rc<Version>>,
    history: RefCell<Vec<Version>>,
    latest_id: Cell<VersionId>,
    /// A load that waits for the user's answer.
    proposed: Cell<Option<Update>>,
    last_analysis: RefCell<Option<(Rc<Settings>, Analysis)>>,
    excerpts: Excerpts,
}

/// What a step leads to: the id if it is an earlier version, the data, and the example that this is.
type Next = (Option<VersionId>, Update, Option<Example>);

/// Gives up work on a version once another has taken its place.
struct WhileCurrent<'a> {
    versions: &'a Versions,
    id: VersionId,
    checkpoint: &'a dyn Checkpoint,
}

impl Checkpoint for WhileCurrent<'_> {
    fn pause(&self) -> Pin<Box<dyn Future<Output = bool> + '_>> {
        Box::pin(async { self.checkpoint.pause().await && self.versions.current().id == self.id })
    }
}

fn plain(workspace: Workspace) -> Update {
    Update { workspace, ..Update::default() }
}

fn linked(text: &str) -> Result<Update, Refusal> {
    Workspace::from_project(link::decode(text)?)
}

/// Its files are read like any others, and a question about them is answered for the visitor.
pub(super) async fn open_example(example: Example, checkpoint: &dyn Checkpoint) -> Result<Update, Refusal> {
    let update = Workspace::default()
        .with_files(example.files(), Loading::default(), &ReadOptions::default(), checkpoint)
        .await?;
    let Some((ask, choice)) = update.workspace.questions().pop().zip(example.answer()) else { return Ok(update) };
    let mut update = update
        .workspace
        .with_change(0, &SourceChange::Answer { id: ask.id, choice: choice.into() }, checkpoint)
        .await?;
    update.workspace.data.answers.clear();
    Ok(update)
}

async fn restored(json: &str, example: Option<Example>, checkpoint: &dyn Checkpoint) -> Result<Update, Refusal> {
    let data = project::Data::from_json(json)?;
    match example {
        Some(example) if data.sources.is_empty() => open_example(example, checkpoint).await,
        _ => Workspace::from_data(data).map(plain),
    }
}

/// The rows of the FMEA sheets before an update that brings any.
fn risks_as_read(before: &Workspace, update: &Update) -> Vec<Risk> {
    if update.risks.is_empty() {
        return Vec::new();
    }
    let sheets = before.data.sources.iter().filter(|source| source.mapping.kind() == TableKind::Risks);
    sheets.flat_map(|source| RiskSheet::of(source, before.has_results(), Arrival::Reread).rows).collect()
}

fn as_saved(workspace: &Workspace) -> Rc<str> {
    if workspace.rows() <= MOST_SAVED_ROWS { workspace.to_save().to_json().into() } else { TOO_LARGE.into() }
}

/// Versions that differ only in how they are read share their tables.
fn rows_held(history: &[Version]) -> usize {
    let sources = history.iter().flat_map(|version| &version.workspace.data.sources);
    let mut tables: Vec<_> = sources.map(|source| (Rc::as_ptr(&source.table), source.table.rows)).collect();
    tables.sort();
    tables.dedup();
    tables.iter().map(|(_, rows)| rows).sum()
}

impl Versions {
    pub async fn answer(
        &self,
        request: Request,
        files: Vec<InputFile>,
        checkpoint: &dyn Checkpoint,
    ) -> Result<Reply, Failure> {
        Ok(match request {
            Request::Step(step, wanted) => self.step(&step, &wanted, files, checkpoint).await?,
            Request::Analyze(settings) => Reply::Analysis(self.current().id, Box::new(self.analyze(&settings))),
            Request::Tasks { settings, query, from, most } => {
                Reply::Tasks(analysis::tasks::page(&self.current().workspace.dataset, &settings, &query, from, most))
            }
            Request::Failures(settings, query) => Reply::Failures(analysis::tasks::failures::overview(
                &self.current().workspace.dataset,
                &settings,
                &query,
            )),
            Request::Trial(settings, ask) => {
                let current = self.with_files_at_hand(checkpoint).await;
                Reply::Trial(self.excerpts.open(&current.workspace, &settings, &ask, checkpoint).await.map(Box::new))
            }
            Request::Blind(settings, ask) => Reply::Blind(
                self.excerpts
                    .blind(&self.with_files_at_hand(checkpoint).await.workspace, &settings, &ask, checkpoint)
                    .await,
            ),
            Request::SameFiles => {
                Reply::SameFiles(self.excerpts.take_files(&self.current().workspace, files, checkpoint).await)
            }
            Request::Snapshot { most_rows } => Reply::Snapshot(self.snapshot(most_rows, checkpoint).await),
            Request::Json(settings) => {
                Reply::Text(one_shot::to_json(&self.current().workspace, &settings, &self.analyze(&settings)))
            }
            Request::Api { options } => {
                let options = Options::from_json(&options)?;
                Reply::Text(one_shot::analyze(files, &options, checkpoint).await?)
            }
        })
    }

    fn current(&self) -> Rc<Version> {
        self.current.borrow().clone()
    }

    /// The page can make an example's file again by itself.
    async fn with_files_at_hand(&self, checkpoint: &dyn Checkpoint) -> Rc<Version> {
        let current = self.current();
        if let Some(example) = current.example
            && current.workspace.files.iter().any(Option::is_none)
        {
            self.excerpts.take_files(&current.workspace, example.files(), checkpoint).await;
        }
        current
    }

    fn analyze(&self, settings: &Rc<Settings>) -> Analysis {
        let mut last = self.last_analysis.borrow_mut();
        let previous = last.as_ref().map(|(settings, analysis)| (&**settings, analysis));
        let analysis = analysis::analyze(&self.current().workspace.dataset, settings, previous);
        *last = Some((settings.clone(), analysis.clone()));
        analysis
    }

    async fn snapshot(&self, most_rows: usize, checkpoint: &dyn Checkpoint) -> Snapshot {
        let mut hashed = (*self.current()).clone();
        let id = hashed.id;
        let digests = hashed.workspace.digests(&WhileCurrent { versions: self, id, checkpoint }).await;
        for (source, digest) in hashed.workspace.data.sources.iter_mut().zip(&digests) {
            source.sha256.clone_from(digest);
        }
        let data = (hashed.workspace.rows() <= most_rows).then(|| hashed.workspace.to_save().to_json());
        if self.current().id == id {
            self.current.replace(Rc::new(hashed));
        }
        Snapshot { version: id, data, digests }
    }

    async fn step(
        &self,
        step: &LoadStep,
        wanted: &[VersionId],
        files: Vec<InputFile>,
        checkpoint: &dyn Checkpoint,
    ) -> Result<Reply, Failure> {
        let (current, proposed) = (self.current(), self.proposed.take());
        let (id, update, mut example) = match step {
            LoadStep::Load(loading, listed) => {
                // The user's data replaces an example, whatever kind it is.
                let base = if current.example.is_some() { &Workspace::default() } else { &current.workspace };
                let update = base.with_files(files, *loading, &ReadOptions::default(), checkpoint).await?;
                let listed = if current.example.is_some() { &[][..] } else { listed };
                if let Some(question) = ReplaceQuestion::about(&update, base, listed, &risks_as_read(base, &update)) {
                    self.proposed.set(Some(update));
                    return Ok(Reply::Question(question));
                }
                (None, update, None)
            }
            LoadStep::Rerun(system) => {
                let name = files.first().map(|file| file.name.clone()).unwrap_or_default();
                let workspace =
                    gate::with_rerun(&current.workspace, name, files, system.clone(), false, checkpoint).await?;
                (None, plain(workspace), current.example)
            }
            LoadStep::Accept => (None, proposed.ok_or(Failure::DataChanged)?, None),
            LoadStep::Link(text) => (None, linked(text)?, None),
            LoadStep::Change(source, change) => {
                let update = current.workspace.with_change(*source, change, checkpoint).await?;
                let example = if update.workspace.files.is_empty() { None } else { current.example };
                (None, update, example)
            }
            LoadStep::Revert(id) => self.earlier(*id).ok_or(Failure::VersionGone)??,
            LoadStep::Restore { json, example, version } => match version.and_then(|id| self.earlier(id)) {
                Some(held) => held?,
                None => (None, restored(json, *example, checkpoint).await?, *example),
            },
        };
        let opens_another = update.settings.is_some() || matches!(step, LoadStep::Restore { .. });
        // An example that comes back in a project is still invented.
        if example.is_none() && update.settings.is_some() {
            example = Example::behind(&update.workspace.data.sources);
        }
        self.history.borrow_mut().retain(|earlier| wanted.contains(&earlier.id));
        Ok(Reply::Stepped(Box::new(self.adopt(id, update, example, opens_another))))
    }

    fn earlier(&self, id: VersionId) -> Option<Result<Next, Refusal>> {
        let (history, current) = (self.history.borrow(), self.current());
        let earlier = [&*current].into_iter().chain(history.iter()).find(|earlier| earlier.id == id)?;
        Some(earlier.workspace.rebuilt().map(|workspace| (Some(id), plain(workspace), earlier.example)))
    }

    /// A version that comes back keeps its `id`.
    fn adopt(&self, id: Option<VersionId>, update: Update, example: Option<Example>, opens_another: bool) -> Stepped {
        let id = id.unwrap_or_else(|| {
            self.latest_id.update(|VersionId(number)| VersionId(number + 1));
            self.latest_id.get()
        });
        let risks_before = risks_as_read(&self.current().workspace, &update);
        let Update { workspace, risks, settings, kinds, replaced_results, corrections } = update;
        let has_text = workspace.data.sources.iter().any(excerpt::has_text);
        let loaded = Loaded { version: id, example, summary: workspace.summary(), has_text };
        let has_run =
            workspace.data.sources.iter().any(|source| source.mapping.kind().is_results() && !is_plan(source));
        let before = self.current.replace(Rc::new(Version { id, example, workspace }));
        self.last_analysis.take();
        self.shelve(&before);
        Stepped {
            held: self.history.borrow().iter().map(|earlier| earlier.id).collect(),
            risks_before,
            first_results: has_run && !before.workspace.has_results(),
            left: opens_another.then(|| as_saved(&before.workspace)),
            settings: settings.map(Rc::new),
            loaded,
            risks,
            kinds,
            replaced_results,
            updates_rows: !corrections.corrected.is_empty(),
        }
    }

    fn shelve(&self, version: &Version) {
        let mut history = self.history.borrow_mut();
        history.retain(|earlier| earlier.id != version.id);
        history.push(Version { workspace: version.workspace.shelved(), ..*version });
        while history.len() > 1 && rows_held(&history) > HISTORY_ROWS {
            history.remove(0);
        }
    }
}
