//! A load either adds, or asks.

use crate::import::Kind;
use serde::{Deserialize, Serialize};

/// Raised by files that could take the place of the loaded results. Nothing changes until it is answered.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    /// No outcome was found in them, so they may not be results at all.
    pub is_unrecognised: bool,
    /// They are labels, which either correct the loaded ones or are another rater's.
    pub is_of_labels: bool,
    /// The titles of the files that would go.
    pub at_stake: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    Replace,
    Add,
    /// As the next dated run.
    NextRun,
    Cancel,
}

impl Question {
    /// `loaded` gives each loaded file's title and kind.
    pub(super) fn of<'a>(incoming: &[Kind], loaded: impl Iterator<Item = (&'a str, Kind)>) -> Self {
        Self {
            is_of_labels: false,
            is_unrecognised: !incoming.iter().any(|kind| kind.is_results()),
            at_stake: loaded.filter(|(_, kind)| *kind != Kind::Risks).map(|(title, _)| title.into()).collect(),
        }
    }

    pub(super) fn of_labels<'a>(loaded: impl Iterator<Item = (&'a str, Kind)>) -> Self {
        let at_stake = loaded.filter(|(_, kind)| *kind == Kind::Labels).map(|(title, _)| title.into()).collect();
        Self { is_unrecognised: false, is_of_labels: true, at_stake }
    }
}
