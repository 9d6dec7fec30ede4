//! Tells a file's format from its content, never from its name, and hands it to its reader.

use super::bytes::{Bytes, Checkpoint};
use super::error::{Foreign, ImportError, Limit};
use super::input::InputFile;
use super::note::FileNote;
use super::open_tool::{self, Read, worth_keeping};
use super::prose;
use super::read::archive::{self, Member};
use super::read::parsed::Parsed;
use super::read::request::{ReadOptions, ReadRequest};
use super::read::{delimited, markdown, parquet, printed, stream::Stream, tap::Tap, workbook};
use super::tools::Tool;
use super::{Column, Table};
use super::{guess, vocabulary};
use crate::model::limits;
use std::rc::Rc;

/// What an opened file turns out to hold.
pub enum Content {
    /// With the tool whose own reader made the table, if one did.
    Table(Box<Parsed>, Option<&'static dyn Tool>),
    /// An archive's members, and what is broken in it.
    Files(Vec<InputFile>, Option<ImportError>),
}

const FOREIGN: [(&[u8], Foreign); 9] = [
    (b"\x28\xB5\x2F\xFD", Foreign::Packed),
    (b"\xFD7zXZ\0", Foreign::Packed),
    (b"BZh91AY&SY", Foreign::Packed),
    (b"7z\xBC\xAF\x27\x1C", Foreign::Packed),
    (b"ARROW1", Foreign::Arrow),
    (b"SQLite format", Foreign::Sqlite),
    (b"%PDF", Foreign::Pdf),
    (b"\x89PNG", Foreign::Picture),
    (b"\xFF\xD8\xFF", Foreign::Picture),
];

pub async fn open(
    file: &InputFile,
    read_options: &ReadOptions,
    checkpoint: &dyn Checkpoint,
) -> Result<Content, ImportError> {
    let mut content = by_format(file, read_options, None, checkpoint).await?;
    if let Content::Table(parsed, _) = &mut content {
        parsed.notes.extend(lost_letters(&parsed.table));
        parsed.read_options = read_options.clone();
    }
    Ok(content)
}

/// Reads as `open` does, only to hand `tap` its rows. The reading is cancelled once it has them all.
pub(super) async fn tapped(
    file: &InputFile,
    read_options: &ReadOptions,
    tap: &Tap,
    checkpoint: &dyn Checkpoint,
) -> Result<Content, ImportError> {
    by_format(file, read_options, Some(tap), checkpoint).await
}

/// The note is saved, so it quotes no prompt or output.
fn lost_letters(table: &Table) -> Option<FileNote> {
    table.columns.iter().map(Column::without_numbers).find_map(|column| {
        let is_marked = |text: &&str| !text.is_ascii() && text.contains(char::REPLACEMENT_CHARACTER);
        let text = [column.name.as_str()].into_iter().chain(column.values().iter()).find(is_marked)?;
        let is_private = text != column.name && (vocabulary::is_prose(&column.name) || prose::holds_text(column));
        let text = if is_private { "\u{fffd}" } else { text };
        Some(FileNote::LostLetters { column: column.name.clone(), text: text.into() })
    })
}

/// Bytes for a reader that seeks. Each seek costs a round trip in a browser, so only a large file is left where it is.
pub(super) async fn seekable(
    file: &InputFile,
    stream: Stream,
    zipped: bool,
    checkpoint: &dyn Checkpoint,
) -> Result<Rc<dyn Bytes>, ImportError> {
    let stored = file.member.is_none() && !zipped && file.size() > 100_000_000;
    Ok(if stored { file.bytes.clone() } else { Rc::new(stream.whole(checkpoint).await?.0) })
}

async fn by_format(
    file: &InputFile,
    read_options: &ReadOptions,
    tap: Option<&Tap>,
    checkpoint: &dyn Checkpoint,
) -> Result<Content, ImportError> {
    if file.size() > limits::FILE_BYTES && !read_options.first_rows_only {
        return Err(Limit::File.into());
    }
    let request = ReadRequest {
        read_options,
        worth_keeping: &|sample| worth_keeping(sample, None),
        result_column: guess::result_column,
        tap,
    };
    if let Some(frame) = file.bytes.frame() {
        return Ok(Content::Table(Box::new(super::read::frame::read(frame, request, checkpoint).await?), None));
    }
    file.expect_start().await;
    let mut stream = Stream::open(file)?;
    let zipped = stream.head().starts_with(b"\x1F\x8B");
    if zipped {
        stream = stream.gunzip();
    }
    if stream.head().starts_with(b"PK\x03\x04") || stream.head().starts_with(b"PK\x05\x06") {
        return open_archive(file, seekable(file, stream, zipped, checkpoint).await?, request, checkpoint).await;
    }
    if let Some(&(_, kind)) = FOREIGN.iter().find(|(magic, _)| stream.head().starts_with(magic)) {
        return Err(kind.into());
    }
    let (mut parsed, tool) = if parquet::recognises(stream.head()) {
        (parquet::read(&*seekable(file, stream, zipped, checkpoint).await?, request, checkpoint).await?, None)
    } else if stream.head().starts_with(workbook::COMPOUND_MAGIC) {
        (workbook::read_compound(&stream.whole(checkpoint).await?.0, request, checkpoint).await?, None)
    } else {
        let text = stream.decoded()?;
        open_text(if read_options.first_rows_only { text.first_lines() } else { text }, request, checkpoint).await?
    };
    if zipped {
        parsed.format.push_str(", gzipped");
    }
    Ok(Content::Table(Box::new(parsed), tool))
}

async fn open_text(stream: Stream, request: ReadRequest<'_>, checkpoint: &dyn Checkpoint) -> Result<Read, ImportError> {
    if request.read_options.separator.is_some() && !open_tool::recognises_text(stream.head()) {
        Ok((delimited::read(stream, request, checkpoint).await?, None))
    } else if open_tool::recognises_text(stream.head()) {
        open_tool::text(stream, request, checkpoint).await
    } else if markdown::recognises(stream.head()) {
        open_whole(stream, markdown::read, request, checkpoint).await
    } else if printed::recognises(stream.head()) {
        stream.refuse_over(limits::RECORD_BYTES, Limit::Printout)?;
        open_whole(stream, printed::read, request, checkpoint).await
    } else {
        Ok((delimited::read(stream, request, checkpoint).await?, None))
    }
}

async fn open_whole(
    stream: Stream,
    read: fn(&[u8], ReadRequest) -> Result<Parsed, ImportError>,
    request: ReadRequest<'_>,
    checkpoint: &dyn Checkpoint,
) -> Result<Read, ImportError> {
    let (text, failure) = stream.whole(checkpoint).await?;
    let parsed = read(&text, request)?;
    Ok((Parsed { damage: failure.or(parsed.damage), ..parsed }, None))
}

async fn open_archive(
    file: &InputFile,
    bytes: Rc<dyn Bytes>,
    request: ReadRequest<'_>,
    checkpoint: &dyn Checkpoint,
) -> Result<Content, ImportError> {
    let (members, damage) = archive::list(&bytes)?;
    if workbook::recognises(&members) {
        damage.map_or(Ok(()), Err)?;
        return Ok(Content::Table(Box::new(workbook::read_zipped(&bytes, &members, request, checkpoint).await?), None));
    }
    if let Some((parsed, tool)) = open_tool::archive(&bytes, &members, request, checkpoint).await? {
        return Ok(Content::Table(Box::new(Parsed { damage: damage.or(parsed.damage), ..parsed }), tool));
    }
    let inside = |member: Member| {
        let path = format!("{}/{}/{}", file.folder, file.name, member.path);
        InputFile { member: Some(member), ..InputFile::new(&path, bytes.clone()) }
    };
    Ok(Content::Files(members.into_iter().map(inside).collect(), damage))
}
