//! What the team writes into a launch review.

use crate::analysis::Share;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    #[default]
    PassRate,
    PassAll,
    Corrected,
    NoWorse,
    Spread,
    Coverage,
    ZeroTolerance,
    Risks,
    Latency,
    Cost,
    Production,
}

impl Measure {
    pub const ALL: [Self; 11] = [
        Self::PassRate,
        Self::PassAll,
        Self::Corrected,
        Self::Production,
        Self::NoWorse,
        Self::Spread,
        Self::Coverage,
        Self::ZeroTolerance,
        Self::Risks,
        Self::Latency,
        Self::Cost,
    ];

    pub fn label(self) -> &'static str {
        match self {
            Self::PassRate => "Pass rate",
            Self::PassAll => "All k runs pass (pass^k)",
            Self::Corrected => "Judge-corrected pass rate",
            Self::Production => "Expected rate in production",
            Self::NoWorse => "No worse than a baseline",
            Self::Spread => "Spread score",
            Self::Coverage => "Map coverage",
            Self::ZeroTolerance => "Zero-tolerance cells",
            Self::Risks => "No High risk without an action",
            Self::Latency => "Trials within the latency limit",
            Self::Cost => "Trials within the cost limit",
        }
    }

    pub fn is_pass_rate(self) -> bool {
        matches!(self, Self::PassRate | Self::PassAll | Self::Corrected)
    }

    /// Whether it is a rate over tasks, which can be limited to some of them.
    pub fn is_rate(self) -> bool {
        matches!(self, Self::PassRate | Self::PassAll | Self::Corrected | Self::NoWorse | Self::Latency | Self::Cost)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Criterion {
    pub measure: Measure,
    /// The least that is acceptable; for `NoWorse`, the margin.
    pub target: Share,
    pub k: u32,
    /// A facet and one of its values, such as a task type.
    pub only: Option<(String, String)>,
    pub under_attack: bool,
    pub baseline: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    #[default]
    Unanswered,
    InPlace,
    Gap,
    /// Counts only with a note that says why.
    NotApplicable,
}

/// The team's own word on one item.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Statement {
    pub answer: Answer,
    pub note: String,
    pub link: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ReviewSettings {
    pub title: String,
    pub intended_use: String,
    pub cost_of_error: String,
    pub owner: String,
    pub high_risk: bool,
    /// In seconds.
    pub latency_limit: Option<f64>,
    pub cost_limit: Option<f64>,
    pub criteria: Vec<Criterion>,
    /// By item id.
    pub statements: BTreeMap<String, Statement>,
    /// Ids of the sections left out of the report.
    pub omitted: Vec<String>,
}
