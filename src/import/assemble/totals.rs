//! A tool's own totals beside ours.

use crate::import::remark::{StatedValue, TotalAgreement, TotalCheck};
use crate::import::values::Value;
use crate::import::{Source, Stated, Total};
use crate::model::Role;

/// Each total that the file states about its outcome column.
pub fn compare_totals(source: &Source) -> Vec<TotalCheck> {
    let Some(column) = source.mapping.column(Role::Outcome).map(|column| &source.table.columns[column]) else {
        return Vec::new();
    };
    let (mut passes, mut scored, mut unscored, mut partial, mut marks) = (0.0, 0.0, 0.0, 0.0, 0.0);
    for (text, &rows) in column.values().iter().zip(column.counts()) {
        let (value, rows) = (Value::under(text, &source.mapping), f64::from(rows));
        match value.mark(source.mapping.scale, source.mapping.true_is_failure) {
            Some(share) => {
                scored += rows;
                marks += share * rows;
                passes += if share >= 1.0 - 1e-6 { rows } else { 0.0 };
                partial += if share > 0.0 && share < 1.0 - 1e-6 { rows } else { 0.0 };
            }
            None if value != Value::NoTrial => unscored += rows,
            None => {}
        }
    }
    let trials = scored + unscored;
    let of_rate = |rate: f64| {
        let near = |ours: f64| (ours - rate).abs() < 1e-4;
        // A tool may average each task first, so leaving out errors need not give the pooled rate.
        let without_errors = marks / trials - 1e-4..=(marks + unscored) / trials + 1e-4;
        if near(passes / trials) {
            TotalAgreement::Same
        } else if near(marks / trials) {
            TotalAgreement::Explained { unscored: 0.0, partial }
        } else if near(1.0 - marks / trials) {
            TotalAgreement::Flipped
        } else if unscored > 0.0 && without_errors.contains(&rate) {
            TotalAgreement::Explained { unscored, partial }
        } else {
            TotalAgreement::Unexplained
        }
    };
    let compare = |total: &Stated| {
        let rate = if total.value > 1.0 { total.value / 100.0 } else { total.value };
        let (stated, agreement) = match total.total {
            Total::Passes if total.value == passes => (StatedValue::Passes(total.value), TotalAgreement::Same),
            Total::Passes if total.value == scored - passes => {
                (StatedValue::Passes(total.value), TotalAgreement::Flipped)
            }
            Total::Passes => (StatedValue::Passes(total.value), TotalAgreement::Unexplained),
            Total::Rate => (StatedValue::Rate(rate), of_rate(rate)),
        };
        TotalCheck { field: total.field.clone(), stated, passes, trials, agreement }
    };
    let is_only_verdict = || source.mapping.columns(Role::Outcome).len() == 1 && !source.mapping.has(Role::HumanLabel);
    let is_about_column =
        |stated: &Stated| stated.column == column.name || (stated.column.is_empty() && is_only_verdict());
    source.stated.iter().filter(|stated| is_about_column(stated) && trials > 0.0).map(compare).collect()
}
