//! Does it work every time?

mod answer;
mod curve;
mod framing;
mod method;
mod tables;

pub use answer::{answer, notes, overall, rates, typed};
pub use curve::curve;
pub use framing::{chosen_k, longest_k, weighing};
pub use method::method;
pub use tables::{parts, systems, unscored};
