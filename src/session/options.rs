//! The settings that `passband.analyze` and the command take. These names are public and stay.

use super::Workspace;
use super::answers;
use super::metric_options::{self, MetricOptions};
use super::refusal::Refusal;
use crate::analysis::{Prices, RunChoice, Settings, Share, UnscoredRule, judge::Sampling, risks::RankBy};
use crate::import::{self, Wishes, assemble, guess};
use crate::import::{Change, Kind, Meaning};
use crate::model::{Dataset, Role, Scale};
use crate::project;
use crate::stats::{Level, Method};
use crate::text::quoted;
use serde::Deserialize;
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    pub confidence: Option<Level>,
    pub interval: Option<Method>,
    pub unscored: Option<UnscoredRule>,
    pub pass_threshold: Option<Share>,
    pub target: Option<Share>,
    pub lead_metric: Option<String>,
    pub metrics: BTreeMap<String, MetricOptions>,
    pub prices: Option<PriceOptions>,
    /// A dated run's name, `latest` or `since_last_change`.
    pub run: Option<String>,
    pub least_trials: Option<u32>,
    pub under_attack: Option<bool>,
    pub spread_across: Option<String>,
    pub spread_over: Option<String>,
    pub rank_by: Option<RankBy>,
    pub labels_chosen: Option<Sampling>,
    pub roles: BTreeMap<String, Option<Role>>,
    pub values: BTreeMap<String, Meaning>,
    pub scale: Option<Scale>,
    pub true_is_failure: Option<bool>,
    pub columns_are_repeats: Option<bool>,
    pub files_are_repeats: Option<bool>,
    pub sheet: Option<String>,
    pub allow_partial: bool,
    /// By question id.
    pub answers: guess::Answers,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PriceOptions {
    wrong: f64,
    declined: Option<f64>,
}

fn run_named(name: &str, data: &Dataset) -> Result<RunChoice, Refusal> {
    match name {
        _ if data.runs.iter().any(|run| run.name == name) => Ok(RunChoice::Named { name: name.into() }),
        "latest" => Ok(RunChoice::Latest),
        "since_last_change" => Ok(RunChoice::SinceLastChange),
        _ => Err(Refusal::BadSettings(format!(
            "there is no dated run {}; name one, “latest” or “since_last_change”",
            quoted(name)
        ))),
    }
}

impl Options {
    pub fn from_json(json: &str) -> Result<Self, Refusal> {
        serde_json::from_slice(json.as_bytes()).map_err(|error| Refusal::BadSettings(error.to_string()))
    }

    pub fn from_fields(fields: project::criteria_file::OptionsJson) -> Result<Self, Refusal> {
        serde_json::from_value(fields.into()).map_err(|error| Refusal::BadSettings(error.to_string()))
    }

    pub(super) fn wishes(&self) -> Wishes {
        Wishes { keep: self.roles.keys().cloned().collect(), sheet: self.sheet.clone(), ..Wishes::default() }
    }

    pub(super) fn apply(&self, mut workspace: Workspace, settings: &mut Settings) -> Result<Workspace, Refusal> {
        fn set<T: Clone>(field: &mut T, value: &Option<T>) {
            value.iter().for_each(|value| field.clone_from(value));
        }
        set(&mut settings.basis.level, &self.confidence);
        set(&mut settings.basis.method, &self.interval);
        set(&mut settings.scoring.unscored, &self.unscored);
        set(&mut settings.scoring.least_trials, &self.least_trials);
        set(&mut settings.focus.under_attack, &self.under_attack);
        set(&mut settings.risks.rank_by, &self.rank_by);
        set(&mut settings.spread.across, &self.spread_across.clone().map(Some));
        set(&mut settings.spread.over, &self.spread_over.clone().map(Some));
        set(&mut settings.judge.sampling, &self.labels_chosen.map(Some));
        set(&mut settings.target, &self.target.map(Some));
        set(
            &mut settings.prices,
            &self.prices.map(|PriceOptions { wrong, declined }| Prices { wrong: Some(wrong), declined }),
        );
        let is_changed = self.read_as_given(&mut workspace.data, settings)?;
        let workspace = if is_changed { workspace.rebuilt()? } else { workspace };
        let answered = workspace.answered_marks();
        settings.pass_marks.fill_in(&answered);
        if let Some((outcome, share)) = answered.outcome.zip(self.pass_threshold) {
            settings.pass_marks.by_metric.insert(outcome, share);
        }
        // An answer may yet change which metrics and runs there are.
        if workspace.questions().is_empty() {
            let data = &workspace.dataset;
            metric_options::apply(&self.metrics, self.lead_metric.as_ref(), self.pass_threshold, data, settings)?;
            set(&mut settings.runs, &self.run.as_deref().map(|name| run_named(name, data)).transpose()?);
        }
        Ok(workspace)
    }

