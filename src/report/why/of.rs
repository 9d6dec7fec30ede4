//! Which picture explains which idea.

use super::explanation::Why;
use super::{in_a_row, interval, judge, risk_rank, spread};
use crate::report::{Context, Idea};

pub const IDEAS: [Idea; 5] = [Idea::Interval, Idea::InARow, Idea::Judge, Idea::Spread, Idea::RiskRank];

/// `dragged` is where the slider has been put. `None` where the data has nothing to make the picture of.
pub fn explain(idea: Idea, context: Context, dragged: Option<f64>) -> Option<Why> {
    match idea {
        Idea::Interval => interval::explain(context, dragged),
        Idea::InARow => in_a_row::explain(context, dragged),
        Idea::Judge => judge::explain(context, dragged),
        Idea::Spread => spread::explain(context, dragged),
        Idea::RiskRank => risk_rank::explain(context, dragged),
    }
}
