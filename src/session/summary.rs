//! What the page knows of the loaded data, which itself stays in the worker.

use super::Workspace;
use crate::analysis::AnsweredMarks;
use crate::import::recipe::Reshape;
use crate::import::{Mapping, Measured, Receipt, Source, TableKind};
use crate::import::{assemble, values::Value};
use crate::model::{MetricKind, Role};
use crate::report::questions::AskedQuestion;
use crate::report::{Notice, export};
use crate::text::{percent, shorten};
use serde::{Deserialize, Serialize};

const PREVIEW_ROWS: usize = 6;
const PREVIEW_COLUMNS: usize = 120;
const VALUES_SHOWN: usize = 12;
const FACET_VALUES: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ColumnSummary {
    pub index: usize,
    pub name: String,
    pub dropped: bool,
    pub preview: Vec<String>,
}

/// One distinct outcome or label, and how it is read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ValueSummary {
    pub text: String,
    pub rows: u32,
    pub reading: String,
    /// A word, which the user may give another meaning.
    pub is_word: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SourceSummary {
    pub title: String,
    pub name: String,
    pub size: u64,
    pub format: String,
    pub tool: Option<String>,
    pub sheets: Vec<String>,
    pub sheet: Option<String>,
    pub partial: bool,
    pub kind: TableKind,
    pub mapping: Mapping,
    pub unit: crate::model::PlaceUnit,
    pub columns: Vec<ColumnSummary>,
    pub values: Vec<ValueSummary>,
    /// Some values are true or false, or numbers, whose direction can be flipped.
    pub has_direction: bool,
    pub has_numbers: bool,
    pub receipt: Receipt,
    pub totals: Vec<String>,
    /// Where the format lets the user choose it; 0 for none.
    pub header_line: Option<u32>,
    pub system_name: Option<String>,
    pub separator: Option<char>,
    /// The JSON lists that could hold the rows, and the one that the user chose.
    pub lists: Vec<String>,
    pub records: Option<String>,
    /// The names of the columns before any reshape.
    pub unshaped: Vec<String>,
    pub reshapes: Vec<Reshape>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub sources: Vec<SourceSummary>,
    pub files_are_repeats: bool,
    pub systems: Vec<String>,
    /// What trials can be grouped by: key and values.
    pub facets: Vec<(String, Vec<String>)>,
    pub labels: usize,
    pub has_latency: bool,
    pub has_cost: bool,
    /// Those about the last load as a whole, then those about the data.
    pub notices: Vec<Notice>,
    notices_about_load: usize,
    /// While there is one, no result is shown.
    pub questions: Vec<AskedQuestion>,
    pub measured: Vec<Measured>,
    pub answered_marks: AnsweredMarks,
    /// The highest number in the id of a task that a test plan asked for.
    pub last_planned: u64,
}

impl Summary {
    /// The notices that qualify a review.
    pub fn notices_about_data(&self) -> &[Notice] {
        &self.notices[self.notices_about_load..]
    }

    pub fn facet(&self, key: &str) -> &[String] {
        self.facets.iter().find(|(known, _)| known == key).map_or(&[], |(_, values)| values)
    }
}

fn values(source: &Source) -> Vec<(ValueSummary, Value)> {
    let mapping = &source.mapping;
    let mut found: Vec<(ValueSummary, Value)> = Vec::new();
    for column in [Role::Outcome, Role::HumanLabel].into_iter().flat_map(|role| mapping.columns(role)).take(50) {
        let flipped = if mapping.roles[column] == Some(Role::Outcome) {
            mapping.true_is_failure
        } else {
            mapping.human_true_is_failure
        };
        for (text, rows) in source.table.columns[column].filled().take(200) {
            let value = Value::under(text, mapping);
            let reading = match (value, value.mark(mapping.scale, flipped)) {
                (Value::NoTrial, _) => "no trial".into(),
                (Value::Fraction(..), _) if mapping.fractions_are_counts => "passes of trials".into(),
                (_, None) => "unscored".into(),
                (_, Some(0.0)) => "fail".into(),
                (_, Some(share)) if share >= 1.0 - 1e-6 => "pass".into(),
                (_, Some(share)) => format!("{} of full marks", percent(share)),
            };
            let is_word = !matches!(Value::of(text), Value::Number(_) | Value::Share(_) | Value::Fraction(..));
            match found.iter().position(|(known, _)| known.text == text && known.reading == reading) {
                Some(known) => found[known].0.rows += rows,
                None if found.len() < 400 => {
                    found.push((ValueSummary { text: text.into(), rows, reading, is_word }, value))
                }
                None => {}
            }
        }
    }
    found.sort_by_key(|(summary, value)| (*value != Value::Unknown, std::cmp::Reverse(summary.rows)));
    found
}

