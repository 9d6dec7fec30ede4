//! Latency: a task scores the share of its trials that are within the limit.

use super::kind::Kind;

pub struct Latency;

impl Kind for Latency {
    fn noun(&self) -> &'static str {
        "latency"
    }

    fn unit(&self) -> &'static str {
        " s"
    }
}
