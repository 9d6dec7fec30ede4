//! How a file is read, in full and by its columns' names.
//! Users write these names, and projects save them, so they stay.

use super::meaning::Meaning;
use super::metric_reading::MetricReading;
use crate::model::{Role, Scale};
use crate::text::{parse, quoted};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

/// The columns that import adds for a file's name and for a system that the user names.
pub(crate) const FILE_COLUMN: &str = "file name";
pub(super) const SYSTEM_COLUMN: &str = "system name";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Recipe {
    pub separator: Option<char>,
    pub sheet: Option<String>,
    /// The dotted path of the JSON list that holds the rows; `.` for the outermost.
    pub records: Option<String>,
    /// The header's line; 0 for none.
    pub header: Option<u32>,
    /// In order. `columns` may name the columns that these add.
    pub reshape: Vec<Reshape>,
    pub columns: BTreeMap<Role, Columns>,
    pub decimal: BTreeMap<String, DecimalMark>,
    pub outcome_name: Option<String>,
    pub true_is_failure: bool,
    pub scale: Option<Scale>,
    pub values: BTreeMap<String, Meaning>,
    pub metrics: BTreeMap<String, MetricReading>,
    pub human_true_is_failure: bool,
    pub columns_are_repeats: bool,
    pub row_is_one_task: bool,
    pub fractions_are_counts: bool,
    pub fill_down: bool,
    pub exact_names: bool,
    pub loose_tasks: bool,
    pub labels_only: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a column's name, or a list of them")]
pub enum Columns {
    One(String),
    Several(Vec<String>),
}

impl Columns {
    pub fn of(mut names: Vec<String>) -> Self {
        if names.len() == 1 { Self::One(names.remove(0)) } else { Self::Several(names) }
    }

    pub fn names(&self) -> &[String] {
        match self {
            Self::One(name) => std::slice::from_ref(name),
            Self::Several(names) => names,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DecimalMark {
    Point,
    Comma,
}

/// A rewriting of the table, after which the usual roles fit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Reshape {
    /// One sheet under the other.
    StackSheets,
    /// This column's values are the real headers.
    Turn(String),
    /// This column holds the true classes, and each class has a column of counts.
    Confusion(String),
    /// `column` names each row's metric. A blank `lead` is the first.
    MetricsInRows {
        column: String,
        lead: String,
    },
    Only {
        column: String,
        value: String,
    },
    /// The rows that have these cells are totals or headings.
    LeaveOut(Vec<BTreeMap<String, String>>),
    /// Each row occurred as often as this column says.
    Frequencies(String),
    /// Each row is one rater's verdict.
    RatedBy {
        rater: String,
        label: String,
    },
    Systems(Vec<String>),
    Repeats(Vec<String>),
    Tasks(Vec<String>),
    AllOf(Vec<String>),
    /// Each cell lists several outcomes.
    Lists(String),
    /// The rows that agree in `by` are one trial, which passes if all do.
    Steps {
        outcome: String,
        by: Vec<String>,
    },
    /// A row of counts is one trial, which passes if nothing failed.
    AllCounted(Vec<(String, Role)>),
    FailureRate(String),
    Equal {
        expected: String,
        predicted: Vec<String>,
    },
    Threshold {
        score: String,
        threshold: String,
        lower_is_better: bool,
    },
    OutOf {
        score: String,
        full: String,
    },
    Marked {
        pass: String,
        fail: String,
    },
    Passes(PassWhen),
    /// The same for a further metric.
    AlsoPasses(PassWhen),
}

impl Reshape {
    /// The columns whose cells it needs.
    pub fn columns(&self) -> Vec<&String> {
        use Reshape::*;
        match self {
            StackSheets | LeaveOut(_) => Vec::new(),
            Turn(column) | Confusion(column) | Frequencies(column) | Lists(column) | FailureRate(column) => {
                vec![column]
            }
            MetricsInRows { column, .. } | Only { column, .. } => vec![column],
            Systems(columns) | Repeats(columns) | Tasks(columns) | AllOf(columns) => columns.iter().collect(),
            Steps { outcome: first, by: rest } | Equal { expected: first, predicted: rest } => {
                [first].into_iter().chain(rest).collect()
            }
            AllCounted(counts) => counts.iter().map(|(column, _)| column).collect(),
            RatedBy { rater, label } => vec![rater, label],
            Threshold { score, threshold: other, .. } | OutOf { score, full: other } => vec![score, other],
            Marked { pass, fail } => vec![pass, fail],
            Passes(rule) | AlsoPasses(rule) => vec![&rule.column],
        }
    }

    /// Whether it only chooses or gathers rows, whatever is measured.
    pub(crate) fn tidies(&self) -> bool {
        matches!(self, Self::StackSheets | Self::LeaveOut(_) | Self::Only { .. } | Self::RatedBy { .. })
    }

    /// Whether it says what the outcome is.
    pub fn measures(&self) -> bool {
        use Reshape::*;
        !self.tidies()
            && !matches!(self, Turn(_) | Confusion(_) | MetricsInRows { .. } | Frequencies(_) | AlsoPasses(_))
    }
}

/// `score>=0.8`, `wer<=0.1` or `grade=A,B`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct PassWhen {
    pub column: String,
    pub test: RowTest,
}

#[derive(Clone, Debug, PartialEq)]
pub enum RowTest {
    AtLeast(f64),
    AtMost(f64),
    OneOf(Vec<String>),
}

fn looks_like_bound(text: &str) -> bool {
    text.trim().strip_prefix(['<', '>']).and_then(parse::number_or_share).is_some()
}

impl FromStr for PassWhen {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let read = || {
            let (column, value) = text.rsplit_once('=')?;
            let (column, test) = match (column.strip_suffix('>'), column.strip_suffix('<')) {
                (Some(column), _) => (column, RowTest::AtLeast(parse::number_or_share(value)?)),
                (_, Some(column)) => (column, RowTest::AtMost(parse::number_or_share(value)?)),
                _ => (
                    column.trim_end_matches('='),
                    RowTest::OneOf(value.split(',').map(|word| word.trim().into()).collect()),
                ),
            };
            // `a<==1`, `a!=1` and `a=>1` are slips, and no words that pass. `a==>1` does name a word.
            let is_turned = looks_like_bound(value) && !text.ends_with(&format!("=={value}"));
            let column = column.trim();
            let is_whole = !column.is_empty() && !column.ends_with(['!', '<', '>', '=']) && !is_turned;
            is_whole.then(|| Self { column: column.into(), test })
        };
        read().ok_or_else(|| format!("{} is no pass rule; write NAME>=0.8, NAME<=0.1 or NAME=word,word", quoted(text)))
    }
}

impl TryFrom<String> for PassWhen {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<PassWhen> for String {
    fn from(rule: PassWhen) -> Self {
        rule.to_string()
    }
}

impl fmt::Display for PassWhen {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.test {
            RowTest::AtLeast(mark) => write!(out, "{}>={mark}", self.column),
            RowTest::AtMost(mark) => write!(out, "{}<={mark}", self.column),
            RowTest::OneOf(words) => {
                let words = words.join(",");
                let sign = if looks_like_bound(&words) { "==" } else { "=" };
                write!(out, "{}{sign}{words}", self.column)
            }
        }
    }
}

impl Recipe {
    /// Every column that it names, with whether a file must have it. JSON has no error field until a trial breaks.
    pub fn named(&self) -> impl Iterator<Item = (&String, bool)> {
        use Role::*;
        let is_optional = |role: Role| {
            role.is_unread() || matches!(role, Error | FailureCategory | Cached | Tokens | Facet | TaskType)
        };
        let with_roles = self
            .columns
            .iter()
            .flat_map(move |(&role, columns)| columns.names().iter().map(move |name| (name, !is_optional(role))));
        self.reshape.iter().flat_map(Reshape::columns).map(|name| (name, true)).chain(with_roles)
    }

    /// Without whatever has its default.
    pub fn to_json(&self) -> serde_json::Value {
        use serde_json::{Value, json};
        fn prune(object: &mut Value) {
            let is_usual = |value: &Value| [json!(null), json!(false), json!([]), json!({})].contains(value);
            object.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, value| !is_usual(value)));
        }
        let mut recipe = json!(self);
        recipe["metrics"].as_object_mut().into_iter().flat_map(|metrics| metrics.values_mut()).for_each(prune);
        prune(&mut recipe["metrics"]);
        prune(&mut recipe);
        recipe
    }
}
