//! What is loaded. A workspace never changes: each step makes a new one, so a failed step loses nothing.

use super::corrections::Corrections;
use super::joining::{Entry, Join, Loading, add_once, digest, recognise_labelled_samples, take_risk_sheets};
use super::refusal::Refusal;
use super::risk_sheets::{Arrival, RiskSheet};
use super::{answers, metric_question};
use super::{copies, corrections, prompts, too_much};
use crate::analysis::{AnsweredMarks, Settings};
use crate::import::ImportNote;
use crate::import::combine::{dated_files, files_question, next_run};
use crate::import::recipe::Reshape;
use crate::import::{self, Checkpoint, InputFile, ReadOptions, assemble, guess};
use crate::import::{Source, SourceChange, TableKind};
use crate::model::{FileDoubt, Role};
use crate::project::{self, Project};
use crate::report::Notice;
use crate::report::questions::{self, AskedQuestion};
use crate::report::remarks;
use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

#[derive(Clone, Default)]
pub struct Workspace {
    pub data: project::Data,
    /// Each source's file, until the page is reloaded.
    pub files: Vec<Option<InputFile>>,
    pub dataset: Rc<assemble::Assembled>,
    /// About the last load as a whole.
    pub remarks: Vec<ImportNote>,
    files_question: Option<guess::Question>,
    /// The results that these replaced, while a question leaves it open which tasks these have.
    before: Option<Rc<assemble::Assembled>>,
}

/// A new workspace, and what came with it.
#[derive(Default)]
pub struct Update {
    pub workspace: Workspace,
    pub risks: Vec<RiskSheet>,
    /// From a project.
    pub settings: Option<Settings>,
    /// What kinds of table came in.
    pub kinds: Vec<TableKind>,
    pub replaced_results: bool,
    pub corrections: Corrections,
}

/// The refusal says how many rows could be read, if any could.
fn refuse_damage(sources: &[(Source, InputFile)]) -> Result<(), Refusal> {
    let Some(damage) = sources.iter().find_map(|(source, _)| source.damage.clone()) else { return Ok(()) };
    let rows = sources.iter().map(|(source, _)| source.table.rows).sum();
    Err(if rows > 0 { Refusal::Damaged { damage: Box::new(damage), rows } } else { damage.into() })
}

impl Workspace {
    pub(super) fn of(mut data: project::Data, files: Vec<Option<InputFile>>) -> Result<Self, Refusal> {
        prompts::spell_out(data.sources.iter_mut().collect(), &mut data.replaced);
        answers::reread_as_label_sheets(&mut data.sources);
        dated_files::tell_date_order(&mut data);
        let (dated, files_as_runs) = dated_files::if_sure(&data).unzip();
        let sources = dated.as_ref().unwrap_or(&data.sources);
        let mut dataset = assemble::dataset(sources, data.files_are_repeats)?;
        let of_metrics = metric_question::question(&dataset);
        let is_same = of_metrics.as_ref().and_then(|question| metric_question::is_same(&data, question));
        if is_same == Some(true) && data.sources.iter().any(|source| !source.shares_outcome) {
            data.sources.iter_mut().for_each(|source| source.shares_outcome = true);
            return Self::of(data, files);
        }
        dataset.dataset.unread.extend(data.unread.iter().cloned());
        dataset.dataset.reruns.clone_from(&data.reruns);
        let rows = sources.iter().map(|source| source.table.rows).sum();
        assemble::replaced::expect(&mut dataset.dataset, &data.replaced, rows);
        dataset.remarks.extend(files_as_runs.map(|files| (None, ImportNote::FilesAsRuns(files))));
        let of_files = if dated.is_none() { files_question::question(&data, &dataset) } else { None };
        let of_dates =
            || Some(dated_files::date_question(sources, data.files_are_repeats, dataset.open_date.as_ref()?));
        let unanswered_of_metrics = if is_same.is_none() { of_metrics } else { None };
        let files_question = of_files.or_else(of_dates).or(unanswered_of_metrics);
        if files_question.is_some() {
            dataset.dataset.files.iter_mut().for_each(|file| file.doubts.push(FileDoubt::OpenQuestion));
        }
        Ok(Self { data, files, dataset: Rc::new(dataset), remarks: Vec::new(), files_question, before: None })
    }

    /// Remembers the tasks that the replaced results had, and that these lack.
    fn in_place_of(mut self, before: Option<Rc<assemble::Assembled>>) -> Result<Self, Refusal> {
        let Some(before) = before else { return Ok(self) };
        if !self.questions().is_empty() {
            return Ok(Self { before: Some(before), ..self });
        }
        self.data.replaced = assemble::replaced::lost(&before, &self.dataset);
        if self.data.replaced.is_empty() { Ok(self) } else { Self::of(self.data, self.files) }
    }

