//! Scores with no pass mark: a task scores its mean, as a share of the scale.

use super::kind::Kind;
use crate::analysis::UnscoredRule;
use crate::analysis::evidence::Count;

pub struct Graded;

impl Kind for Graded {
    fn noun(&self) -> &'static str {
        "mean score"
    }

    fn score(&self, count: &Count, _: UnscoredRule, _: u32) -> Option<f64> {
        count.mean_mark()
    }
}
