//! What a word in the outcome column is taken to mean.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Meaning {
    Pass,
    Fail,
    Half,
    /// Abstained, refused or handed to a person: no pass, and no wrong answer.
    Declined,
    Unscored,
    NoTrial,
    /// The trial ran, and this metric says nothing of it.
    NotApplicable,
}

impl Meaning {
    pub fn id(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Fail => "fail",
            Self::Half => "half",
            Self::Declined => "declined",
            Self::Unscored => "unscored",
            Self::NoTrial => "no_trial",
            Self::NotApplicable => "not_applicable",
        }
    }
}
