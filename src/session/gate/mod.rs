//! What `passband check` asks of the results. Every verdict is one that the page's analysis gives.

mod baseline;
mod error;
mod flags;
mod outputs;
mod prepare;
mod request;
mod standard;

pub use error::GateError;
pub use prepare::{Gate, open};
pub use request::Request;
pub use standard::{criteria_file, standard_of};
