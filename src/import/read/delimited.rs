//! CSV, TSV and a paste from a spreadsheet.

use super::builder::BATCH;
use super::dialect;
use super::grid::CellGrid;
use super::parsed::Parsed;
use super::request::ReadRequest;
use super::scanner::{ScanStep, Scanner};
use super::stray_quotes::{self, Enclosed};
use super::stream::Stream;
use crate::import::bytes::Checkpoint;
use crate::import::error::{ImportError, Limit, Place, Problem};
use crate::model::PlaceUnit;
use crate::model::limits;

pub async fn read(
    mut stream: Stream,
    request: ReadRequest<'_>,
    checkpoint: &dyn Checkpoint,
) -> Result<Parsed, ImportError> {
    let stated = request.read_options.separator.filter(|mark| mark.is_ascii() && !"\"\r\n".contains(*mark));
    let separator = stated.map_or_else(|| dialect::separator(stream.head(), stream.ended), |mark| mark as u8);
    let mut head = dialect::first_rows(stream.head(), separator, stream.ended);
    if dialect::has_row_names(stream.head(), &head, separator) {
        head[0].cells.insert(0, String::new());
    }
    let mut grid = CellGrid::new(&head, PlaceUnit::Line, request)?;
    let mut line = 1;
    loop {
        // After a failed read the last line may be cut anywhere, so it is not taken as a record.
        let mut scanner = Scanner::new(&stream.buffer, separator, stream.ended && stream.failure.is_none());
        let (step, column) = take_records(&mut scanner, &stream.buffer, separator, &mut grid, &mut line)?;
        let consumed = scanner.position;
        let place = |lines: u32| Place::Field { unit: PlaceUnit::Line, line: line + lines, column };
        let trouble = match step {
            ScanStep::TooWide => return Err(Problem::from(Limit::Columns).at(Place::Line(line))),
            ScanStep::Unclosed { lines } => Some(Problem::UnclosedQuote.at(place(lines))),
            _ if stream.ended => stream.failure.take().map(|failure| failure.at(Place::Line(line))),
            _ if stream.buffer.len() - consumed > limits::RECORD_BYTES => Some(Problem::from(Limit::Row).at(place(0))),
            _ => {
                stream.advance(consumed, checkpoint).await?;
                continue;
            }
        };
        let parsed = grid.finish(dialect::name(separator), trouble.map(|trouble| (trouble, line)));
        return Ok(Parsed { separator: Some(separator.into()), ..parsed });
    }
}

/// `cells` are whole rows, each on one line.
fn push_held(grid: &mut CellGrid, text: &[u8], cells: &[(u32, u32)], line: &mut u32) -> Result<(), ImportError> {
    if !cells.is_empty() {
        grid.builder.push_rows(text, cells, *line)?;
        *line = line.saturating_add((cells.len() / grid.builder.width()) as u32);
    }
    Ok(())
}

/// The hot loop. Returns what stopped it, and in which column.
#[inline(never)]
fn take_records(
    scanner: &mut Scanner,
    text: &[u8],
    separator: u8,
    grid: &mut CellGrid,
    line: &mut u32,
) -> Result<(ScanStep, usize), ImportError> {
    let (mut fields, mut scratch) = (Vec::new(), Vec::new());
    let width = grid.builder.width();
    let (mut plain, mut held) = (vec![(0, 0); width * BATCH], 0);
    loop {
        let room = grid.builder.room();
        if width > 0 && grid.is_past_header(*line) {
            held += scanner.plain_records(width, &mut plain[held * width..room * width]);
        }
        if held == room {
            push_held(grid, text, &plain[..std::mem::take(&mut held) * width], line)?;
            continue;
        }
        let start = scanner.position;
        let step = scanner.record(&mut fields);
        // Most records that the short loop leaves can still wait for their batch. In a wide file it leaves nearly all.
        if step == (ScanStep::Record { lines: 1 })
            && grid.is_regular(*line, fields.len(), fields[0].raw(text))
            && fields.iter().all(|field| !field.escaped)
        {
            plain[held * width..].iter_mut().zip(&fields).for_each(|(cell, field)| *cell = (field.start, field.end));
            held += 1;
            continue;
        }
        push_held(grid, text, &plain[..std::mem::take(&mut held) * width], line)?;
        let ScanStep::Record { lines } = step else { return Ok((step, fields.len() + 1)) };
        let enclosed = if lines > 1 && fields.len() == width && grid.is_past_header(*line) {
            stray_quotes::enclosed(&text[start..scanner.position], &fields, text, separator)
        } else {
            Enclosed::Text
        };
        if let Enclosed::Rows(rows) = enclosed {
            grid.stray_quotes.add(|| *line);
            rows.iter().zip(*line..).try_for_each(|(cells, line)| grid.push(line, cells))?;
        } else if let Enclosed::SomeRows = enclosed {
            return Ok((
                ScanStep::Unclosed { lines: 0 },
                fields.iter().position(|field| field.raw(text).contains(&b'\n')).unwrap_or(0) + 1,
            ));
        } else if grid.is_regular(*line, fields.len(), fields[0].raw(text)) {
            for (column, field) in fields.iter().enumerate() {
                if grid.builder.keeps(column) {
                    grid.builder.push(column, field.bytes(text, &mut scratch));
                }
            }
            grid.builder.end_row(*line)?;
        } else {
            let cells: Vec<Vec<u8>> = fields.iter().map(|field| field.bytes(text, &mut scratch).to_vec()).collect();
            grid.push(*line, &cells)?;
        }
        *line = line.saturating_add(lines);
    }
}
