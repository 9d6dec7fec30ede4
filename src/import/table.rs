//! One file's rows, by column.

use super::column::Column;
use super::groups::{DENSE, RowGroups};
use super::receipt::{Ledger, LeftOut};
use crate::model::{Codes, LineNumbers, PlaceUnit};

#[derive(Clone, Debug, Default)]
pub struct Table {
    pub columns: Vec<Column>,
    pub rows: usize,
    pub lines: LineNumbers,
    pub unit: PlaceUnit,
    /// Rows that never became part of the table: titles, empty rows, totals.
    pub left_out: Ledger,
}

impl Table {
    pub fn names(&self) -> Vec<String> {
        self.columns.iter().map(|column| column.name.clone()).collect()
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| column.name == name)
    }

    /// How many rows share each combination of these columns' values, in no order.
    pub(super) fn group_sizes(&self, columns: &[usize]) -> Vec<u32> {
        let columns: Vec<&Column> = columns.iter().map(|&column| &self.columns[column]).collect();
        let occurring = |sizes: &[u32]| sizes.iter().copied().filter(|&rows| rows > 0).collect();
        if let Some(column) = columns.iter().find(|column| columns.len() == 1 || column.distinct() == self.rows) {
            return occurring(column.counts());
        }
        let possible =
            columns.iter().try_fold(1_u32, |so_far, column| so_far.checked_mul(column.values().count() as u32));
        if let Some(possible) = possible.filter(|&possible| possible as usize / DENSE <= self.rows) {
            let mut numbers = vec![0; self.rows];
            columns
                .iter()
                .for_each(|column| column.codes().append_digits(0, column.values().count() as u32, &mut numbers));
            return occurring(&Codes::Words(numbers).histogram(possible as usize));
        }
        let groups = RowGroups::by(self.rows, columns);
        Codes::Words(groups.by_row).histogram(groups.count)
    }

    /// How many combinations of these columns' values occur.
    pub fn groups(&self, columns: &[usize]) -> usize {
        self.group_sizes(columns).len()
    }

    /// Moves rows out of the table and into the receipt.
    pub(crate) fn leave_out(&mut self, rows: &[usize], reason: LeftOut) {
        if rows.is_empty() {
            return;
        }
        let mut is_kept = vec![true; self.rows];
        rows.iter().for_each(|&row| is_kept[row] = false);
        let kept: Vec<u32> = (0..self.rows as u32).filter(|&row| is_kept[row as usize]).collect();
        self.keep_only(&kept, reason);
    }

    /// Moves all other rows into the receipt. `kept` is sorted, and names a row once.
    pub(super) fn keep_only(&mut self, kept: &[u32], reason: LeftOut) {
        if kept.len() == self.rows {
            return;
        }
        let places = self.left_out.entry(reason);
        let mut ahead = kept.iter().peekable();
        for row in (0..self.rows as u32).filter(|row| ahead.next_if_eq(&row).is_none()) {
            places.add(|| self.lines.get(row as usize));
        }
        self.take_rows(kept);
    }

    /// Keeps these rows, each as often as it is named.
    pub(super) fn take_rows(&mut self, kept: &[u32]) {
        self.columns.iter_mut().for_each(|column| column.take_rows(kept));
        let mut lines = LineNumbers::default();
        kept.iter().enumerate().for_each(|(new, &old)| lines.push(new as u32, self.lines.get(old as usize)));
        self.lines = lines;
        self.rows = kept.len();
    }

    /// Whether a table from a saved project can be indexed safely.
    pub fn is_sound(&self) -> bool {
        let sound = |column: &Column| {
            column.codes().len() == if column.dropped { 0 } else { self.rows }
                && column.codes().iter().all(|code| (code as usize) < column.values().count())
        };
        self.columns.iter().all(sound) && (self.rows == 0 || self.columns.iter().any(|column| !column.dropped))
    }
}

#[test]
fn group_sizes_agree_with_grouping_the_texts() {
    use std::collections::HashMap;
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..300 {
        let rows = random.usize(1..60);
        let mut column = |_| {
            let values = *random.choice(&[1, 2, 5, 30, 1 << 30]).unwrap();
            let texts: Vec<String> = (0..rows).map(|_| random.usize(..values).to_string().replace('0', "")).collect();
            Column::of_texts("", rows, &|row| texts[row].clone())
        };
        let table = Table { columns: (0..3).map(&mut column).collect(), rows, ..Table::default() };
        let chosen: Vec<usize> = (0..random.usize(..=3)).collect();
        let mut by_texts: HashMap<Vec<&str>, u32> = HashMap::new();
        for row in 0..rows {
            *by_texts.entry(chosen.iter().map(|&column| table.columns[column].text(row)).collect()).or_default() += 1;
        }
        let [mut expected, mut found] = [by_texts.into_values().collect(), table.group_sizes(&chosen)];
        expected.sort_unstable();
        found.sort_unstable();
        assert_eq!(found, expected);
    }
}
