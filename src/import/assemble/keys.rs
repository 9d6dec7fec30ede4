//! The value that a role has on each row, where one or several columns hold it.

use super::{Map, spellings};
use crate::import::Source;
use crate::import::vocabulary;
use crate::model::digest::JOINT;
use crate::model::{Codes, Interner, Names, Role};
use std::borrow::Cow;

pub struct TrialKey<'a> {
    pub values: Cow<'a, Names>,
    pub codes: Cow<'a, Codes>,
}

impl<'a> TrialKey<'a> {
    pub fn of(source: &'a Source, role: Role) -> Option<Self> {
        let key = Self::as_written(source, role)?;
        Some(if spellings::are_merged(&source.mapping, role) { key.merged() } else { key })
    }

    pub(super) fn as_written(source: &'a Source, role: Role) -> Option<Self> {
        let mut columns = source.mapping.columns(role);
        if role == Role::Task {
            // Tasks must match between files whose columns come in another order.
            columns.sort_by_key(|&column| &source.table.columns[column].name);
        } else {
            columns.sort_by_key(|&column| {
                let name = &source.table.columns[column].name;
                (!name.starts_with("provider"), vocabulary::tier(name, role).unwrap_or(usize::MAX), name)
            });
        }
        let names_the_trial = role.joins() || role == Role::Family;
        columns
            .into_iter()
            .map(|column| Self::column(source, column))
            .map(|key| if source.mapping.fill_down && names_the_trial { key.filled_down() } else { key })
            .reduce(|first, second| first.joined(&second, source.table.rows))
    }

    pub fn column(source: &'a Source, column: usize) -> Self {
        let column = &source.table.columns[column];
        Self { values: Cow::Borrowed(column.values()), codes: Cow::Borrowed(column.codes()) }
    }

    pub fn text(&self, row: usize) -> &str {
        self.values.get(self.codes.get(row))
    }

    fn joined(&self, other: &Self, rows: usize) -> Self {
        let (mut values, mut known) = (Interner::default(), Map::default());
        let code = |row: usize| {
            *known.entry((self.codes.get(row), other.codes.get(row))).or_insert_with(|| {
                match (self.text(row), other.text(row)) {
                    (only, "") | ("", only) => values.intern(only),
                    (first, second) => values.intern(&format!("{first}{JOINT}{second}")),
                }
            })
        };
        let codes = (0..rows).map(code).collect();
        Self { values: Cow::Owned(values.names), codes: Cow::Owned(codes) }
    }

    fn merged(self) -> Self {
        Self { codes: spellings::merged(&self.values, &self.codes).map_or(self.codes, Cow::Owned), values: self.values }
    }

    fn filled_down(self) -> Self {
        let carry = |above: &mut u32, code: u32| {
            *above = if code == 0 { *above } else { code };
            Some(*above)
        };
        Self { codes: Cow::Owned(self.codes.iter().scan(0, carry).collect()), values: self.values }
    }
}
