//! Trials that the files show to be missing.

use super::{FileId, Repeats, RunId, SystemId, TaskId};
use serde::{Deserialize, Serialize};

/// What says that a trial should be there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum ExpectedBy {
    /// Its own row, which says that it was skipped.
    ItsRow,
    Baseline,
    EarlierRun,
    ReplacedRun,
    FileTotals,
}

/// Trials that were not run. They follow all others in `Trials`, and are in no system's repeats.
#[derive(Clone, Debug, PartialEq)]
pub struct Absent {
    /// `None` for every system.
    pub system: Option<SystemId>,
    pub repeats: Repeats,
    pub by: ExpectedBy,
}

/// Trials that a file counts and does not list, so that nothing is known of them.
#[derive(Clone, Debug, PartialEq)]
pub struct Unlisted {
    pub file: FileId,
    pub system: SystemId,
    pub run: RunId,
    /// It has no name, and a copy for each trial.
    pub task: TaskId,
}
