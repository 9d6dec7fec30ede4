//! Can we launch? One answer, from the criteria, the maps and the checklist.

mod cells;
mod check;
mod checklist;
mod conclusion;
mod criteria;
mod findings;
mod implied;
mod metrics;
mod settings;
mod topic;

pub use check::{CellStanding, Check, Finding, Obstacle, Remark, SpecificationField, Step, Subject};
pub(super) use conclusion::of;
pub use findings::{Item, Narrowed, Review};
pub use implied::{DROP_RULED_OUT, USUAL_MARGIN, USUAL_TARGET, WITHIN_LIMIT, on_attacks_alone as implied_on_attacks};
pub use metrics::target_for;
pub use settings::{Answer, Criterion, Measure, ReviewSettings, Statement, metric_item};
pub use topic::{Area, Asked, Topic};
