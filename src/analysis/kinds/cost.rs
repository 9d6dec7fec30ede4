//! Cost: a task scores the share of its trials that are within the limit.

use super::kind::Kind;

pub struct Cost;

impl Kind for Cost {
    fn noun(&self) -> &'static str {
        "cost"
    }
}
