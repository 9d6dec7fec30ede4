//! What the user has said of the judge and its labels.

use super::labelling::Labelling;
use crate::analysis::{Share, Tally};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum JudgeSource {
    #[default]
    Labels,
    Table,
    Sliders,
}

/// How the labelled cases were chosen, which decides the formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sampling {
    Random,
    ByVerdict,
    /// By true class, or from another run.
    ByTruth,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TypedConfusion {
    pub both_pass: u32,
    pub both_fail: u32,
    /// The human said fail, and the judge said pass.
    pub missed_failures: u32,
    pub false_alarms: u32,
}

impl TypedConfusion {
    pub fn total(&self) -> u64 {
        [self.both_pass, self.both_fail, self.missed_failures, self.false_alarms].into_iter().map(u64::from).sum()
    }

    pub fn count(&mut self, human_passed: bool, judge_passed: bool) {
        *match (human_passed, judge_passed) {
            (true, true) => &mut self.both_pass,
            (false, false) => &mut self.both_fail,
            (false, true) => &mut self.missed_failures,
            (true, false) => &mut self.false_alarms,
        } += 1;
    }

    /// (flagged, all) among true failures, then among true passes.
    pub fn by_truth(&self) -> [(f64, f64); 2] {
        [(self.both_fail, self.missed_failures), (self.false_alarms, self.both_pass)].map(part_and_whole)
    }

    /// (true failures, all) among flagged cases, then among the rest.
    pub fn by_verdict(&self) -> [(f64, f64); 2] {
        [(self.both_fail, self.false_alarms), (self.missed_failures, self.both_pass)].map(part_and_whole)
    }
}

impl std::ops::Add for TypedConfusion {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            both_pass: self.both_pass + other.both_pass,
            both_fail: self.both_fail + other.both_fail,
            missed_failures: self.missed_failures + other.missed_failures,
            false_alarms: self.false_alarms + other.false_alarms,
        }
    }
}

fn part_and_whole((part, rest): (u32, u32)) -> (f64, f64) {
    (part.into(), f64::from(part) + f64::from(rest))
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct JudgeSettings {
    pub source: JudgeSource,
    pub sampling: Option<Sampling>,
    pub table: TypedConfusion,
    /// Flagged cases of all cases, for the typed table; unset, those of the loaded results.
    pub run: Option<Tally>,
    /// The table and the run were typed before the present results were loaded, and wait to be confirmed.
    pub of_earlier_run: bool,
    pub flagged: Share,
    pub cases: u32,
    pub catch_rate: Share,
    pub false_alarm_rate: Share,
    pub labelling: Labelling,
    pub earlier: Option<EarlierLabels>,
}

impl JudgeSettings {
    /// Whether they differ only in the sliders, which are a what-if and bear on no verdict.
    pub(crate) fn count_alike(&self, other: &Self) -> bool {
        let Self { flagged, cases, catch_rate, false_alarm_rate, .. } = *other;
        *other == Self { flagged, cases, catch_rate, false_alarm_rate, ..self.clone() }
    }

    /// Whether the table was typed for these results.
    pub(super) fn has_own_table(&self) -> bool {
        !self.of_earlier_run && self.table.total() > 0 && self.table != Self::default().table
    }
}

impl Default for JudgeSettings {
    fn default() -> Self {
        Self {
            source: JudgeSource::Labels,
            sampling: None,
            table: TypedConfusion { both_pass: 95, both_fail: 40, missed_failures: 10, false_alarms: 5 },
            run: [35, 400].try_into().ok(),
            of_earlier_run: false,
            flagged: Share::new(0.0875),
            cases: 400,
            catch_rate: Share::new(0.8),
            false_alarm_rate: Share::new(0.05),
            labelling: Labelling::default(),
            earlier: None,
        }
    }
}

/// What the labels of the run before showed. They correct this run only once the user says so.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct EarlierLabels {
    pub table: TypedConfusion,
    pub sampling: Sampling,
    /// The share of that run which the judge flagged, and its tasks.
    pub flagged: Share,
    pub tasks: u64,
    pub are_used: bool,
}
