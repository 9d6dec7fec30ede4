//! Each trial's expected and predicted class, where its outcome is that they agree.

use super::part::SourcePart;
use crate::import::Column;
use crate::import::classes::{self, agreement_name, is_label};
use crate::import::values::comparable;
use crate::model::{Classes, Codes, Dataset, Facet, Interner, Marks, Role};
use crate::text::parse;

/// A part's key, and each answer with the name of its outcome.
struct Compared<'a> {
    first_row: usize,
    key: &'a Column,
    answers: Vec<(&'a Column, String)>,
}

fn compared<'a>(part: &SourcePart<'a>) -> Option<Compared<'a>> {
    let (table, mapping) = (&part.source.table, &part.source.mapping);
    let key = &table.columns[mapping.column(Role::Expected)?];
    let answer = |column: usize| {
        let answer = &table.columns[column];
        let outcome = agreement_name(&answer.name, &key.name);
        let is_outcome = mapping.roles[table.position(&outcome)?] == Some(Role::Outcome);
        (is_outcome && !answer.dropped).then_some((answer, outcome))
    };
    let answers: Vec<_> = mapping.columns(Role::Predicted).into_iter().map(answer).collect::<Option<_>>()?;
    let are_few = (1..=4 * Classes::MOST).contains(&key.distinct());
    (are_few && !answers.is_empty()).then_some(Compared { first_row: part.first_row.index(), key, answers })
}

/// The names so far with those of these columns, unless that makes too many, or one is no label.
fn with_names<'a>(known: &[String], columns: impl Iterator<Item = &'a Column>) -> Option<Vec<String>> {
    let mut names = known.to_vec();
    for (text, _) in columns.flat_map(Column::filled).filter(|(text, _)| *text != Classes::NONE) {
        if names.iter().all(|name| comparable(name) != comparable(text)) {
            names.push(text.into());
        }
        if names.len() > Classes::MOST || !is_label(text) {
            return None;
        }
    }
    Some(names)
}

/// By the column's codes.
fn classes_in(column: &Column, names: &[String]) -> Vec<Option<u8>> {
    let names: Vec<String> = names.iter().map(|name| comparable(name)).collect();
    let class = |text: String| names.iter().position(|name| *name == text).map(|place| place as u8);
    column.values().iter().map(comparable).map(class).collect()
}

fn read_trials(classes: &mut Classes, data: &Dataset, part: &Compared) {
    let expected = classes_in(part.key, &classes.names);
    for (answer, outcome) in &part.answers {
        let predicted = classes_in(answer, &classes.names);
        let scores: Vec<f64> = answer.values().iter().map(|text| parse::number(text).unwrap_or(f64::NAN)).collect();
        for system in &data.systems {
            for trial in system.repeats.iter().flat_map(|repeats| repeats.trials()) {
                let row = data.trials.rows[trial].index().wrapping_sub(part.first_row);
                // Several answers on a row are several systems, or repeats, named after their outcomes.
                let is_its_answer = || {
                    part.answers.len() == 1
                        || system.name.rsplit(" | ").next() == Some(outcome)
                        || data.attempts[data.trials.attempts[trial]].name == *outcome
                };
                if row >= answer.codes().len() || !is_its_answer() {
                    continue;
                }
                let (wanted, said) = (expected[part.key.codes().get(row) as usize], answer.codes().get(row) as usize);
                // The user may have said that two spellings are one class.
                let is_right = data.metrics[data.lead].by_trial[trial] == Marks::PASS;
                classes.by_trial[trial] = [wanted, if is_right { wanted } else { predicted[said] }];
                if let Some(score) = classes.scores.get_mut(trial) {
                    *score = scores[said];
                }
            }
        }
    }
}

/// So that a class can be a weak slice, and a group that breaks.
fn facet(classes: &Classes, parts: &[Compared]) -> Facet {
    let (mut values, mut by_row) = (Interner::default(), Codes::default());
    for part in parts {
        (by_row.len()..part.first_row).for_each(|_| by_row.push(0));
        let code = |class: Option<u8>| class.map_or(0, |_| values.intern(classes.name(class)));
        let codes: Vec<u32> = classes_in(part.key, &classes.names).into_iter().map(code).collect();
        part.key.codes().iter().for_each(|own| by_row.push(codes[own as usize]));
    }
    Facet {
        key: classes.column.clone(),
        column: classes.column.clone(),
        values: values.names,
        by_row,
        ..Facet::default()
    }
}

fn find(data: &Dataset, parts: &[Compared]) -> Option<Classes> {
    // Where few tasks share a key, the keys are answers and no classes.
    let is_shared = |names: &Vec<String>| names.len() >= 2 && 2 * names.len() <= data.tasks.len();
    let expected = with_names(&[], parts.iter().map(|part| part.key)).filter(is_shared)?;
    let answers = || parts.iter().flat_map(|part| part.answers.iter().map(move |(answer, _)| (*answer, part.key)));
    let scored = answers().filter(|(answer, key)| classes::scored(answer, key).is_some()).count();
    if scored > 0 && (scored < answers().count() || expected.len() > 2) {
        return None;
    }
    let with_predicted = if scored == 0 { with_names(&expected, answers().map(|(answer, _)| answer)) } else { None };
    let is_letter =
        |name: &String| matches!(name.trim_matches(['(', ')', '.']).as_bytes(), [b'A'..=b'J' | b'a'..=b'j']);
    let trials = data.trials.rows.len();
    let mut classes = Classes {
        are_options: expected.iter().all(is_letter),
        names: with_predicted.unwrap_or(expected),
        column: parts[0].key.name.clone(),
        by_trial: vec![[None; 2]; trials].into(),
        scores: vec![f64::NAN; if scored > 0 { trials } else { 0 }].into(),
        flagged: 0,
        threshold: 0.0,
    };
    parts.iter().for_each(|part| read_trials(&mut classes, data, part));
    let size = |class: u8| classes.by_trial.iter().filter(|[expected, _]| *expected == Some(class)).count() as u64;
    classes.flagged = classes::flagged([0, 1].map(|class| (classes.name(Some(class)), size(class)))) as u8;
    classes.threshold = Classes::usual_threshold(classes.scores.iter().copied());
    Some(classes)
}

/// The trials must be in their final order, and have their marks.
pub fn add(data: &mut Dataset, parts: &[SourcePart]) {
    let Some(parts) = parts.iter().map(compared).collect::<Option<Vec<_>>>() else { return };
    let Some(classes) = find(data, &parts) else { return };
    if !classes.are_options && data.facet(&classes.column).is_none() {
        data.facets.push(facet(&classes, &parts));
    }
    data.classes = Some(classes);
}
