//! How a further metric's column is read.

use super::meaning::Meaning;
use crate::model::Scale;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MetricReading {
    pub true_is_failure: bool,
    pub scale: Option<Scale>,
    #[serde(rename = "values")]
    pub words: BTreeMap<String, Meaning>,
}
