//! Parquet, a row group at a time. Each leaf of the schema is a column, under a dotted name.

mod annotations;
mod coded;
mod column;
mod leaf;
mod pages;
mod runs;
mod value;
mod variant;

use super::builder::Builder;
use super::parsed::Parsed;
use super::request::ReadRequest;
use super::{clean, names};
use crate::import::bytes::{Bytes, Checkpoint};
use crate::import::error::{ImportError, Limit, Place, Problem};
use crate::model::{PlaceUnit, limits};
use coded::CodedCells;
use column::{Cell, Cells};
use leaf::Leaf;
use parquet::errors::ParquetError;
use parquet::file::metadata::{ColumnChunkMetaData, ParquetMetaData, ParquetMetaDataReader, RowGroupMetaData};

/// Opens and closes a file. One whose footer is encrypted has `SEALED` in both places.
const MAGIC: &[u8] = b"PAR1";
const SEALED: &[u8] = b"PARE";
/// Batches of rows between two pauses.
const PAUSE_EVERY: usize = 64;
const FIRST_ROWS: u64 = 20_000;

impl From<ParquetError> for Problem {
    fn from(error: ParquetError) -> Self {
        Self::BrokenParquet(clean::tidy(error.to_string().trim_start_matches("Parquet error: ")))
    }
}

/// A text file may open with the same four letters. In Parquet, binary follows them.
pub fn recognises(head: &[u8]) -> bool {
    let is_binary = |byte: &u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
    (head.starts_with(MAGIC) || head.starts_with(SEALED)) && head.iter().take(64).any(is_binary)
}

pub async fn read(
    bytes: &dyn Bytes,
    request: ReadRequest<'_>,
    checkpoint: &dyn Checkpoint,
) -> Result<Parsed, ImportError> {
    let footer = footer(bytes)?;
    let leaves = leaf::all(footer.file_metadata().schema_descr());
    let rows =
        footer.row_groups().iter().try_fold(0_u64, |sum, group| sum.checked_add(group.num_rows().try_into().ok()?));
    if leaves.is_empty() || rows.is_none() || rows != footer.file_metadata().num_rows().try_into().ok() {
        return Err(broken("its counts of rows and columns do not add up").into());
    } else if rows > Some(limits::ROWS as u64) && !request.read_options.first_rows_only {
        return Err(Limit::Rows.into());
    } else if leaves.len() > limits::COLUMNS {
        return Err(Limit::Columns.into());
    }
    let names = names::distinct(leaves.iter().map(|leaf| clean::tidy(&leaf.name)).collect(), &[]);
    let mut builder = Builder::new(PlaceUnit::Row, request);
    builder.expect(&names);
    names.into_iter().for_each(|name| _ = builder.add_column(name));
    let most = if request.read_options.first_rows_only { FIRST_ROWS } else { u64::MAX };
    let wanted = most.min(rows.unwrap_or(0)) as usize;
    builder.rows_in_all = wanted;
    for group in footer.row_groups() {
        let line = builder.rows as u32 + 1;
        let rows = (group.num_rows() as u64).min((wanted - builder.rows) as u64) as usize;
        if rows == 0 {
            continue;
        }
        if builder.passes_over(line, rows) {
            builder.end_rows(rows, line)?;
        } else {
            read_group(bytes, group, rows, &leaves, &mut builder, checkpoint).await?;
        }
    }
    let mut table = builder.finish();
    annotations::apply(&mut table, footer.file_metadata());
    variant::join(&mut table, &leaves);
    Ok(Parsed { table, format: "Parquet".into(), ..Parsed::default() })
}

fn broken(why: &str) -> Problem {
    Problem::BrokenParquet(why.into())
}

fn part(bytes: &dyn Bytes, start: u64, length: u64) -> Result<Vec<u8>, Problem> {
    if start.checked_add(length).is_none_or(|end| end > bytes.size()) {
        return Err(broken("it points past its own end"));
    } else if length > limits::WHOLE_BYTES as u64 {
        return Err(Limit::RowGroup.into());
    }
    let mut part = vec![0; length as usize];
    bytes.read_at(start, &mut part)?;
    Ok(part)
}

