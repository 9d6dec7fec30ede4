//! What each choice does to a reading.

use super::choice::{Choice, Named, RowOfCounts, Sense, Side};
use super::draft::Draft;
use super::given::MEASURES;
use super::{derive, polarity, rating_rows, reshape};
use crate::import::values::{Value, is_run_state};
use crate::import::{Column, LeftOut, Limit, Meaning, Note, Table, counts};
use crate::model::{Role, limits};
use std::rc::Rc;

impl Draft<'_> {
    pub fn apply(&mut self, choice: &Choice) {
        let table = self.table.clone();
        match choice {
            Choice::AsItIs | Choice::Wait | Choice::Files(_) | Choice::DayFirst(_) | Choice::SameMetric(_) => {}
            Choice::Sheet(index, name) => {
                self.replace(self.input.sheets[*index].1.clone());
                self.sheet = Some(name.clone());
            }
            Choice::Sheets(role) => {
                self.replace(Rc::new(reshape::stacked(self.input.sheets)));
                self.mapping.roles[self.table.columns.len() - 1] = Some(*role);
                self.notes.push(Note::EverySheet(self.input.sheets.len()));
            }
            Choice::Roles(roles) => self.mapping.roles.clone_from(roles),
            Choice::Turned((names, _)) => self.replace(Rc::new(reshape::turned(&table, *names))),
            Choice::Confusion(classes) => {
                self.replace(Rc::new(reshape::agreements(&table, classes)));
                self.notes.push(Note::Confusion);
            }
            Choice::Only(column, value) => {
                self.with_all_metrics = Some((table, column.0));
                self.keep_only(column, value);
                self.metric = Some(value.clone());
            }
            Choice::LeaveOut { rows, .. } => self.rewrite(|table| table.leave_out(rows, LeftOut::Totals)),
            Choice::Role(role, columns) => self.give(*role, columns),
            Choice::Task(columns) => {
                self.mapping.clear(Role::Task);
                self.give(Role::Task, columns);
            }
            Choice::Raters(columns) => {
                self.mapping.clear(Role::HumanLabel);
                self.give(Role::HumanLabel, columns);
            }
            Choice::RatedBy((column, _)) => rating_rows::widen(self, *column),
            Choice::Direction { lower_is_better } => self.mapping.true_is_failure = *lower_is_better,
            Choice::SuccessIsFailure => self.invert_run_states(),
            Choice::Words(words) => {
                self.mapping.words.extend(words.iter().map(|(word, meaning)| (word.to_lowercase(), *meaning)))
            }
            Choice::PassMark { scale, share } => (self.mapping.scale, self.threshold) = (*scale, Some(*share)),
            Choice::Mean(scale) => (self.mapping.scale, self.threshold) = (*scale, None),
            Choice::Frequencies((counts, _))
                if reshape::sum(&table.columns[*counts]) > limits::EXPANDED_ROWS as u64 =>
            {
                self.over = Some(Limit::ExpandedRows);
                self.mapping.clear(Role::Outcome);
            }
            Choice::Frequencies((counts, name)) => {
                self.rewrite(|table| reshape::expand(table, *counts));
                self.notes.push(Note::Frequencies(name.clone()));
                self.settled.push(name.clone());
                let index = |&column: &usize| {
                    table.columns[column].distinct() == table.rows && self.surveys[column].is_numeric()
                };
                for column in self.mapping.columns(Role::Task).into_iter().filter(index).collect::<Vec<_>>() {
                    self.mapping.roles[column] = None;
                }
            }
            Choice::Means(column, sense) => self.take_sense(column, sense),
            Choice::Row(row) => self.take_row(*row),
            measure => self.take_measure(measure, &table),
        }
        self.take_given_roles();
    }

    fn give(&mut self, role: Role, columns: &[Named]) {
        columns.iter().for_each(|&(column, _)| self.mapping.roles[column] = Some(role));
    }

    fn rewrite<T>(&mut self, change: impl FnOnce(&mut Table) -> T) -> T {
        let changed = change(Rc::make_mut(&mut self.table));
        self.reshape(|_| {});
        changed
    }

    fn keep_only(&mut self, (column, name): &Named, value: &str) {
        self.rewrite(|table| reshape::keep_only(table, *column, value));
        self.notes.push(Note::OnlyRows { column: name.clone(), value: value.into() });
        self.settled.push(name.clone());
    }

    /// Takes a column of “pass” and “fail” as the outcome, in place of whatever was measured.
    fn measure_by(&mut self, verdicts: Column) {
        for column in MEASURES.into_iter().flat_map(|role| self.mapping.columns(role)).collect::<Vec<_>>() {
            self.mapping.roles[column] = None;
            self.settled.push(self.name(column).into());
        }
        (self.mapping.scale, self.mapping.true_is_failure, self.threshold) = (None, false, None);
        self.add(verdicts, Some(Role::Outcome));
    }

    fn take_measure(&mut self, choice: &Choice, table: &Table) {
        let (held, rows) = (|(column, _): &Named| &table.columns[*column], table.rows);
        self.settled.extend(choice.columns().into_iter().map(|(_, name)| name.clone()));
        match choice {
            Choice::Outcome(column) => self.give(Role::Outcome, std::slice::from_ref(column)),
            Choice::Columns(columns, side) => self.take_columns(columns, *side),
            Choice::Equal { key, answers } => {
                for answer in answers {
                    let name = format!("{} = {}", answer.1, key.1);
                    self.add(derive::equal(&name, held(answer), held(key), rows), Some(Role::Outcome));
                }
            }
            Choice::Threshold { score, threshold, lower_is_better } => {
                self.measure_by(derive::at_threshold(held(score), held(threshold), *lower_is_better, rows))
            }
            Choice::Marked { pass, fail } => self.measure_by(derive::marked(held(pass), held(fail), rows)),
            Choice::OutOf { score, full } => {
                let shares = derive::out_of(held(score), held(full), rows);
                self.notes.push(Note::ShareOfFullMarks(shares.name.clone()));
                self.add(shares, Some(Role::Outcome));
                self.metric = Some(score.1.clone());
            }
            Choice::Listed((lists, name)) => {
                if !self.has(Role::Task) {
                    self.add(Column::of_texts(table.unit.noun(), rows, &|row| (row + 1).to_string()), Some(Role::Task));
                }
                let [items, places] = self.rewrite(|table| reshape::unlist(table, *lists));
                self.add(items, Some(Role::Outcome));
                self.add(places, None);
                self.metric = Some(name.clone());
            }
            Choice::Counts(roles) => {
                roles.iter().for_each(|((column, _), role)| self.mapping.roles[*column] = Some(*role))
            }
            Choice::FailureRate { rate, trials } => {
                self.mapping.roles[trials.0] = Some(Role::Trials);
                self.add(derive::complement(held(rate), rows), Some(Role::Rate));
            }
            Choice::Scores(columns, names) => {
                self.give(Role::Score, columns);
                names.iter().for_each(|((column, _), role)| self.mapping.roles[*column] = Some(*role));
            }
            Choice::Nothing(holds) => {
                self.mapping.clear(Role::Outcome);
                self.no_verdict = Some(*holds);
            }
            _ => {}
        }
    }

    fn take_columns(&mut self, columns: &[Named], side: Side) {
        match side {
            Side::Systems | Side::Repeats => {
                self.give(Role::Outcome, columns);
                self.mapping.columns_are_repeats = side == Side::Repeats;
            }
            Side::Checks => {
                let checks: Vec<_> =
                    columns.iter().map(|(column, name)| (*column, polarity::true_is_failure(name))).collect();
                self.measure_by(derive::all_of(&self.table, &checks, &self.mapping));
            }
            Side::Tasks => {
                let tasks: Vec<usize> = columns.iter().map(|&(column, _)| column).collect();
                let [names, outcomes] = self.rewrite(|table| reshape::unfold(table, &tasks));
                self.add(names, Some(Role::Task));
                self.add(outcomes, Some(Role::Outcome));
                self.notes.push(Note::TasksInColumns(tasks.len()));
            }
        }
    }

    fn invert_run_states(&mut self) {
        let (table, columns) = (self.table.clone(), self.mapping.columns(Role::Outcome));
        for (text, _) in columns.into_iter().flat_map(|column| table.columns[column].filled()) {
            if let (Value::Verdict(worked), true) = (Value::of(text), is_run_state(text)) {
                self.mapping.words.entry(text.to_lowercase()).or_insert(if worked {
                    Meaning::Fail
                } else {
                    Meaning::Pass
                });
            }
        }
    }

    fn take_sense(&mut self, named: &Named, sense: &Sense) {
        let (column, trial) =
            (named.0, [self.context(), self.mapping.columns(Role::Task), self.mapping.columns(Role::Trial)].concat());
        self.settled.push(named.1.clone());
        let role = match sense {
            Sense::System => Role::System,
            Sense::Condition => Role::Condition,
            Sense::Section => Role::Benchmark,
            Sense::Task => Role::Task,
            Sense::Run => Role::Run,
            // A time for each row is no trial number, and the numbers beside it start again each day.
            Sense::Repeats if self.surveys[column].distinct > limits::SYSTEMS => {
                return self.mapping.clear(Role::Trial);
            }
            // Rows with one trial number would count once, so the column numbers trials only if it tells them all apart.
            Sense::Repeats
                if self.has(Role::Trial) || self.table.groups(&[&trial[..], &[column]].concat()) == self.table.rows =>
            {
                Role::Trial
            }
            Sense::Repeats | Sense::Pooled => return,
            Sense::Only(value) => return self.keep_only(named, value),
            Sense::Steps => {
                let Some(outcome) = self.mapping.column(Role::Outcome) else { return };
                let (table, mapping, threshold) = (self.table.clone(), self.mapping.clone(), self.threshold);
                let steps = &table.columns[outcome];
                let marks = derive::marks(steps, &mapping, mapping.true_is_failure);
                let worst = self.rewrite(|table| reshape::join_steps(table, &trial, outcome, &marks));
                self.measure_by(worst);
                // The worst step's cell stands for the trial, so it is read as any step's is.
                self.mapping.scale = mapping.scale;
                self.mapping.true_is_failure = mapping.true_is_failure;
                self.threshold = threshold;
                return;
            }
        };
        self.mapping.roles[column] = Some(role);
    }

    fn take_row(&mut self, row: RowOfCounts) {
        match row {
            RowOfCounts::Trials => self.mapping.fractions_are_counts = self.has(Role::Outcome),
            RowOfCounts::Tasks => {
                self.mapping.fractions_are_counts = self.has(Role::Outcome);
                self.mapping
                    .columns(Role::Task)
                    .into_iter()
                    .for_each(|column| self.mapping.roles[column] = Some(Role::Benchmark));
            }
            RowOfCounts::Checks if self.has(Role::Outcome) => self.mapping.fractions_are_counts = false,
            RowOfCounts::Checks => {
                let reader = counts::Reader::new(&self.table, &self.mapping);
                self.measure_by(derive::all_counted(&self.table, |row| reader.row(row).ok().flatten()));
            }
        }
    }
}
