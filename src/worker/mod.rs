//! Carries a session's messages between the page and the worker that holds the data.

pub(crate) mod client;
mod files;
mod protocol;
mod read_ahead;
mod serve;
mod side_by_side;
