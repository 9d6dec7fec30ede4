//! What a name suggests, with no table at hand. Every stage of import may ask.

mod names;
pub mod polarity;
mod raters;
pub mod risks;

pub use names::*;
pub use raters::*;
