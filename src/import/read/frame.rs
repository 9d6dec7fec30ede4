//! A program's own table. Each distinct value is cleaned once, as a file's cell would be.

use super::builder::{BATCH, Builder};
use super::filling::Dictionary;
use super::parsed::Parsed;
use super::request::ReadRequest;
use super::{clean, names};
use crate::import::frame::{Frame, FrameCells};
use crate::import::{Checkpoint, ImportError, Limit};
use crate::model::{PlaceUnit, limits};

/// Rows between two pauses.
const PAUSE_EVERY: usize = 256 * BATCH;

fn dictionary(frame: &Frame, cells: &FrameCells) -> Dictionary {
    let mut dictionary = Dictionary::default();
    if let FrameCells::Coded { values, .. } = cells {
        values.iter().for_each(|place| dictionary.push(&frame.bytes[place.clone()]));
    }
    dictionary
}

fn push_numbers(builder: &mut Builder, column: usize, numbers: &[[u8; 8]]) {
    for number in numbers.iter().copied().map(f64::from_le_bytes) {
        if number.is_nan() { builder.push(column, b"") } else { builder.push_number(column, number) }
    }
}

pub async fn read(frame: &Frame, request: ReadRequest<'_>, checkpoint: &dyn Checkpoint) -> Result<Parsed, ImportError> {
    if frame.columns.len() > limits::COLUMNS {
        return Err(Limit::Columns.into());
    }
    let names = names::distinct(frame.columns.iter().map(|(name, _)| clean::tidy(name)).collect(), &[]);
    let mut builder = Builder::new(PlaceUnit::Line, request);
    builder.expect(&names);
    for name in names {
        builder.add_column(name);
    }
    builder.rows_in_all = frame.rows;
    let mut dictionaries: Vec<Dictionary> = frame.columns.iter().map(|(_, cells)| dictionary(frame, cells)).collect();
    while builder.rows < frame.rows {
        if builder.rows.is_multiple_of(PAUSE_EVERY) {
            checkpoint.check().await?;
        }
        let (first, rows) = (builder.rows, builder.room().min(frame.rows - builder.rows));
        for (column, (_, cells)) in frame.columns.iter().enumerate() {
            match cells {
                FrameCells::Numbers(all) => push_numbers(&mut builder, column, &frame.by_row(all)[first..][..rows]),
                FrameCells::Coded { codes, .. } => {
                    let codes = frame.by_row(codes)[first..][..rows].iter().copied();
                    let mut places: Vec<u32> = codes.map(u32::from_le_bytes).collect();
                    builder.push_coded(column, &mut places, &mut dictionaries[column]);
                }
            }
        }
        // The lines that the rows would have under a header, so that a frame and its file give the same words.
        builder.end_rows(rows, first as u32 + 2)?;
    }
    Ok(Parsed { table: builder.finish(), format: "Data frame".into(), ..Parsed::default() })
}
