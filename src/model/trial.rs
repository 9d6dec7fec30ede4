//! Trials, and what tells them apart: the system, the task, the situation and the attempt.

use super::{AttemptId, FileId, RowId, RunId, SituationId, TaskId, TrialId};
use index_vec::IndexVec;
use std::num::NonZeroU32;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Task {
    /// A code in the benchmark facet.
    pub benchmark: u32,
    /// A code in `Dataset::task_names`; `None` where a row is its own task.
    pub name: Option<NonZeroU32>,
    pub family: Option<NonZeroU32>,
    /// Where the task first appears.
    pub row: RowId,
    /// A row of counts stands for many like tasks.
    pub copies: u32,
}

/// The trials of one night, commit or version.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Run {
    /// As the file spells it; blank for an undated run.
    pub name: String,
    /// The commit or version beside a date, or the reverse; may be blank.
    pub detail: String,
}

/// When, and under what, a task was tried. The run is part of it, so trials of two runs are never repeats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Situation {
    pub run: RunId,
    /// Codes in the facets of `Role::SITUATION`.
    pub values: [u32; 3],
    /// The outcome column itself says that these trials are attacks.
    pub hostile: bool,
}

/// A trial's number among its repeats.
#[derive(Clone, Debug, PartialEq)]
pub struct Attempt {
    pub file: FileId,
    /// The trial number or column; blank where the file has neither.
    pub name: String,
}

/// The trials of one task by one system in one situation: the only trials that are repeats of each other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Repeats {
    pub task: TaskId,
    pub situation: SituationId,
    pub start: TrialId,
    /// One past the last trial.
    pub end: TrialId,
}

impl Repeats {
    #[inline(always)]
    pub fn trials(&self) -> impl DoubleEndedIterator<Item = TrialId> + ExactSizeIterator + use<> {
        (self.start.raw()..self.end.raw()).map(TrialId::from_raw_unchecked)
    }

    #[inline(always)]
    pub fn span(&self) -> Range<TrialId> {
        self.start..self.end
    }
}

#[derive(Debug, Default)]
pub struct System {
    pub name: String,
    /// In order of task and then of situation, which is also the order of their trials.
    pub repeats: Vec<Repeats>,
    /// The system whose place it took from one dated run to the next, as when a model is renamed.
    pub follows: Option<super::SystemId>,
}

/// Trials by column, with repeats together and in order of attempt. Their values are in the metrics.
#[derive(Debug, Default)]
pub struct Trials {
    pub attempts: IndexVec<TrialId, AttemptId>,
    pub rows: IndexVec<TrialId, RowId>,
    /// Empty unless a row of counts stands for several trials.
    pub counts: IndexVec<TrialId, u32>,
}
