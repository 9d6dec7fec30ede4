//! A named measure, with its value on every trial.

use super::{MarkId, Ratings, Scale, TrialId};
use index_vec::IndexVec;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum MetricKind {
    /// Verdicts, which may be on a tool's own scale such as correct, partly correct and incorrect.
    #[default]
    PassFail,
    /// Scores. As for verdicts, values are shares of full marks, so 1 is best whichever way the file's scores run.
    Graded,
    /// A system against an opponent: 1 for a win, and ½ for a tie.
    Preference,
    /// Whether a trial passes every outcome. It holds no values, since they depend on the pass rules.
    AllOutcomes,
    /// Values are seconds.
    Latency,
    Cost,
    /// How much a task counts.
    Weight,
    /// How sure the system was, from 0 to 1.
    Confidence,
}

impl MetricKind {
    /// Whether it says how good an answer is.
    pub(crate) fn is_outcome(self) -> bool {
        self == Self::PassFail || self.has_mean()
    }

    /// Whether it can go by its mean, with no pass mark.
    pub(crate) fn has_mean(self) -> bool {
        matches!(self, Self::Graded | Self::Preference)
    }
}

/// Which way is good, in the file's own numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Direction {
    #[default]
    HigherIsBetter,
    LowerIsBetter,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PassRule {
    /// A share of full marks.
    AtLeast(f64),
    AtMost(f64),
}

impl PassRule {
    pub(crate) const FULL_MARKS: Self = Self::AtLeast(1.0);

    pub fn passes(self, value: f64) -> bool {
        match self {
            // A share is a quotient, and may fall short of an equal threshold by rounding.
            Self::AtLeast(least) => value >= least - 1e-9,
            Self::AtMost(limit) => value <= limit,
        }
    }
}

/// A metric's distinct values. Trials hold their ids, so that a new pass rule needs no second read.
#[derive(Clone, Debug)]
pub struct Marks {
    /// NaN where there is no value: an `Option` would double a million distinct latencies.
    values: IndexVec<MarkId, f64>,
}

impl Default for Marks {
    fn default() -> Self {
        Self { values: vec![0.0, 1.0, f64::NAN, 0.0, f64::NAN].into() }
    }
}

impl Marks {
    pub const FAIL: MarkId = MarkId::from_raw_unchecked(0);
    pub const PASS: MarkId = MarkId::from_raw_unchecked(1);
    pub(crate) const UNSCORED: MarkId = MarkId::from_raw_unchecked(2);
    /// No pass, and no wrong answer either.
    pub(crate) const DECLINED: MarkId = MarkId::from_raw_unchecked(3);

    /// The metric says nothing of this trial, which leaves its denominator.
    pub(crate) const NOT_APPLICABLE: MarkId = MarkId::from_raw_unchecked(4);

    pub(crate) fn reserve(&mut self, more: usize) {
        self.values.raw.reserve(more);
    }

    pub fn push(&mut self, value: f64) -> MarkId {
        self.values.push(value)
    }

    pub fn value(&self, mark: MarkId) -> Option<f64> {
        Some(self.values[mark]).filter(|value| !value.is_nan())
    }

    /// In order of id.
    pub fn values(&self) -> impl Iterator<Item = Option<f64>> {
        self.values.iter().map(|&value| (!value.is_nan()).then_some(value))
    }
}

#[derive(Debug, Default)]
pub struct Metric {
    pub name: String,
    pub kind: MetricKind,
    pub direction: Direction,
    /// Set for an outcome with values between no marks and full marks.
    pub scale: Option<Scale>,

    /// A cost's, such as `$`; blank where the file gives none.
    pub currency: &'static str,
    pub marks: Marks,
    pub by_trial: IndexVec<TrialId, MarkId>,
    /// Whether any trial's mark is `NOT_APPLICABLE`.
    pub is_partial: bool,
    pub ratings: Ratings,
}
