//! A column's pages on their way to the crate's decoders, which trust them and panic where they are damaged.
//! Two codecs are unpacked here: the crate's zstd needs a C compiler for wasm, and its Brotli brings a large encoder.

use super::runs;
use crate::import::read::zstd::Frames;
use crate::model::limits;
use bytes::Bytes;
use parquet::basic::{Compression, Encoding, Type};
use parquet::column::page::{Page, PageMetadata, PageReader};
use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::serialized_reader::SerializedPageReader;
use parquet::schema::types::ColumnDescPtr;
use std::io::Read;
use std::sync::Arc;

type Unpacker = fn(&[u8]) -> Box<dyn Read + '_>;

pub struct Checked {
    /// Given before the others.
    first: Option<Page>,
    pages: SerializedPageReader<Bytes>,
    column: ColumnDescPtr,
    /// Set where the crate leaves the pages packed.
    unpacker: Option<Unpacker>,
    has_dictionary: bool,
}

/// `packed` is the chunk's bytes alone.
fn as_stored(chunk: &ColumnChunkMetaData, packed: &Bytes, codec: Compression) -> Result<SerializedPageReader<Bytes>> {
    let alone = chunk.clone().into_builder().set_dictionary_page_offset(None).set_data_page_offset(0);
    SerializedPageReader::new(Arc::new(packed.clone()), &alone.set_compression(codec).build()?, 0, None)
}

/// Whether every page after the first holds places in a dictionary. None is unpacked to tell.
pub fn are_all_coded(chunk: &ColumnChunkMetaData, packed: &Bytes) -> bool {
    let is_coded = |page: Page| {
        page.is_data_page() && matches!(page.encoding(), Encoding::PLAIN_DICTIONARY | Encoding::RLE_DICTIONARY)
    };
    let Ok(mut pages) = as_stored(chunk, packed, Compression::UNCOMPRESSED) else { return false };
    matches!(pages.next(), Some(Ok(Page::DictionaryPage { .. }))) && pages.all(|page| page.is_ok_and(is_coded))
}

pub fn open(chunk: &ColumnChunkMetaData, packed: &Bytes) -> Result<Checked> {
    let unpacker: Option<Unpacker> = match chunk.compression() {
        Compression::ZSTD(_) => Some(|packed| Box::new(Frames::new(packed))),
        Compression::BROTLI(_) => Some(|packed| Box::new(brotli_decompressor::Decompressor::new(packed, 4096))),
        _ => None,
    };
    let column = chunk.column_descr_ptr();
    if column.physical_type() == Type::FIXED_LEN_BYTE_ARRAY && column.type_length() <= 0 {
        return Err(damaged());
    }
    let pages =
        as_stored(chunk, packed, if unpacker.is_some() { Compression::UNCOMPRESSED } else { chunk.compression() })?;
    Ok(Checked { first: None, pages, column, unpacker, has_dictionary: false })
}

fn damaged() -> ParquetError {
    ParquetError::General("a page of values is damaged, or in an encoding that is not read".into())
}

/// Where the run that opens with its own length at `at` ends, if it is whole.
fn after_run(page: &[u8], at: usize) -> Option<usize> {
    let length = u32::from_le_bytes(*page.get(at..)?.first_chunk()?);
    (at + 4).checked_add(length as usize).filter(|&end| end <= page.len())
}

impl Checked {
    /// With a page in front that needs no check.
    pub fn after(self, first: Page) -> Self {
        Self { first: Some(first), ..self }
    }

    /// All but the first `plain` bytes are packed.
    fn unpack(&self, page: &mut Bytes, plain: usize) -> Option<()> {
        if let Some(unpacker) = self.unpacker {
            let (levels, packed) = page.split_at_checked(plain)?;
            let mut unpacked = levels.to_vec();
            unpacker(packed).take(limits::WHOLE_BYTES as u64).read_to_end(&mut unpacked).ok()?;
            *page = Some(unpacked).filter(|unpacked| unpacked.len() < limits::WHOLE_BYTES)?.into();
        }
        Some(())
    }

