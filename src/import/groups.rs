//! Rows that agree in some columns, numbered in order of their first appearance.

use super::column::Column;
use foldhash::fast::FixedState;
use std::collections::HashMap;

/// With up to so many possible combinations for each row, a place for each is quicker than hashing.
pub(super) const DENSE: usize = 3;

#[derive(Clone)]
pub(super) struct RowGroups {
    pub by_row: Vec<u32>,
    pub count: usize,
}

impl RowGroups {
    /// All the rows together.
    pub fn one(rows: usize) -> Self {
        Self { by_row: vec![0; rows], count: rows.min(1) }
    }

    pub fn by<'a>(rows: usize, columns: impl IntoIterator<Item = &'a Column>) -> Self {
        let split = |groups: Self, column: &Column| groups.split(column.codes().iter(), column.values().count());
        columns.into_iter().fold(Self::one(rows), split)
    }

    /// Parts the rows that differ in `codes`, which are below `distinct`. A dropped column has none, and is blank.
    pub fn split(mut self, codes: impl Iterator<Item = u32>, distinct: usize) -> Self {
        let codes = codes.chain(std::iter::repeat(0));
        let mut count = 0;
        let mut number = |known: &mut Option<u32>| {
            *known.get_or_insert_with(|| {
                count += 1;
                count - 1
            })
        };
        let possible = self.count.saturating_mul(distinct);
        if possible / DENSE <= self.by_row.len() {
            let mut known = vec![None; possible];
            for (group, code) in self.by_row.iter_mut().zip(codes) {
                *group = number(&mut known[*group as usize * distinct + code as usize]);
            }
        } else {
            let mut known = HashMap::<_, _, FixedState>::default();
            for (group, code) in self.by_row.iter_mut().zip(codes) {
                *group = number(known.entry((*group, code)).or_default());
            }
        }
        Self { count: count as usize, ..self }
    }

    /// Parts each group so that no code repeats in it. A code's second row goes with the others' second rows.
    pub fn matched_in_order(self, codes: impl Iterator<Item = u32>, distinct: usize) -> Self {
        let Self { mut by_row, count } = self.clone().split(codes, distinct);
        let mut seen = vec![0; count];
        for own in &mut by_row {
            let earlier = seen[*own as usize];
            seen[*own as usize] += 1;
            *own = earlier;
        }
        let most = seen.into_iter().max().unwrap_or(0);
        self.split(by_row.into_iter(), most as usize)
    }

    /// Each group's first row.
    pub fn first_rows(&self) -> Vec<u32> {
        let mut first = Vec::with_capacity(self.count);
        for (row, &group) in (0..).zip(&self.by_row) {
            if group as usize == first.len() {
                first.push(row);
            }
        }
        first
    }
}

#[test]
fn a_second_rating_goes_with_the_second_trial() {
    let tasks = RowGroups::one(6).split([7, 7, 7, 2, 7, 2].into_iter(), 100);
    assert_eq!(tasks.by_row, [0, 0, 0, 1, 0, 1]);
    let trials = tasks.matched_in_order([0, 0, 1, 1, 1, 0].into_iter(), 2);
    assert_eq!(trials.by_row, [0, 1, 0, 2, 1, 2]);
    assert_eq!(trials.first_rows(), [0, 1, 3]);
}
