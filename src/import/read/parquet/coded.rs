//! A column that is stored as places in a dictionary, read as those places.
//!
//! The crate gives only values, with a counted reference for each text. So it reads the dictionary as a page of values,
//! and the pages as integers under a dictionary of 0, 1, 2 and so on.

use super::column::{Cells, uneven};
use super::leaf::Leaf;
use super::pages;
use crate::import::read::filling::Dictionary;
use bytes::Bytes;
use parquet::basic::{Encoding, Type};
use parquet::column::page::{Page, PageReader};
use parquet::column::reader::ColumnReaderImpl;
use parquet::data_type::Int32Type;
use parquet::errors::Result;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::schema::types::{self, ColumnDescPtr, ColumnDescriptor, TypePtr};
use std::sync::Arc;

pub struct CodedCells {
    pub(super) dictionary: Dictionary,
    places: ColumnReaderImpl<Int32Type>,
    /// The definition level of a value that is not null.
    defined: i16,
}

fn column_of(kind: TypePtr, defined: i16) -> ColumnDescPtr {
    Arc::new(ColumnDescriptor::new(kind, defined, 0, "".into()))
}

impl CodedCells {
    /// `None` for a column in a list, and for one with any page of plain values.
    pub fn open(leaf: &Leaf, chunk: &ColumnChunkMetaData, packed: &Bytes) -> Result<Option<Self>> {
        if !leaf.lists.is_empty() || !pages::are_all_coded(chunk, packed) {
            return Ok(None);
        }
        let mut rest = pages::open(chunk, packed)?;
        let Some(Page::DictionaryPage { buf, num_values, .. }) = rest.get_next_page()? else { return Ok(None) };
        let entries = Page::DataPage {
            buf,
            num_values,
            encoding: Encoding::PLAIN,
            def_level_encoding: Encoding::RLE,
            rep_level_encoding: Encoding::RLE,
            statistics: None,
        };
        let without_nulls = column_of(chunk.column_descr().self_type_ptr(), 0);
        let mut dictionary = Dictionary::default();
        let mut cells = Cells::new(leaf.without_nulls(), without_nulls, pages::open(chunk, packed)?.after(entries));
        cells.read(num_values as usize, &mut |cell| dictionary.push(&cell.text()))?;

        let buf: Vec<u8> = (0..num_values).flat_map(u32::to_le_bytes).collect();
        let places = Page::DictionaryPage { buf: buf.into(), num_values, encoding: Encoding::PLAIN, is_sorted: false };
        let integers = column_of(types::Type::primitive_type_builder("", Type::INT32).build()?.into(), leaf.defined);
        let places = ColumnReaderImpl::new(integers, Box::new(rest.after(places)));
        Ok(Some(Self { dictionary, places, defined: leaf.defined }))
    }

    /// Exactly `rows` places. That of a null is past the dictionary's end.
    pub fn read(&mut self, rows: usize) -> Result<Vec<u32>> {
        let (mut definitions, mut places) = (Vec::with_capacity(rows), Vec::with_capacity(rows));
        let (_, _, entries) = self.places.read_records(rows, Some(&mut definitions), None, &mut places)?;
        if entries != rows || definitions.iter().any(|&level| level > self.defined) {
            return Err(uneven());
        }
        let mut places = places.into_iter().map(i32::cast_unsigned);
        if places.len() == rows {
            return Ok(places.collect());
        }
        let place = |level| if level == self.defined { places.next().ok_or_else(uneven) } else { Ok(u32::MAX) };
        definitions.into_iter().map(place).collect()
    }
}
