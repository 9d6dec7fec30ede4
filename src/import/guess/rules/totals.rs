//! Rows that sum up or head other rows, and are no trials.

use crate::import::guess::choice::Choice;
use crate::import::guess::clue::{Clue, LIKELY, Reason};
use crate::import::guess::draft::Draft;
use crate::import::guess::survey::Survey;
use crate::import::values::Value;
use crate::import::vocabulary::{is_output, names};
use crate::import::{Column, TableKind};
use crate::model::Role;
use crate::text::{folded, is_one_of, mentions, parse};

const TOTALS: &str =
    "total|totals|grand total|subtotal|sub total|overall|gesamt|summe|totale|total general|итого|всего|合计|总计|合計";
const AVERAGES: &str = "mean|average|avg|median|mittelwert|moyenne|promedio|media|среднее|平均";
const PERHAPS: &str =
    "sum|all|summary|count|pass rate|accuracy|passed|failed|std|min|max|micro avg|macro avg|weighted avg";
const MOST_AVERAGES: usize = 20;
const MOST_ROWS_ADDED_UP: usize = 5000;

fn leave_out(draft: &Draft, mut rows: Vec<usize>) -> Choice {
    rows.sort_unstable();
    rows.dedup();
    let label = |&row: &usize| {
        let texts = draft.table.columns.iter().map(|column| column.text(row)).filter(|text| !text.is_empty());
        texts
            .max_by_key(|text| {
                (
                    parse::number(text).is_none(),
                    is_one_of(&folded(text), TOTALS),
                    Value::of(text) == Value::Unknown,
                    *text,
                )
            })
            .unwrap_or("")
            .to_string()
    };
    let mut labels: Vec<String> = rows.iter().map(label).collect();
    labels.sort();
    labels.dedup();
    if rows.is_empty() { Choice::AsItIs } else { Choice::LeaveOut { rows, labels } }
}

/// `sure` rows are left out either way.
fn either(draft: &Draft, sure: Vec<usize>, doubtful: Vec<usize>, reason: Reason) -> Vec<Clue> {
    let all = leave_out(draft, [&sure[..], &doubtful].concat());
    let keeping = (!doubtful.is_empty()).then(|| leave_out(draft, sure).weighs(LIKELY + 1, Reason::Default));
    [all.weighs(LIKELY, reason)].into_iter().chain(keeping).collect()
}

fn number(draft: &Draft, column: usize, row: usize) -> Option<f64> {
    match Value::of(draft.column(column).text(row)) {
        Value::Number(number) | Value::Share(number) => Some(number),
        _ => None,
    }
}

/// Columns of numbers that measure something, and so may be added up.
fn amounts(draft: &Draft) -> Vec<usize> {
    let is_id = |column: usize| {
        names(draft.name(column), Role::Task)
            || names(draft.name(column), Role::Trial)
            || draft.name(column).starts_with("column ")
    };
    draft.free(|column| draft.surveys[column].is_graded() && !is_id(column))
}

/// Whether these rows count what the others do, once or, with subtotals, several times.
fn add_up(draft: &Draft, rows: &[usize]) -> bool {
    let adds_up = |&column: &usize| {
        let sum =
            |rows: &mut dyn Iterator<Item = usize>| rows.filter_map(|row| number(draft, column, row)).sum::<f64>();
        let own = sum(&mut rows.iter().copied());
        let others = sum(&mut (0..draft.table.rows)) - own;
        draft.surveys[column].whole && others > 0.0 && [1.0, 2.0, 3.0].contains(&(own / others))
    };
    !rows.is_empty() && draft.table.rows <= MOST_ROWS_ADDED_UP * 20 && amounts(draft).iter().any(adds_up)
}

/// Whether a row has a figure where the others have verdicts, or a gap where no other has.
fn stands_out(draft: &Draft, row: usize) -> bool {
    let stands_out = |(column, survey): (&Column, &Survey)| match Value::of(column.text(row)) {
        Value::Blank => !column.dropped && column.counts().first() == Some(&1),
        Value::Number(0.0 | 1.0) => survey.verdicts + survey.truths > survey.numbers,
        Value::Number(_) | Value::Share(_) | Value::Fraction(..) => {
            (survey.graded + survey.percentages + survey.fractions) * 2 <= survey.results()
        }
        _ => false,
    };
    draft.table.columns.iter().zip(draft.surveys.iter()).any(stands_out)
}