    fn check(&mut self, page: &mut Page) -> Option<()> {
        let entries = Some(page.num_values() as usize).filter(|&entries| entries <= limits::CELLS)?;
        let (most_repeated, most_defined) = (self.column.max_rep_level(), self.column.max_def_level());
        match page {
            Page::DictionaryPage { buf, .. } => {
                self.unpack(buf, 0)?;
                self.has_dictionary = true;
                let most_in_byte = if self.column.physical_type() == Type::BOOLEAN { 8 } else { 1 };
                if entries / most_in_byte > buf.len() {
                    return None;
                }
                self.check_values(buf, 0, entries, Encoding::PLAIN)
            }
            Page::DataPage { buf, encoding, def_level_encoding, rep_level_encoding, .. } => {
                self.unpack(buf, 0)?;
                let (mut start, mut values) = (0, entries);
                for (most, encoding) in [(most_repeated, rep_level_encoding), (most_defined, def_level_encoding)] {
                    if most > 0 {
                        if *encoding != Encoding::RLE {
                            return None;
                        }
                        let end = after_run(buf, start)?;
                        values = at_level(&buf[start + 4..end], most, entries)?;
                        start = end;
                    }
                }
                self.check_values(buf, start, if most_defined > 0 { values } else { entries }, *encoding)
            }
            Page::DataPageV2 { buf, encoding, def_levels_byte_len, rep_levels_byte_len, is_compressed, .. } => {
                let middle = *rep_levels_byte_len as usize;
                let start = rep_levels_byte_len.checked_add(*def_levels_byte_len)?;
                if *is_compressed {
                    self.unpack(buf, start as usize)?;
                }
                at_level(buf.get(..middle)?, most_repeated, entries)?;
                let values = at_level(buf.get(middle..start as usize)?, most_defined, entries)?;
                self.check_values(buf, start as usize, values, *encoding)
            }
        }
    }

    /// So many `values` begin at `start`, past the levels.
    fn check_values(&self, page: &[u8], start: usize, values: usize, encoding: Encoding) -> Option<()> {
        let (mut data, kind) = (page.get(start..)?, self.column.physical_type());
        let is_sound = match encoding {
            Encoding::PLAIN if kind == Type::BYTE_ARRAY => {
                (0..values).try_fold(0, |at, _| after_run(data, at)).is_some()
            }
            Encoding::PLAIN => true,
            Encoding::PLAIN_DICTIONARY | Encoding::RLE_DICTIONARY => {
                let (width, indices) = data.split_first().unwrap_or((&0, &[]));
                self.has_dictionary && runs::hybrid(indices, usize::from(*width), values, None).is_some()
            }
            Encoding::RLE => runs::hybrid(data.get(4..after_run(data, 0)?)?, 1, values, None).is_some(),
            Encoding::DELTA_BINARY_PACKED => runs::deltas(&mut data, values)?.len() == values,
            Encoding::DELTA_LENGTH_BYTE_ARRAY => runs::texts(data, values)? == values,
            Encoding::DELTA_BYTE_ARRAY => {
                runs::deltas(&mut data, values)?.len() == values && runs::texts(data, values)? == values
            }
            Encoding::BYTE_STREAM_SPLIT => match kind {
                Type::INT32 | Type::FLOAT => values.checked_mul(4)? == data.len(),
                Type::INT64 | Type::DOUBLE => values.checked_mul(8)? == data.len(),
                Type::FIXED_LEN_BYTE_ARRAY => values.checked_mul(self.column.type_length() as usize)? == data.len(),
                _ => false,
            },
            _ => false,
        };
        is_sound.then_some(())
    }
}

/// How many of these levels are the highest that the column has.
fn at_level(levels: &[u8], highest: i16, entries: usize) -> Option<usize> {
    match highest.checked_ilog2() {
        Some(bits) => runs::hybrid(levels, bits as usize + 1, entries, Some(highest as u64)),
        None => Some(entries),
    }
}

impl PageReader for Checked {
    fn get_next_page(&mut self) -> Result<Option<Page>> {
        if self.first.is_some() {
            return Ok(self.first.take());
        }
        self.pages.get_next_page()?.map(|mut page| self.check(&mut page).map(|()| page).ok_or_else(damaged)).transpose()
    }

    fn peek_next_page(&mut self) -> Result<Option<PageMetadata>> {
        self.pages.peek_next_page()
    }

    fn skip_next_page(&mut self) -> Result<()> {
        self.pages.skip_next_page()
    }
}

impl Iterator for Checked {
    type Item = Result<Page>;

    fn next(&mut self) -> Option<Self::Item> {
        self.get_next_page().transpose()
    }
}