    /// Returns whether anything is read differently.
    fn read_as_given(&self, data: &mut project::Data, settings: &mut Settings) -> Result<bool, Refusal> {
        let columns = || data.sources.iter().flat_map(|source| &source.table.columns);
        if let Some(unknown) =
            self.roles.keys().find(|name| !columns().any(|column| column.name == **name && !column.dropped))
        {
            return Err(Refusal::NoSuchColumn {
                wanted: unknown.clone(),
                columns: columns().map(|column| column.name.clone()).collect(),
            });
        }
        let mut is_changed = !self.answers.is_empty();
        data.answers.extend(self.answers.clone());
        for source in &mut data.sources {
            let kind_before = source.mapping.kind();
            answers::recall(source, &self.answers);
            let changes = self.changes(source);
            changes.iter().for_each(|change| *source = import::changed(source, change));
            if self.pass_threshold.is_some() && source.question.is_some() {
                *source = import::reread(source, guess::Given { has_threshold: true, ..source.given.clone() });
                is_changed = true;
            }
            is_changed |= metric_options::read_as_given(&self.metrics, source);
            if !changes.is_empty() && [kind_before, source.mapping.kind()].contains(&Kind::Risks) {
                settings.risks.rows.retain(|risk| risk.origin.as_ref().is_none_or(|origin| origin.file != source.name));
                settings
                    .risks
                    .rows
                    .extend(assemble::risks(source).into_iter().filter(|_| source.mapping.kind() == Kind::Risks));
            }
            is_changed |= !changes.is_empty();
        }
        if let Some(are_repeats) = self.files_are_repeats {
            (data.files_are_repeats, data.files_are_in_question, is_changed) = (are_repeats, false, true);
        }
        if let Some((id, choice)) = self.answers.get_key_value(guess::Step::Files.id()) {
            answers::take(data, id, choice);
        }
        Ok(is_changed)
    }

    fn changes(&self, source: &import::Source) -> Vec<Change> {
        let table = &source.table;
        // A column of ratings has already been shared out among its raters.
        let is_done = |&(column, role): &(usize, Option<Role>)| {
            role == Some(Role::HumanLabel)
                && source.mapping.has(Role::HumanLabel)
                && table.columns[column].distinct() == 0
        };
        let named = self.roles.iter().filter_map(|(name, &role)| Some((table.position(name)?, role)));
        let given: Vec<(usize, Option<Role>)> = named.filter(|given| !is_done(given)).collect();
        let assign = |&(column, role): &(usize, Option<Role>)| match role {
            Some(role) => Change::Only(
                role,
                given.iter().filter(|(_, other)| *other == Some(role)).map(|&(column, _)| column).collect(),
            ),
            None => Change::Role(column, None),
        };
        let words = self.values.iter().map(|(word, &meaning)| Change::Word(word.clone(), Some(meaning)));
        let switches = [
            self.scale.map(|scale| Change::Scale(Some(scale))),
            self.true_is_failure.map(Change::TrueIsFailure),
            self.columns_are_repeats.map(Change::ColumnsAreRepeats),
        ];
        given.iter().map(assign).chain(words).chain(switches.into_iter().flatten()).collect()
    }
}