fn source(workspace: &Workspace, index: usize) -> SourceSummary {
    let source = &workspace.data.sources[index];
    let (table, values) = (&source.table, values(source));
    let mut shown: Vec<usize> = (0..table.columns.len()).collect();
    // The columns with a role come first, and hold still while the user steps through one column's roles.
    let order = source.before_role.as_deref().map_or(&source.mapping, |(_, before)| &before.mapping);
    shown.sort_by_key(|&column| order.roles.get(column).is_none_or(Option::is_none));
    let column = |&index: &usize| {
        let held = &table.columns[index];
        ColumnSummary {
            index,
            name: held.name.clone(),
            dropped: held.dropped,
            preview: (0..table.rows.min(PREVIEW_ROWS)).map(|row| shorten(&held.cell(row), 48)).collect(),
        }
    };
    SourceSummary {
        title: workspace.dataset.files.raw[index].title.clone(),
        name: source.name.clone(),
        size: source.size,
        format: source.format.clone(),
        tool: source.tool.clone(),
        sheets: source.sheets.clone(),
        sheet: source.sheet.clone(),
        partial: source.is_partial(),
        kind: source.mapping.kind(),
        mapping: source.mapping.clone(),
        unit: table.unit,
        columns: shown.iter().take(PREVIEW_COLUMNS).map(column).collect(),
        has_direction: values
            .iter()
            .any(|(_, value)| matches!(value, Value::Truth(_) | Value::Number(_) | Value::Share(_))),
        has_numbers: values
            .iter()
            .any(|(_, value)| matches!(value, Value::Number(number) if *number != 0.0 && *number != 1.0)),
        values: values.into_iter().map(|(summary, _)| summary).take(VALUES_SHOWN).collect(),
        header_line: source.as_read.as_ref().and_then(|as_read| as_read.header_line),
        system_name: source.given.system.clone(),
        separator: source.as_read.as_ref().and_then(|as_read| as_read.separator),
        lists: source.as_read.as_ref().map(|as_read| as_read.lists.clone()).unwrap_or_default(),
        records: source.read_options().records,
        unshaped: source.unshaped().names().into_iter().take(PREVIEW_COLUMNS).collect(),
        reshapes: source
            .shaping
            .iter()
            .flat_map(|recipe| &recipe.reshape)
            .filter(|step| !step.tidies())
            .cloned()
            .collect(),
        receipt: workspace.dataset.receipts[index].clone(),
        totals: assemble::compare_totals(source).iter().map(crate::report::remarks::total).collect(),
    }
}

impl Workspace {
    pub fn summary(&self) -> Summary {
        let data = &self.dataset;
        let facets = data
            .facets
            .iter()
            .filter(|facet| !facet.is_text && !facet.is_idle && (2..=FACET_VALUES).contains(&facet.values.count()));
        Summary {
            sources: (0..self.data.sources.len()).map(|index| source(self, index)).collect(),
            files_are_repeats: self.data.files_are_repeats,
            systems: data.systems.iter().map(|system| system.name.clone()).collect(),
            facets: facets
                .map(|facet| (facet.key.clone(), facet.values.iter().skip(1).map(String::from).collect()))
                .collect(),
            labels: data.metrics[data.lead].ratings.cases().len(),
            has_latency: data.metric_of(MetricKind::Latency).is_some(),
            has_cost: data.metric_of(MetricKind::Cost).is_some(),
            notices: self.notices(),
            questions: self.questions(),
            measured: self.measured(),
            answered_marks: self.answered_marks(),
            last_planned: super::corrections::last_planned(&self.data.sources),
            notices_about_load: self.remarks.len(),
        }
    }
}

impl Summary {
    /// The files as a report lists them. `digests` has one for each source.
    pub fn report_inputs(&self, digests: Vec<Option<String>>) -> Vec<export::CitedFile> {
        let file = |(source, sha256): (&SourceSummary, _)| export::CitedFile {
            name: source.title.clone(),
            size: source.size,
            rows_used: source.receipt.used(),
            sha256,
        };
        self.sources.iter().zip(digests).map(file).collect()
    }
}
