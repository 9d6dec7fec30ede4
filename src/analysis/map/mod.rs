//! Which rules hold under which circumstances, and what is untested?

mod fill;
mod findings;
mod spec;
pub mod templates;

pub(super) use fill::of_all;
pub use findings::{Cell, Doubt, Map, Status};
pub use spec::{Axis, Line, MOST_LINES, MapKind, MapSpec, Note};
