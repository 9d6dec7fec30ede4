//! “Why?”: one picture for each idea, made of the user's own data, with one thing to drag.

mod explanation;
mod in_a_row;
mod interval;
mod judge;
mod of;
mod risk_rank;
mod spread;

pub use explanation::Why;
pub use of::{IDEAS, explain};
