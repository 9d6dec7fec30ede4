//! Where in which file a row came from.

use super::RowId;
use serde::{Deserialize, Serialize};

/// Each row's line in its file, as (row, line) wherever the lines stop being consecutive.
#[derive(Clone, Debug, Default)]
pub struct Lines(Vec<(u32, u32)>);

impl Lines {
    pub fn from_breaks(breaks: Vec<(u32, u32)>) -> Self {
        Self(breaks)
    }

    pub fn breaks(&self) -> &[(u32, u32)] {
        &self.0
    }

    #[inline(always)]
    pub fn push(&mut self, row: u32, line: u32) {
        if self.0.last().is_none_or(|&(from, first)| first.wrapping_add(row - from) != line) {
            self.0.push((row, line));
        }
    }

    pub fn get(&self, row: usize) -> u32 {
        let after = self.0.partition_point(|&(from, _)| from as usize <= row);
        self.0[..after].last().map_or(0, |&(from, first)| first.saturating_add((row as u32).saturating_sub(from)))
    }
}

/// A loaded file, as the dataset knows it.
#[derive(Clone, Debug, Default)]
pub struct File {
    pub first_row: RowId,
    pub title: String,
    pub size: u64,
    pub unit: Unit,
    pub lines: Lines,
    /// Only part of it could be read.
    pub is_partial: bool,
    /// Some of it waits for the user's answer.
    pub has_open_question: bool,
}

/// What a place in a file is called.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Unit {
    #[default]
    Line,
    Row,
    Record,
}

impl Unit {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Line => "line",
            Self::Row => "row",
            Self::Record => "record",
        }
    }
}

impl std::fmt::Display for Unit {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(self.noun())
    }
}