/// Whether each of a row's figures is the mean of those of the rows that are not `apart`, as far as rounding shows.
fn is_mean(draft: &Draft, row: usize, apart: &[usize]) -> bool {
    let fits = |column: usize| {
        let others = (0..draft.table.rows).filter(|row| apart.binary_search(row).is_err());
        let others: Vec<f64> = others.filter_map(|row| number(draft, column, row)).collect();
        let mean = others.iter().sum::<f64>() / others.len() as f64;
        number(draft, column, row).is_none_or(|own| (own - mean).abs() <= 0.01 * mean.abs().max(0.5))
    };
    apart.len() <= MOST_AVERAGES && amounts(draft).into_iter().all(fits)
}

/// In a column that holds verdicts. “Passed” down the side of a summary is none.
fn has_verdict(draft: &Draft, row: usize) -> bool {
    let is_verdict = |column: &Column| matches!(Value::of(column.text(row)), Value::Verdict(_) | Value::Truth(_));
    draft
        .table
        .columns
        .iter()
        .zip(draft.surveys.iter())
        .any(|(column, survey)| survey.reads_as_results() && is_verdict(column))
}

/// A 0 or a 1 among others may be a trial's outcome, or a mean.
fn may_be_a_trial(draft: &Draft, row: usize) -> bool {
    let is_outcome = |(column, survey): (&Column, &Survey)| {
        survey.is_binary() && survey.numbers > 1 && Value::of(column.text(row)).is_result()
    };
    draft.table.columns.iter().zip(draft.surveys.iter()).any(is_outcome)
}

/// 3 is a word for totals, 2 for averages, 1 may be either or neither, and 0 is any other text.
fn strength(text: &str) -> u8 {
    if text.len() >= 40 || text.ends_with(|letter: char| letter.is_ascii_digit()) {
        return 0;
    }
    let words = folded(text);
    if is_one_of(&words, TOTALS) {
        3
    } else if is_one_of(&words, AVERAGES) {
        2
    } else {
        u8::from(is_one_of(&words, PERHAPS) || mentions(&words, "total|totals|subtotal|overall|average"))
    }
}

pub fn named(draft: &Draft) -> Vec<Clue> {
    let (mut sure, mut doubtful) = (Vec::new(), Vec::new());
    let has_verdicts = draft.surveys.iter().any(Survey::is_binary);
    for column in draft.guessable(|column| !draft.surveys[column].is_binary() && !is_output(draft.name(column))) {
        let held = draft.column(column).without_numbers();
        let strengths: Vec<u8> = held.values().iter().map(strength).collect();
        if strengths.iter().all(|&strength| strength == 0) {
            continue;
        }
        let of = |row: usize| strengths[held.codes().get(row) as usize];
        let rows: Vec<usize> = (0..draft.table.rows).filter(|&row| of(row) > 0).collect();
        if rows.len() == draft.table.rows {
            continue;
        }
        let all_add_up = add_up(draft, &rows);
        for &row in &rows {
            if of(row) < 3 && has_verdict(draft, row) {
                continue;
            }
            if of(row) < 3 && !all_add_up && may_be_a_trial(draft, row) {
                if stands_out(draft, row) {
                    doubtful.push(row);
                }
                continue;
            }
            match of(row) {
                _ if all_add_up
                    || (has_verdicts || of(row) > 1 || draft.table.columns.len() < 4) && stands_out(draft, row) =>
                {
                    sure.push(row)
                }
                2 | 3 if !has_verdicts && rows.len() * 2 <= draft.table.rows => {
                    if of(row) == 3 || is_mean(draft, row, &rows) { sure.push(row) } else { doubtful.push(row) }
                }
                3 if rows.len() <= 1 + draft.table.rows / 10 => doubtful.push(row),
                1 if !has_verdicts && rows.len() * 2 <= draft.table.rows && !amounts(draft).is_empty() => {
                    doubtful.push(row)
                }
                _ => {}
            }
        }
    }
    either(draft, sure, doubtful, Reason::Name)
}

/// Rows that, in every column, are the sum of the two or more rows since the last such row.
fn subtotals(counts: &[&Vec<f64>], rows: usize) -> Vec<usize> {
    let mut found = Vec::new();
    let mut start = 0;
    let mut sums = vec![0.0; counts.len()];
    for row in 0..rows {
        if row >= start + 2
            && counts.iter().zip(&sums).all(|(values, &sum)| values[row] == sum)
            && sums.iter().any(|&sum| sum > 2.0)
        {
            start = row + 1;
            sums.fill(0.0);
            found.push(row);
        } else {
            counts.iter().zip(&mut sums).for_each(|(values, sum)| *sum += values[row]);
        }
    }
    found
}

