//! Loaded files to and from their saved form.

use super::error::Flaw;
use super::saved::{Saved, enums, structs};
use super::{format_1 as one, format_3 as three, reading};
use crate::import::assemble::replaced::Replaced;
use crate::import::guess::Given;
use crate::import::{Column, FileNote, Lacks, Ledger, LeftOut, Places, Problem, Source, Stated, Table, Total};
use crate::model::PlaceUnit;
use crate::model::{Interner, LineNumbers, limits};
use crate::report::Severity;
use crate::report::notes;
use std::rc::Rc;

/// Import adds a few columns of its own to a table.
const MOST_COLUMNS: usize = limits::COLUMNS + 8;

enums! {
    one::Total => Total { Passes, Rate }
}

structs! {
    one::Stated => Stated { field, total, value, column }
    one::Places => Places { count, first }
    three::Replaced => Replaced { task, facets, trials }
    three::Rerun => crate::model::Rerun { file, system, trials }
    three::RerunTrial => crate::model::RerunTrial { task, conditions, metric, value }
}

/// Notes, damage and reasons are saved in words, so that their kinds are free to change.
impl Saved<FileNote> for three::Note {
    fn save(live: &FileNote) -> Self {
        let notice = notes::notice(live);
        Self {
            level: if notice.level == Severity::Info { one::Level::Info } else { one::Level::Warning },
            message: notice.message,
            is_partial: live.lacks() == Lacks::Unknown,
        }
    }

    fn open(self) -> Result<FileNote, Flaw> {
        Ok(FileNote::Recorded {
            is_warning: self.level != one::Level::Info,
            message: self.message,
            is_partial: self.is_partial,
        })
    }
}

impl Saved<Given> for three::Given {
    fn save(live: &Given) -> Self {
        Self {
            roles: live.roles.iter().map(|(role, names)| (Saved::save(role), names.clone())).collect(),
            unused: live.unused.iter().cloned().collect(),
            true_is_failure: live.true_is_failure,
            scale: Saved::save(&live.scale),
            words: Saved::save(&live.words),
        }
    }

    fn open(self) -> Result<Given, Flaw> {
        let roles = self.roles.into_iter().map(|(role, names)| Ok((role.open()?, names)));
        Ok(Given {
            roles: roles.collect::<Result<_, Flaw>>()?,
            unused: self.unused.into_iter().collect(),
            true_is_failure: self.true_is_failure,
            scale: self.scale.open()?,
            words: self.words.open()?,
            ..Given::default()
        })
    }
}

impl Saved<Column> for one::Column {
    fn save(live: &Column) -> Self {
        let values = live.values().iter().map(String::from).collect();
        Self { name: live.name.clone(), values, codes: live.codes().iter().collect(), dropped: live.dropped }
    }

    fn open(self) -> Result<Column, Flaw> {
        let mut values = Interner::default();
        let is_distinct = self.values.iter().zip(0..).all(|(text, code)| values.intern(text) == code);
        match (is_distinct, self.dropped) {
            (false, _) => Err(Flaw::Table(self.name)),
            (true, true) => Ok(Column::dropped(self.name)),
            (true, false) => Ok(Column::new(self.name, values.names, self.codes.into_iter().collect())),
        }
    }
}

impl Saved<Table> for one::Table {
    fn save(live: &Table) -> Self {
        Self {
            columns: Saved::save(&live.columns),
            rows: live.rows,
            lines: live.lines.breaks().to_vec(),
            unit: live.unit.noun().into(),
            left_out: live
                .left_out
                .0
                .iter()
                .map(|(reason, places)| (notes::left_out(reason).into(), Saved::save(places)))
                .collect(),
        }
    }

    fn open(self) -> Result<Table, Flaw> {
        let left_out =
            self.left_out.into_iter().map(|(reason, places)| Ok((LeftOut::Recorded(reason), places.open()?)));
        Ok(Table {
            columns: self.columns.open()?,
            rows: self.rows,
            lines: LineNumbers::from_breaks(self.lines),
            unit: [PlaceUnit::Row, PlaceUnit::Record]
                .into_iter()
                .find(|unit| unit.noun() == self.unit)
                .unwrap_or(PlaceUnit::Line),
            left_out: Ledger(left_out.collect::<Result<_, Flaw>>()?),
        })
    }
}

impl Saved<Source> for three::Source {
    fn save(live: &Source) -> Self {
        let Source {
            name,
            folder,
            size,
            sha256,
            format,
            tool,
            sheets,
            sheet,
            damage,
            notes,
            stated,
            mapping,
            table,
            question,
            is_unsettled,
            shares_outcome,
            ..
        } = live.clone();
        let stated_trials = live.expected_rows();
        let reading = reading::save(&mapping, &table);
        let (notes, stated, table) = (Saved::save(&notes), Saved::save(&stated), Saved::save(&*table));
        let damage = damage.map(|damage| damage.to_string());
        Self {
            name,
            folder,
            size,
            sha256,
            format,
            tool,
            sheets,
            sheet,
            damage,
            notes,
            stated,
            stated_trials,
            reading,
            table,
            shaping: live.shaping.as_ref().map(|recipe| recipe.to_json()),
            given: Saved::save(&live.given),
            is_unsettled: is_unsettled || question.is_some(),
            shares_outcome,
            answered_marks: Default::default(),
        }
    }

    fn open(self) -> Result<Source, Flaw> {
        let Self {
            name,
            folder,
            size,
            sha256,
            format,
            tool,
            sheets,
            sheet,
            damage,
            notes,
            stated,
            stated_trials,
            reading,
            table,
            is_unsettled,
            shares_outcome,
            answered_marks,
            shaping,
            given,
        } = self;
        let shaping = shaping.map(serde_json::from_value).transpose().map_err(|_| Flaw::Table(name.clone()))?;
        let table: Table = table.open()?;
        if !table.is_sound() || table.columns.len() > MOST_COLUMNS {
            return Err(Flaw::Table(name));
        }
        let mapping = reading::open(reading, &table).ok_or_else(|| Flaw::Table(name.clone()))?;
        let (notes, stated, table) = (notes.open()?, stated.open()?, Rc::new(table));
        let damage = damage.map(|words| Problem::Recorded(words).into());
        Ok(Source {
            name,
            folder,
            size,
            sha256,
            format,
            tool,
            sheets,
            sheet,
            damage,
            notes,
            stated,
            stated_trials,
            mapping,
            table,
            is_unsettled,
            shares_outcome,
            answered_marks,
            shaping,
            given: given.open()?,
            ..Source::default()
        })
    }
}
