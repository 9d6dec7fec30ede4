//! The saved format: a project file, the browser's copy, and a share link all hold the same JSON.
//! `docs/project-format.md` describes it. A later version must open every earlier one.

pub mod criteria_file;
mod error;
mod file;
mod format_1;
mod format_2;
mod format_3;
mod from_1;
mod from_2;
pub mod link;
pub mod percentage;
mod reading;
mod saved;
mod settings;
mod sources;

pub use crate::import::combine::Data;
pub use error::{Flaw, ProjectError};
pub use file::{MOST_BYTES, Project, VERSION, assemble, recognises};
