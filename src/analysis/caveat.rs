//! What anyone who quotes a result should know.

use super::UnscoredRule;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Caveat {
    NothingScored {
        trials: u64,
    },
    /// `rates` are the pass rates under each of `UnscoredRule::ALL`.
    Unscored {
        unscored: u64,
        trials: u64,
        rule: UnscoredRule,
        rates: [Option<f64>; 3],
    },
    FailedWithError {
        trials: u64,
    },
    RetriedUntilPass,
    Weights {
        column: String,
        are_used: bool,
    },
    /// `tasks` have only `trials` each, and `names` are the first few of them.
    CurveStops {
        names: Vec<String>,
        tasks: u64,
        trials: u32,
    },
    DroppedAsUnscored {
        tasks: u64,
    },
    DroppedAsShort {
        tasks: u64,
    },
    FewUnits {
        units: u64,
        are_families: bool,
    },
    SystemsNotInRun {
        systems: Vec<String>,
    },
    /// The run before had `tasks` that this one lacks. The system is named where there are several.
    TasksLeftRun {
        system: Option<String>,
        run: String,
        tasks: u64,
    },
    OnlyFullMarksPass,
    CoverageDiffers,
    AttacksKeptApart {
        attacks: Vec<String>,
        rates_are_of_attacks: bool,
    },
    JudgeUncorrected,
    ChartsAsJudged,
    OnlyAttacksTried,
    UntestedConditions,
    TypedCells,
}
