//! The judge against people, in words and tables.

mod comparison;
mod correction;
mod errs;
mod raters;
mod sample;

pub use comparison::difference;
pub use correction::{answer, confusion, method, notes, picture};
pub use errs::errs;
pub use raters::{agreement, disputes, pairs};
pub use sample::{next_labels, so_far};
