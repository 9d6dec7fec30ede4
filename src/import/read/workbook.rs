//! Excel workbooks (.xlsx). The sheet that holds the most usable rows is read, unless the user names another.

use super::archive::Member;
use super::grid::{Grid, HEAD_ROWS, Row};
use super::{Parsed, Wishes, clean};
use crate::data::{Kind, Notice, Role, limits};
use crate::import::input::{Bytes, Cursor};
use crate::import::{ImportError, Pace, roles};
use crate::text::{list, quoted};
use calamine::{DataRef, Reader, Xlsx, XlsxError};
use std::io::BufReader;
use std::rc::Rc;

type Workbook = Xlsx<BufReader<Cursor>>;

fn broken(error: XlsxError) -> ImportError {
    ImportError::new(
        format!("the workbook cannot be read ({error})"),
        "Open it in a spreadsheet program, and save it as .xlsx or CSV.",
    )
}

pub async fn read(
    bytes: &Rc<dyn Bytes>,
    members: &[Member],
    wishes: &Wishes,
    pace: &dyn Pace,
) -> Result<Parsed, ImportError> {
    if members.iter().map(|member| member.size).sum::<u64>() > limits::WHOLE_BYTES as u64 {
        return Err(ImportError::too_large(
            "the unpacked workbook",
            limits::WHOLE_BYTES as u64,
            "Save the sheet as CSV.",
        ));
    }
    // The sizes above are only what the archive claims; unpacking each part holds it to them.
    for member in members.iter().filter(|member| member.path.ends_with(".xml") || member.path.ends_with(".rels")) {
        std::io::copy(&mut member.open(bytes)?, &mut std::io::sink())
            .map_err(|error| ImportError::from(error).at(&member.path))?;
    }
    let mut workbook: Workbook = Xlsx::new(BufReader::new(Cursor::new(bytes))).map_err(broken)?;
    let sheets = workbook.sheet_names();
    if let Some(wanted) = wishes.sheet.as_ref().filter(|wanted| !sheets.contains(wanted)) {
        return Err(ImportError::new(
            format!("there is no sheet {}", quoted(wanted)),
            format!("Choose from {}.", list(&sheets)),
        ));
    }
    let (mut best, mut usable): (Option<(u64, Parsed)>, Vec<&String>) = (None, Vec::new());
    for sheet in sheets.iter().filter(|&sheet| wishes.sheet.as_ref().is_none_or(|wanted| wanted == sheet)) {
        pace.check().await?;
        let rows = rows(&mut workbook, sheet).map_err(|error| error.at(format!("sheet {}", quoted(sheet))))?;
        let mut grid = Grid::new(&rows[..rows.len().min(HEAD_ROWS)], "row", wishes)?;
        rows.iter().try_for_each(|row| grid.push(row.line, &row.cells))?;
        let parsed = Parsed { sheet: Some(sheet.clone()), ..grid.finish("Excel workbook", None) };
        let worth = worth(&parsed);
        usable.extend((worth > u64::from(u32::MAX)).then_some(sheet));
        if best.as_ref().is_none_or(|(top, _)| worth > *top) {
            best = Some((worth, parsed));
        }
    }
    let (_, mut parsed) = best.ok_or_else(|| ImportError::new("the workbook has no sheet", "Check the export."))?;
    if let (Some(sheet), true) = (&parsed.sheet, usable.len() > 1) {
        let message = format!(
            "Several sheets hold data ({}); only {} was read. Choose another on the Data view.",
            list(&usable),
            quoted(sheet)
        );
        parsed.notes.push(Notice::warning(message));
    }
    Ok(Parsed { sheets, ..parsed })
}

/// Sheets with results beat sheets without; then more rows beat fewer.
fn worth(parsed: &Parsed) -> u64 {
    let mapping = roles::guess(&parsed.table, None, "");
    let lead = [Role::Outcome, Role::Trials, Role::Passes, Role::Score, Role::HumanLabel, Role::Mode]
        .iter()
        .find_map(|&role| mapping.column(role));
    match lead.filter(|_| mapping.kind() != Kind::Unknown) {
        Some(column) => parsed.table.columns[column].filled().map(|(_, rows)| u64::from(rows) << 32).sum(),
        None => parsed.table.rows as u64,
    }
}

fn rows(workbook: &mut Workbook, sheet: &str) -> Result<Vec<Row>, ImportError> {
    let mut reader = match workbook.worksheet_cells_reader(sheet) {
        Err(XlsxError::NotAWorksheet(_)) => return Ok(Vec::new()),
        reader => reader.map_err(broken)?,
    };
    let (mut rows, mut width): (Vec<Row>, usize) = (Vec::new(), 0);
    while let Some(cell) = reader.next_cell().map_err(broken)? {
        let text = match cell.get_value() {
            DataRef::Empty => continue,
            DataRef::Int(number) => number.to_string(),
            DataRef::Float(number) => number.to_string(),
            DataRef::Bool(truth) => truth.to_string(),
            DataRef::SharedString(text) => clean::tidy(text),
            DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => clean::tidy(text),
            // Excel turns a typed 7/8 into a date; that must not pass for a score.
            DataRef::DateTime(date) => format!("date {}", date.as_f64()),
            DataRef::Error(error) => error.to_string(),
        };
        let (line, column) = (cell.get_position().0.saturating_add(1), cell.get_position().1 as usize);
        width = width.max(column.saturating_add(1));
        if width > limits::COLUMNS {
            return Err(Grid::too_wide());
        }
        if rows.len().saturating_mul(width) > limits::SHEET_CELLS {
            return Err(ImportError::too_many(limits::SHEET_CELLS, "cells", "Save the sheet as CSV."));
        }
        if rows.last().is_none_or(|row| row.line != line) {
            rows.push(Row { line, cells: Vec::new() });
        }
        if let Some(row) = rows.last_mut() {
            row.cells.resize(row.cells.len().max(column + 1), String::new());
            row.cells[column] = text;
        }
    }
    rows.iter_mut().take(HEAD_ROWS).for_each(|row| row.cells.resize(width, String::new()));
    Ok(rows)
}
