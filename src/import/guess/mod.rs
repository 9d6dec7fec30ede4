//! Table → reading. Independent `rules` give evidence; the `resolver` ranks the readings, and asks where it is not sure.

mod apply;
mod choice;
pub mod dated;
mod decimal;
mod derive;
mod draft;
mod evidence;
mod fmea;
mod follow;
mod given;
mod long_metrics;
mod names;
mod others;
mod polarity;
mod question;
mod rating_rows;
mod reshape;
mod resolver;
mod rules;
mod sample;
mod subject;
mod survey;
pub mod verdicts;

pub use choice::{Choice, Named, NoVerdict, RowOfCounts, Sense, Side, Step};
pub use draft::{Draft, Input};
pub use evidence::Reason;
pub use fmea::heads_risks;
pub use given::{Answers, Given};
pub use names::*;
pub use others::{input_columns, inputs_repeat, names_agreed_label, names_no_rater, other_humans, other_outcomes};
pub use polarity::human_true_is_failure;
pub use question::{Headline, Question, Seen, Totals};
pub use resolver::{Resolved, Resolver, signature};
pub use rules::RULES;
pub use sample::{guess, worth_keeping};
pub use survey::{is_counts, is_graded};