    pub fn from_data(mut data: project::Data) -> Result<Self, Refusal> {
        data.sources = data.sources.into_iter().map(|source| import::reopened(source, &data.answers)).collect();
        let files = vec![None; data.sources.len()];
        Self::of(data, files)
    }

    /// The same sources without the dataset, which is the larger part and can be built again.
    pub(super) fn shelved(&self) -> Self {
        Self { dataset: Rc::default(), ..self.clone() }
    }

    pub(crate) fn rebuilt(&self) -> Result<Self, Refusal> {
        Ok(Self {
            remarks: self.remarks.clone(),
            before: self.before.clone(),
            ..Self::of(self.data.clone(), self.files.clone())?
        })
    }

    fn entries(&self) -> Vec<Entry> {
        self.data.sources.iter().cloned().zip(self.files.iter().cloned()).collect()
    }

    pub(super) fn from_project(project: Project) -> Result<Update, Refusal> {
        Ok(Update { workspace: Self::from_data(project.data)?, settings: Some(project.settings), ..Update::default() })
    }

    pub async fn with_files(
        &self,
        files: Vec<InputFile>,
        loading: Loading,
        read_options: &ReadOptions,
        checkpoint: &dyn Checkpoint,
    ) -> Result<Update, Refusal> {
        for file in files.iter().filter(|file| !file.bundled) {
            file.expect_whole().await;
            if !project::recognises(&file.head(200)) {
                continue;
            }
            if files.len() > 1 {
                return Err(Refusal::ProjectAmongFiles(file.name.clone()));
            }
            return Self::from_project(Project::from_json(
                &file.head(project::MOST_BYTES.min(file.size() as usize) + 1),
            )?);
        }
        match self.with_results(files.clone(), loading, read_options, checkpoint).await {
            Err(refusal) => Err(too_much::with_query(refusal, &files, read_options, checkpoint).await),
            update => update,
        }
    }

    async fn with_results(
        &self,
        files: Vec<InputFile>,
        loading: Loading,
        read_options: &ReadOptions,
        checkpoint: &dyn Checkpoint,
    ) -> Result<Update, Refusal> {
        let mut loaded = import::load(files, read_options, checkpoint).await?;
        let mut repeated = copies::take_out(&mut loaded.sources, checkpoint).await?;
        loaded.sources.iter_mut().for_each(|(source, _)| answers::recall(source, &self.data.answers));
        if !loading.allow_partial {
            refuse_damage(&loaded.sources)?;
        }
        let mut incoming: Vec<Entry> = loaded.sources.into_iter().map(|(source, file)| (source, Some(file))).collect();
        let mut held = self.entries();
        prompts::spell_out(held.iter_mut().chain(&mut incoming).map(|(source, _)| source).collect(), &mut []);
        recognise_labelled_samples(&mut incoming, &held);

        let kinds: Vec<TableKind> = incoming.iter().map(|(source, _)| source.mapping.kind()).collect();
        let is_replacing =
            loading.results == Join::Replace && incoming.iter().any(|(new, _)| corrections::may_be_a_run(new));
        let replaced_results = is_replacing && self.has_results();
        if !replaced_results {
            incoming.iter_mut().for_each(|(new, _)| corrections::fit_plan(new, &self.data.sources, &self.dataset));
        }
        let mut given_up = Vec::new();
        if replaced_results {
            // Labels are verdicts on one run's outputs, so they go with that run.
            held.retain(|(old, _)| old.mapping.kind() == TableKind::Risks);
        } else if is_replacing {
            given_up.extend(
                held.extract_if(.., |(old, _)| old.mapping.kind() == TableKind::Unknown).map(|(old, _)| old.name),
            );
        }
        let corrections = if loading.keeps_sheets_apart {
            Corrections::default()
        } else {
            Corrections::apply(&mut held, incoming.iter().map(|(new, _)| new))
        };
        let has_results = self.has_results() || kinds.iter().any(|kind| kind.is_results());
        let risks = take_risk_sheets(&mut held, &mut incoming, has_results, loading);
        let earlier = held.iter().filter(|(source, _)| source.mapping.kind().is_results()).count();

        // A next run may well have the same bytes as an earlier one.
        let mut entries = if loading.results == Join::NextRun { Vec::new() } else { std::mem::take(&mut held) };
        repeated.extend(add_once(&mut entries, incoming, checkpoint).await?);
        entries.splice(..0, held);

        let (sources, files) = entries.into_iter().unzip();
        let mut data = self.data_after_load(sources, &kinds, replaced_results);
        data.unread.extend(loaded.unread);
        if loading.results == Join::NextRun {
            dated_files::tell_date_order(&mut data);
            next_run::add(&mut data, earlier)?;
        }
        let before = if replaced_results { Some(self.dataset.clone()) } else { self.before.clone() };
        let mut workspace = Self::of(data, files)?.in_place_of(before)?;
        workspace.remarks = loaded.remarks;
        if !repeated.is_empty() {
            workspace.remarks.push(ImportNote::GivenTwice(repeated));
        }
        if !given_up.is_empty() {
            workspace.remarks.push(ImportNote::GivenUp(given_up));
        }
        Ok(Update { workspace, risks, settings: None, kinds, replaced_results, corrections })
    }

