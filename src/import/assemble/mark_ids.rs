//! Gives each distinct share of full marks one id.

use super::Map;
use crate::model::{MarkId, Marks};

#[derive(Clone)]
pub struct MarkIds {
    pub marks: Marks,
    by_bits: Map<u64, MarkId>,
}

impl Default for MarkIds {
    fn default() -> Self {
        let known = [(0.0_f64.to_bits(), Marks::FAIL), (1.0_f64.to_bits(), Marks::PASS)];
        Self { marks: Marks::default(), by_bits: known.into_iter().collect() }
    }
}

impl MarkIds {
    pub fn id(&mut self, share: f64) -> MarkId {
        // A sum of rewards may fall a rounding error short of 1.
        let share = if share >= 1.0 - 1e-6 { 1.0 } else { share + 0.0 };
        *self.by_bits.entry(share.to_bits()).or_insert_with(|| self.marks.push(share))
    }
}
