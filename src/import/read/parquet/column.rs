//! One column of a row group, as a cell a row. A null is blank, and a list is written as JSON.
//!
//! The crate's own row reader is not used: it panics on types that it does not know and on levels that disagree.

use super::leaf::Leaf;
use super::pages::Checked;
use super::value::{Stored, StoredAs};
use crate::model::limits;
use parquet::column::reader::{ColumnReader, ColumnReaderImpl, get_column_reader};
use parquet::data_type::DataType;
use parquet::errors::{ParquetError, Result};
use parquet::schema::types::ColumnDescPtr;
use std::borrow::Cow;
use std::cmp::Ordering;

#[derive(Clone, Copy)]
pub enum Cell<'a> {
    Text(&'a [u8]),
    Number(f64),
}

impl<'a> Cell<'a> {
    pub fn text(self) -> Cow<'a, [u8]> {
        match self {
            Self::Text(text) => text.into(),
            Self::Number(number) => number.to_string().into_bytes().into(),
        }
    }
}

pub struct Cells {
    reader: ColumnReader,
    shape: Shape,
}

struct Shape {
    leaf: Leaf,
    sense: StoredAs,
}

impl Cells {
    pub fn new(leaf: Leaf, column: ColumnDescPtr, pages: Checked) -> Self {
        let sense = if leaf.is_variant_value() { StoredAs::Variant } else { StoredAs::of(&column) };
        Self { reader: get_column_reader(column, Box::new(pages)), shape: Shape { leaf, sense } }
    }

    /// Hands over exactly `rows` cells, or fails.
    pub fn read(&mut self, rows: usize, take: &mut dyn FnMut(Cell)) -> Result<()> {
        match &mut self.reader {
            ColumnReader::BoolColumnReader(reader) => self.shape.read(reader, rows, take),
            ColumnReader::Int32ColumnReader(reader) => self.shape.read(reader, rows, take),
            ColumnReader::Int64ColumnReader(reader) => self.shape.read(reader, rows, take),
            ColumnReader::Int96ColumnReader(reader) => self.shape.read(reader, rows, take),
            ColumnReader::FloatColumnReader(reader) => self.shape.read(reader, rows, take),
            ColumnReader::DoubleColumnReader(reader) => self.shape.read(reader, rows, take),
            ColumnReader::ByteArrayColumnReader(reader) => self.shape.read(reader, rows, take),
            ColumnReader::FixedLenByteArrayColumnReader(reader) => self.shape.read(reader, rows, take),
        }
    }
}

pub(super) fn uneven() -> ParquetError {
    ParquetError::General("a column does not have one value for each row".into())
}

fn within_limit(cell: &[u8]) -> Result<&[u8]> {
    if cell.len() > limits::RECORD_BYTES { Err(ParquetError::General("a cell is too large".into())) } else { Ok(cell) }
}

impl Shape {
    fn read<T: DataType<T: Stored>>(
        &self,
        reader: &mut ColumnReaderImpl<T>,
        rows: usize,
        take: &mut dyn FnMut(Cell),
    ) -> Result<()> {
        let (mut definitions, mut repetitions) = (Vec::with_capacity(rows), Vec::with_capacity(rows));
        let mut values = Vec::with_capacity(rows);
        let (_, _, entries) = reader.read_records(rows, Some(&mut definitions), Some(&mut repetitions), &mut values)?;
        // Levels that can have only one value are not stored.
        definitions.resize(entries, self.leaf.defined);
        if self.leaf.lists.is_empty() {
            return if entries == rows { self.take_single(&definitions, &values, take) } else { Err(uneven()) };
        }
        repetitions.resize(entries, 0);
        let levels: Vec<(i16, i16)> = definitions.into_iter().zip(repetitions).collect();
        let by_row = || levels.chunk_by(|_, &(_, repetition)| repetition != 0);
        if by_row().count() != rows || levels.iter().any(|&(definition, _)| definition > self.leaf.defined) {
            return Err(uneven());
        }
        let (mut values, mut text) = (values.iter(), String::new());
        for row in by_row() {
            text.clear();
            self.write_row(row, &mut values, &mut text)?;
            take(Cell::Text(text.as_bytes()));
        }
        Ok(())
    }

    /// Outside any list, a row is one value or a null.
    fn take_single(&self, definitions: &[i16], values: &[impl Stored], take: &mut dyn FnMut(Cell)) -> Result<()> {
        let (mut values, mut text) = (values.iter(), String::new());
        for definition in definitions {
            let value = match definition.cmp(&self.leaf.defined) {
                Ordering::Less => {
                    take(Cell::Text(&[]));
                    continue;
                }
                Ordering::Equal => values.next().ok_or_else(uneven)?,
                Ordering::Greater => return Err(uneven()),
            };
            take(match value.number() {
                Some(number) => Cell::Number(number),
                None => Cell::Text(within_limit(value.cell(self.sense, &mut text))?),
            });
        }
        Ok(())
    }

    /// `levels` are each entry's definition and repetition levels.
    fn write_row(
        &self,
        levels: &[(i16, i16)],
        values: &mut std::slice::Iter<impl Stored>,
        text: &mut String,
    ) -> Result<()> {
        let (lists, mut open) = (&self.leaf.lists, 0);
        for &(definition, repetition) in levels {
            while open > repetition as usize {
                text.push(']');
                open -= 1;
            }
            if open > 0 {
                text.push(',');
            }
            let mut is_empty = false;
            while !is_empty && lists.get(open).is_some_and(|&filled| definition >= filled - 1) {
                text.push('[');
                is_empty = definition < lists[open];
                open += 1;
            }
            if definition == self.leaf.defined {
                self.write_value(values.next().ok_or_else(uneven)?, text);
            } else if open > 0 && !is_empty {
                text.push_str("null");
            }
            within_limit(text.as_bytes())?;
        }
        text.extend(std::iter::repeat_n(']', open));
        Ok(())
    }

    fn write_value(&self, value: &impl Stored, text: &mut String) {
        let start = text.len();
        value.write(self.sense, text);
        if value.is_text(self.sense) {
            let quoted = serde_json::Value::from(text.split_off(start)).to_string();
            text.push_str(&quoted);
        }
    }
}
