//! How much evidence is needed? One calculator per question, each with a short link that holds its inputs.

mod budget;
mod calculator;
mod catalogue;
mod curve;
mod difference;
mod form;
mod labels;
mod links;
mod operation;
pub mod pilot;
mod precision;
mod stop;
mod threshold;
mod tolerance;

pub use calculator::Calculator;
pub use catalogue::{CALCULATORS, calculator};
pub use form::{Field, FieldKind, INTERVAL, Inputs};
pub use links::{link, of_link, route, to_settle, to_stop, with_basis};
pub use pilot::to_tell_apart;
