//! What several files are to each other: systems, repeats, parts of one test, or dated runs.

mod data;
pub mod dated_files;
pub mod file_stamp;
pub mod files_question;
pub mod next_run;

pub use data::Data;
