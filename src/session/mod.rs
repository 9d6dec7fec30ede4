//! A user's work, and every rule for changing it. Nothing here touches a browser.
//!
//! There are two halves, since the dataset stays in the worker. `Session` holds the settings, Undo, the list of
//! reviews and the state of saving; `Versions` holds the data. They talk in `messages`.

mod answers;
mod copies;
mod corrections;

pub mod edit;
pub mod examples;
pub mod excerpts;
mod failure;
mod first_screen;
mod undo_label;

pub mod gate;
mod joining;
mod landing;
mod merge;
pub mod messages;
mod metric_options;
mod metric_question;
mod new_run;

pub mod number;
mod one_shot;
mod options;
mod page;
mod pass_rules;
mod prompts;
mod question;
mod refusal;
mod risk_sheets;
mod saving;
mod status;
pub mod store;
mod summary;
mod too_much;
mod versions;
mod words;
mod workspace;

pub use failure::Failure;
pub use first_screen::first_screen;
pub use joining::{Join, Loading};
pub use landing::{Landing, View};
pub use merge::Preview;
pub use one_shot::{analyze, count_queries, open, run, to_json};
pub use options::Options;
pub use page::{Action, Effect, EffectAnswer, GivenFile, ReviewAction, Session};
pub use question::{ReplaceChoice, ReplaceQuestion, Topic};
pub use refusal::Refusal;
pub use status::{Copied, News, Storage, Toast};
pub use summary::{ColumnSummary, SourceSummary, Summary, ValueSummary};
pub use undo_label::{Addition, Removal, UndoLabel, UndoSubject};
pub use versions::Versions;
pub use words::review_name;
pub use workspace::{Update, Workspace};