/// Rows that are the sum of those just above them, or the sum or mean of all the rest.
fn sums_of_others(draft: &Draft, amounts: &[usize]) -> Vec<usize> {
    let rows = draft.table.rows;
    let values: Vec<Vec<f64>> = amounts
        .iter()
        .map(|&column| (0..rows).map(|row| number(draft, column, row).unwrap_or(0.0)).collect())
        .collect();
    let counts: Vec<&Vec<f64>> = values
        .iter()
        .zip(amounts)
        .filter(|&(_, &column)| draft.surveys[column].whole && draft.surveys[column].percentages == 0)
        .map(|(values, _)| values)
        .collect();
    let found = if counts.len() >= 2 { subtotals(&counts, rows) } else { Vec::new() };
    let rest = |values: &Vec<f64>| values.iter().sum::<f64>() - found.iter().map(|&row| values[row]).sum::<f64>();
    let count_sums: Vec<f64> = counts.iter().map(|values| rest(values)).collect();
    let all_sums: Vec<f64> = values.iter().map(rest).collect();
    let is_whole = |&row: &usize| {
        let is_evident = |columns: usize| rows >= 3 && (columns >= 2 || (columns == 1 && stands_out(draft, row)));
        let is_mean = |(values, sum): (&Vec<f64>, &f64)| {
            values[row] != 0.0 && (values[row] * rows as f64 / sum - 1.0).abs() < 0.002
        };
        (is_evident(counts.len()) && counts.iter().zip(&count_sums).all(|(values, sum)| 2.0 * values[row] == *sum))
            || (rows > 3
                && is_evident(values.len().saturating_sub(counts.len()))
                && values.iter().zip(&all_sums).all(is_mean))
    };
    // A trial's latency and cost may happen to be the mean ones.
    let wholes: Vec<usize> = (0..rows).filter(is_whole).filter(|&row| !has_verdict(draft, row)).collect();
    [if wholes.len() == 1 { wholes } else { Vec::new() }, found].concat()
}

/// Totals with no name that is known: by their sum, or by the blank key of an SQL roll-up.
pub fn unnamed(draft: &Draft) -> Vec<Clue> {
    if draft.is_laid_down() || draft.table.rows > MOST_ROWS_ADDED_UP || draft.mapping.kind() == TableKind::Risks {
        return Vec::new();
    }
    let keys = draft.free(|column| draft.surveys[column].is_text());
    let is_blank = |text: &str| Value::is_blank(text) || text.eq_ignore_ascii_case("null");
    let rolled_up: Vec<usize> =
        (0..draft.table.rows).filter(|&row| keys.iter().any(|&key| is_blank(draft.column(key).text(row)))).collect();
    if rolled_up.len() < draft.table.rows && !draft.surveys.iter().any(Survey::is_binary) && add_up(draft, &rolled_up) {
        return either(draft, rolled_up, Vec::new(), Reason::Arithmetic);
    }
    either(draft, Vec::new(), sums_of_others(draft, &amounts(draft)), Reason::Arithmetic)
}

/// Rows with one cell, unlike the cells of full rows in that column.
pub(crate) fn headings(draft: &Draft) -> Vec<Clue> {
    let (table, kept) = (&draft.table, draft.free(|_| true));
    let fullest = kept.iter().copied().max_by_key(|&column| draft.surveys[column].filled);
    let others_have_gaps = |&label: &usize| {
        kept.len() > 1 && kept.iter().all(|&column| column == label || draft.surveys[column].filled < table.rows)
    };
    let Some(label) = fullest
        .filter(|label| others_have_gaps(label) && !draft.is_laid_down() && draft.mapping.kind() != TableKind::Risks)
    else {
        return Vec::new();
    };
    let is_bare =
        |&row: &usize| kept.iter().all(|&column| (column == label) != table.columns[column].text(row).is_empty());
    let (bare, full): (Vec<usize>, Vec<usize>) = (0..table.rows).partition(is_bare);
    let form = |row: usize| {
        let text = table.columns[label].text(row);
        (text.contains(|letter: char| letter.is_ascii_digit()), text.contains(' '), text.ends_with(['?', ':']))
    };
    let forms: Vec<_> = full.iter().take(1000).map(|&row| form(row)).collect();
    let is_wide = kept.iter().filter(|&&column| draft.surveys[column].filled * 2 > table.rows).count() >= 3;
    // Numbered like the others, it is a task with no result.
    let is_odd = |&row: &usize| (is_wide && !form(row).0) || !forms.contains(&form(row));
    let odd: Vec<usize> = bare.into_iter().filter(is_odd).collect();
    let leaving =
        (!odd.is_empty() && odd.len() < full.len()).then(|| leave_out(draft, odd).weighs(LIKELY + 1, Reason::Shape));
    leaving.into_iter().chain([Choice::AsItIs.weighs(LIKELY, Reason::Default)]).collect()
}
