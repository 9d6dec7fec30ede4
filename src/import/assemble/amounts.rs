//! Latency, cost, weight and confidence, as metrics.

use super::metrics::flags;
use super::part::SourcePart;
use crate::import::{Column, vocabulary};
use crate::model::{Dataset, Direction, MarkId, Marks, Metric, MetricKind, Role};
use crate::text::{folded, mentions, parse};

const AMOUNTS: [(Role, MetricKind); 4] = [
    (Role::Latency, MetricKind::Latency),
    (Role::Cost, MetricKind::Cost),
    (Role::Weight, MetricKind::Weight),
    (Role::Confidence, MetricKind::Confidence),
];

/// In seconds where the cell names its unit. A bare number is divided by `per_second`.
fn seconds(text: &str, per_second: f64) -> Option<f64> {
    match (text.strip_suffix("ms"), text.strip_suffix('s')) {
        (Some(number), _) => Some(parse::number(number)? / 1000.0),
        (None, Some(number)) => parse::number(number),
        (None, None) => Some(parse::number(text)? / per_second),
    }
}

/// Appends the mark of each of the column's rows.
fn add_marks(column: &Column, kind: MetricKind, marks: &mut Marks, by_row: &mut Vec<MarkId>) {
    let is_in_ms = kind == MetricKind::Latency && vocabulary::is_in_milliseconds(&column.name);
    let per_unit = if is_in_ms { 1000.0 } else { 1.0 };
    let most = if kind == MetricKind::Confidence { 1.0 } else { f64::INFINITY };
    let amount = |text: &str| match kind {
        MetricKind::Latency => seconds(text, per_unit),
        MetricKind::Cost => parse::number(text.trim_matches(['$', '€', '£', ' '])),
        _ => parse::number_or_share(text),
    };
    let texts = column.without_numbers();
    marks.reserve(texts.values().count() + column.numbers().len());
    let mut mark = |amount: f64| if (0.0..=most).contains(&amount) { marks.push(amount) } else { Marks::UNSCORED };
    let by_code: Vec<MarkId> =
        texts.values().iter().map(|text| amount(text).map_or(Marks::UNSCORED, &mut mark)).collect();
    let first = by_row.len();
    texts.codes().translate(&by_code, by_row);
    for (own, number) in by_row[first..].iter_mut().zip(column.numbers()).filter(|(_, number)| !number.is_nan()) {
        *own = mark(number / per_unit);
    }
}

fn currency(column: &Column) -> &'static str {
    let (words, first) = (folded(&column.name), column.without_numbers().filled().next().map_or("", |(text, _)| text));
    let is_named =
        |(sign, names): &(&str, &str)| first.contains(sign) || column.name.contains(sign) || mentions(&words, names);
    [("$", "usd|dollar*"), ("€", "eur|euro*"), ("£", "gbp")].into_iter().find(is_named).map_or("", |(sign, _)| sign)
}

/// The rows whose amount measures nothing: a cache's latency, and a cost of 0 from a cache or beside spent tokens.
fn unmeasured(kind: MetricKind, parts: &[SourcePart], is_zero: &dyn Fn(usize) -> bool) -> Vec<usize> {
    let is_cached = flags(parts, Role::Cached);
    let cached = (0..is_cached.len()).filter(|&row| is_cached[row]);
    let with_tokens = parts.iter().filter_map(|part| Some((part, part.source.mapping.column(Role::Tokens)?)));
    let unpriced = with_tokens.flat_map(|(part, column)| {
        let (tokens, first) = (&part.source.table.columns[column], part.first_row.index());
        let has_spent = move |row: usize| parse::number(tokens.text(row - first)).is_some_and(|spent| spent > 0.0);
        (first..first + part.source.table.rows).filter(move |&row| is_zero(row) && has_spent(row))
    });
    match kind {
        MetricKind::Latency => cached.collect(),
        MetricKind::Cost => cached.filter(|&row| is_zero(row)).chain(unpriced).collect(),
        _ => Vec::new(),
    }
}

/// The trials must be in their final order. `rows` counts those of every source.
pub fn add(data: &mut Dataset, parts: &[SourcePart], rows: usize) {
    if rows == 0 {
        return;
    }
    for (role, kind) in AMOUNTS {
        let columns: Vec<(&SourcePart, &Column)> = parts
            .iter()
            .filter_map(|part| Some((part, &part.source.table.columns[part.source.mapping.column(role)?])))
            .collect();
        let Some((_, first)) = columns.first() else { continue };
        let (mut marks, mut by_row) = (Marks::default(), Vec::with_capacity(rows));
        for (part, column) in &columns {
            by_row.resize(part.first_row.index(), Marks::UNSCORED);
            add_marks(column, kind, &mut marks, &mut by_row);
        }
        by_row.resize(rows, Marks::UNSCORED);
        for row in unmeasured(kind, parts, &|row| marks.value(by_row[row]) == Some(0.0)) {
            by_row[row] = Marks::UNSCORED;
        }
        data.metrics.push(Metric {
            name: first.name.clone(),
            kind,
            direction: Direction::LowerIsBetter,
            currency: if kind == MetricKind::Cost { currency(first) } else { "" },
            marks,
            by_trial: data.trials.rows.iter().map(|row| by_row[row.index()]).collect(),
            ..Metric::default()
        });
    }
}
