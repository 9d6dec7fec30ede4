//! What it would take to settle a "not enough evidence".

use crate::stats::plan::{threshold, tolerance};
use crate::stats::{Basis, Estimate, Verdict};
use crate::text::{count, counted};
use serde::{Deserialize, Serialize};

const POWER: f64 = 0.8;
/// Past this many tasks the estimate is as good as on the target.
const PRACTICAL: f64 = 100_000.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settle {
    pub rate: f64,
    pub target: f64,
    /// The rate is pass^k.
    pub k: u32,
    pub tasks_now: u64,
    /// Repeated trials have narrowed the interval, while the plan is for one trial a task.
    pub has_repeats: bool,
    /// `None` where the estimate is below the target, or too close to it.
    pub tasks_needed: Option<u64>,
}

impl Settle {
    /// `None` if the verdict is already clear.
    pub fn of(estimate: Estimate, tasks_now: u64, target: f64, basis: Basis) -> Option<Self> {
        let rate = estimate.estimate;
        let needed = || match rate {
            _ if rate <= target => None,
            1.0 => tolerance::displayed(1.0 - target, 0, basis),
            _ if threshold::approximate(rate, target, POWER, basis) > PRACTICAL.max(4.0 * tasks_now as f64) => None,
            _ => threshold::tasks(rate, target, POWER, basis).map(|plan| plan.holds_from),
        };
        (estimate.against(target) == Verdict::NotEnoughEvidence).then(|| Self {
            rate,
            target,
            k: 1,
            tasks_now,
            has_repeats: estimate.lower > basis.rate(rate * tasks_now as f64, tasks_now as f64).lower + 1e-3,
            tasks_needed: needed().map(|tasks| tasks.max(tasks_now + 1)),
        })
    }

    pub fn more(&self) -> Option<u64> {
        self.tasks_needed.map(|needed| needed - self.tasks_now)
    }

    pub fn sentence(&self) -> String {
        match (self.tasks_needed, self.more()) {
            (Some(needed), Some(more)) if self.rate == 1.0 => format!("{} with no failure would settle it ({} more).", counted(needed, "task"), count(more)),
            (Some(needed), Some(more)) if self.has_repeats => format!("If the rate holds, about {} of one trial would settle it ({} more). With repeated trials, as here, fewer may do.", counted(needed, "task"), count(more)),
            (Some(needed), Some(more)) => format!("If the rate holds, about {} would settle it ({} more).", counted(needed, "task"), count(more)),
            _ if self.target >= 1.0 => "No amount of testing can show a rate of 100%; set the target just below it.".into(),
            _ if self.rate < self.target => "The estimate is below the target, so more data is unlikely to show that it is met. Improve the system first.".into(),
            _ => "The estimate is so close to the target that no practical number of tasks would settle it.".into(),
        }
    }
}
