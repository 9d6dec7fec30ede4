//! Sources and their mappings to one dataset, with a receipt for every row. Reads no file, so a changed role costs
//! one pass over small integers.

mod absent;
mod advice;
mod amounts;
mod assembled;
mod assembly;
mod bare_scores;
mod classes;
mod column_advice;
mod facets;
mod group;
mod headline;
mod keys;
mod label_match;
mod labels;
mod mark_ids;
mod marks;
mod metric_names;
mod metrics;
mod overlap;
mod part;
mod pending;
pub(crate) mod replaced;
mod risks;
mod rows;
mod run_order;
mod runs;
mod sorting;
mod spelling_advice;
mod spellings;
mod successors;
mod superseded;
mod titles;
mod totals;
mod trials;

pub use assembled::{Assembled, dataset};
pub use facets::is_grouping;
pub use headline::{RivalReadings, headline};

pub use risks::risks;
pub use spellings::merged as merged_spellings;
pub use titles::{shared_name, titles};
pub use totals::compare_totals;
pub use trials::names_no_system;

type Map<K, V> = std::collections::HashMap<K, V, foldhash::fast::FixedState>;