/// A file ends in its footer, the footer's length, and the magic.
fn footer(bytes: &dyn Bytes) -> Result<ParquetMetaData, Problem> {
    let cut = || broken("its end is missing");
    let end = bytes.size().checked_sub(8).ok_or_else(cut)?;
    let length = match part(bytes, end, 8)?.split_first_chunk() {
        Some((length, MAGIC)) => u64::from(u32::from_le_bytes(*length)),
        Some((_, SEALED)) => return Err(broken("it is encrypted")),
        _ => return Err(cut()),
    };
    Ok(ParquetMetaDataReader::decode_metadata(&part(bytes, end.checked_sub(length).ok_or_else(cut)?, length)?)?)
}

/// One column of a row group.
enum Chunk {
    Coded(CodedCells),
    Plain(Cells),
}

impl Chunk {
    fn open(leaf: &Leaf, chunk: &ColumnChunkMetaData, packed: &bytes::Bytes) -> Result<Self, ParquetError> {
        Ok(match CodedCells::open(leaf, chunk, packed)? {
            Some(coded) => Self::Coded(coded),
            None => Self::Plain(Cells::new(leaf.clone(), chunk.column_descr_ptr(), pages::open(chunk, packed)?)),
        })
    }

    fn read(&mut self, rows: usize, builder: &mut Builder, column: usize) -> Result<(), ParquetError> {
        match self {
            Self::Coded(coded) => builder.push_coded(column, &mut coded.read(rows)?, &mut coded.dictionary),
            Self::Plain(cells) => cells.read(rows, &mut |cell| match cell {
                Cell::Text(text) => builder.push(column, text),
                Cell::Number(number) => builder.push_number(column, number),
            })?,
        }
        Ok(())
    }
}

/// The columns that are still kept, each with its place in the table. The others are never unpacked.
fn open_group(
    bytes: &dyn Bytes,
    group: &RowGroupMetaData,
    leaves: &[Leaf],
    builder: &Builder,
) -> Result<Vec<(usize, Chunk)>, ImportError> {
    if group.columns().len() != leaves.len() {
        return Err(broken("a row group lacks a column").into());
    }
    let (mut columns, mut held) = (Vec::new(), 0_u64);
    for (index, (chunk, leaf)) in group.columns().iter().zip(leaves).enumerate().filter(|(at, _)| builder.keeps(*at)) {
        // Some writers give a dictionary offset of 0 for none.
        let start = chunk.dictionary_page_offset().filter(|&offset| offset > 0).unwrap_or(chunk.data_page_offset());
        let (start, length) = (start as u64, chunk.compressed_size() as u64);
        let packed = part(bytes, start, length)?;
        held += length;
        if held > limits::WHOLE_BYTES as u64 {
            return Err(Limit::RowGroup.into());
        }
        let place = Place::Field { unit: PlaceUnit::Row, line: builder.rows as u32 + 1, column: index + 1 };
        columns
            .push((index, Chunk::open(leaf, chunk, &packed.into()).map_err(|error| Problem::from(error).at(place))?));
    }
    Ok(columns)
}

async fn read_group(
    bytes: &dyn Bytes,
    group: &RowGroupMetaData,
    rows: usize,
    leaves: &[Leaf],
    builder: &mut Builder<'_>,
    checkpoint: &dyn Checkpoint,
) -> Result<(), ImportError> {
    let (mut columns, end) = (open_group(bytes, group, leaves, builder)?, builder.rows + rows);
    let mut batches = 0_usize;
    while builder.rows < end {
        if batches.is_multiple_of(PAUSE_EVERY) {
            checkpoint.check().await?;
        }
        batches += 1;
        let (rows, line) = (builder.room().min(end - builder.rows), builder.rows as u32 + 1);
        columns.retain(|(index, _)| builder.keeps(*index));
        for (index, cells) in &mut columns {
            let place = Place::Field { unit: PlaceUnit::Row, line, column: *index + 1 };
            cells.read(rows, builder, *index).map_err(|error| Problem::from(error).at(place))?;
        }
        builder.end_rows(rows, line)?;
    }
    Ok(())
}