    /// These sources, with what still holds of the earlier data once tables of these kinds have come in.
    fn data_after_load(&self, sources: Vec<Source>, kinds: &[TableKind], replaced_results: bool) -> project::Data {
        let mut unread = if replaced_results { Vec::new() } else { self.data.unread.clone() };
        unread.retain(|name| sources.iter().all(|source| source.name != *name));
        let files_are_repeats = self.data.files_are_repeats && !replaced_results;
        let brings_results = kinds.iter().any(|kind| kind.is_results() || *kind == TableKind::Unknown);
        project::Data {
            sources,
            files_are_repeats,
            files_are_in_question: self.data.files_are_in_question || (brings_results && !files_are_repeats),
            answers: self.data.answers.clone(),
            unread,
            replaced: if replaced_results { Vec::new() } else { self.data.replaced.clone() },
            reruns: if brings_results { Vec::new() } else { self.data.reruns.clone() },
        }
    }

    /// A source after a change, from its file again if the change needs cells that were not kept.
    async fn changed(
        &self,
        index: usize,
        change: &SourceChange,
        checkpoint: &dyn Checkpoint,
    ) -> Result<Source, Refusal> {
        let source = &self.data.sources[index];
        let name = |column: &usize| Some(&source.table.columns.get(*column)?.name);
        let wanted: Vec<&String> = match change {
            SourceChange::Role(column, Some(role)) if *role != Role::Ignore => name(column).into_iter().collect(),
            SourceChange::Only(_, columns) => columns.iter().filter_map(name).collect(),
            SourceChange::Reshape(steps) => steps.iter().flat_map(Reshape::columns).collect(),
            _ => Vec::new(),
        };
        let needs_cells = source.unshaped().columns.iter().any(|held| held.dropped && wanted.contains(&&held.name));
        let starts_afresh = matches!(
            change,
            SourceChange::Sheet(_) | SourceChange::Header(_) | SourceChange::Separator(_) | SourceChange::Records(_)
        );
        if !needs_cells && !starts_afresh {
            return Ok(import::changed(source, change));
        }
        let file = self.files[index].as_ref().ok_or_else(|| Refusal::NotKept(source.name.clone()))?;
        let kept = source.unshaped().columns.iter().filter(|held| !held.dropped).map(|held| &held.name);
        let header = source.as_read.as_ref().and_then(|as_read| as_read.header_line);
        let mut read_options = ReadOptions {
            keep: kept.chain(wanted).cloned().collect(),
            sheet: source.sheet.clone(),
            header,
            ..source.read_options()
        };
        match change {
            SourceChange::Sheet(sheet) => {
                read_options.sheet = Some(sheet.clone());
                read_options.header = None;
            }
            SourceChange::Separator(mark) => {
                read_options.separator = Some(*mark);
                read_options.header = None;
            }
            SourceChange::Header(line) => read_options.header = Some(*line),
            SourceChange::Records(path) => read_options.records = Some(path.clone()),
            _ => {}
        }
        let fresh = Source { sha256: source.sha256.clone(), ..import::reload(file, &read_options, checkpoint).await? };
        if starts_afresh {
            return Ok(fresh);
        }
        let signature = |source: &Source| source.as_read.as_ref().map(|as_read| as_read.signature.clone());
        // A run's joined files cannot be read again as one.
        if signature(&fresh) != signature(source) {
            return Err(Refusal::NotKept(source.name.clone()));
        }
        Ok(import::changed(&Source { as_read: fresh.as_read, before_role: None, ..source.clone() }, change))
    }

