//! The settings that decide which trials count, and as what.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum UnscoredRule {
    #[default]
    Failure,
    LeaveOut,
    /// The rate at best.
    Pass,
}

impl UnscoredRule {
    pub const ALL: [Self; 3] = [Self::Failure, Self::LeaveOut, Self::Pass];
}

/// Which trials count, and how the unscored do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Scoring {
    pub unscored: UnscoredRule,

    /// Tasks with fewer trials are dropped, so that the curve reaches further.
    pub least_trials: u32,
    /// Set for a system that votes.
    pub vote: Option<Vote>,
}

/// A task passes when at least `least` of `voters` trials do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Vote {
    pub least: u32,
    pub voters: u32,
}

impl Vote {
    pub const MOST_VOTERS: u32 = 101;

    pub fn majority(voters: u32) -> Self {
        Self { least: voters / 2 + 1, voters }
    }
}

impl Default for Scoring {
    fn default() -> Self {
        Self { unscored: UnscoredRule::Failure, least_trials: 1, vote: None }
    }
}

/// The trials that the user has chosen to look at.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Focus {
    pub under_attack: bool,
    /// A facet, and the one value of it to look at.
    pub only: Option<(String, String)>,
}

/// The dated runs that results speak of.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RunChoice {
    #[default]
    Latest,
    /// The latest, where no run has this name.
    Named {
        name: String,
    },
    SinceLastChange,
}