    pub async fn with_change(
        &self,
        index: usize,
        change: &SourceChange,
        checkpoint: &dyn Checkpoint,
    ) -> Result<Update, Refusal> {
        let mut data = self.data.clone();
        let mut files = self.files.clone();
        let mut update = Update::default();
        let before = self.data.sources.get(index).ok_or(Refusal::SourceGone)?;
        data.reruns.clear();
        match change {
            SourceChange::RemoveReruns => {}
            SourceChange::FilesAreRepeats(on) => {
                data.files_are_repeats = *on;
                data.files_are_in_question = false;
            }
            SourceChange::FilesAre(role) => {
                files_question::give_file_role(&mut data.sources, *role);
                data.files_are_in_question = false;
            }

            SourceChange::Answer { id, choice } => answers::apply(&mut data, id, choice),
            SourceChange::Remove => {
                data.sources.remove(index);
                files.remove(index);
            }
            _ => {
                data.sources[index] = self.changed(index, change, checkpoint).await?;
                match change {
                    SourceChange::SystemName(_) => data.files_are_in_question = false,
                    _ => answers::forget(&mut data.answers, before),
                }
            }
        }
        let is_about_one = !matches!(
            change,
            SourceChange::RemoveReruns
                | SourceChange::FilesAreRepeats(_)
                | SourceChange::FilesAre(_)
                | SourceChange::Answer { .. }
        );
        let after = data
            .sources
            .get(index)
            .filter(|source| *change != SourceChange::Remove && source.mapping.kind() == TableKind::Risks);
        if is_about_one && (after.is_some() || before.mapping.kind() == TableKind::Risks) {
            let sheet = after.map(|source| RiskSheet::of(source, self.has_results(), Arrival::Reread));
            update.risks.push(sheet.unwrap_or_else(|| RiskSheet::emptied(&before.name)));
        }
        let remarks = if is_about_one { Vec::new() } else { self.remarks.clone() };
        Ok(Update { workspace: Self { remarks, ..Self::of(data, files)?.in_place_of(self.before.clone())? }, ..update })
    }

    /// Each source's SHA-256, which takes a second pass over its file; `None` if that has changed or gone since.
    pub async fn digests(&self, checkpoint: &dyn Checkpoint) -> Vec<Option<String>> {
        let mut digests = Vec::new();
        for entry in self.entries() {
            digests.push(digest(&entry, checkpoint).await.ok().flatten());
        }
        digests
    }

    /// All that there is to say of how the files were read.
    pub fn notices(&self) -> Vec<Notice> {
        let of_load: Vec<_> = self.remarks.iter().map(|remark| (None, remark.clone())).collect();
        let asked = self.questions().into_iter().map(|ask| Notice::question(ask.text));
        let [of_load, of_data] =
            [&of_load, &self.dataset.remarks].map(|placed| remarks::notices(&self.dataset, placed));
        of_load.into_iter().chain(asked).chain(of_data).collect()
    }

    /// The open questions, each once however many files it is about.
    pub fn questions(&self) -> Vec<AskedQuestion> {
        let (mut ids, files) = (HashSet::new(), &self.dataset.files.raw);
        let open =
            self.data.sources.iter().enumerate().filter_map(|(index, source)| Some((index, source.question.as_ref()?)));
        let of_source = |(index, question): (usize, &guess::Question)| {
            questions::ask(question, index, (files.len() > 1).then_some(&files[index].title), files[index].unit)
        };
        let of_files = self.files_question.iter().map(|question| questions::ask(question, 0, None, Default::default()));
        open.filter(|(_, question)| ids.insert(&question.id)).map(of_source).chain(of_files).collect()
    }

    /// Each way in which a file's results are read.
    pub fn measured(&self) -> Vec<import::Measured> {
        let mut ways = Vec::new();
        for measured in self.data.sources.iter().filter_map(import::Measured::by) {
            if !ways.contains(&measured) {
                ways.push(measured);
            }
        }
        ways
    }

    /// What the data has to say of pass marks, under the names that the metrics go by.
    pub fn answered_marks(&self) -> AnsweredMarks {
        let lead = &self.dataset.metrics[self.dataset.lead];
        let mut by_metric = BTreeMap::<String, f64>::new();
        for (source, names) in self.data.sources.iter().zip(&self.dataset.metric_names) {
            let further =
                names.further.iter().map(|(name, column)| (name, source.table.columns[*column].name.as_str()));
            for (name, column) in further.chain(source.outcome_name().map(|column| (&names.outcome, column))) {
                if let Some(&share) = source.answered_marks.get(column) {
                    // Where files of one metric were given different marks, the strictest holds.
                    by_metric.entry(name.clone()).and_modify(|known| *known = known.max(share)).or_insert(share);
                }
            }
        }
        let outcome = (!self.dataset.systems.is_empty()).then(|| lead.name.clone());
        AnsweredMarks { by_metric, outcome, is_outcome_graded: lead.scale.is_some() }
    }

    pub(crate) fn has_results(&self) -> bool {
        self.data.sources.iter().any(|source| source.mapping.kind().is_results())
    }

    pub fn rows(&self) -> usize {
        self.data.sources.iter().map(|source| source.table.rows).sum()
    }
}
