//! A part of a workbook as a flat run of tags and text, with namespace prefixes taken off.

use crate::import::ImportError;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};
use std::io::{BufReader, Read};

pub enum Piece<'a> {
    Open(&'a str, Attributes<'a>),
    Text(&'a str),
    Close(&'a str),
}

pub struct Attributes<'a>(&'a BytesStart<'a>);

impl Attributes<'_> {
    /// Blank where the tag has no such attribute.
    pub fn get(&self, name: &str) -> String {
        let mut all = self.0.attributes();
        let found = all.with_checks(false).map_while(Result::ok).find(|held| held.key.local_name().as_ref() == name);
        found.and_then(|held| Some(held.normalized_value(XmlVersion::Implicit1_0).ok()?.into())).unwrap_or_default()
    }
}

pub fn broken(why: &str) -> ImportError {
    ImportError::new(
        format!("the workbook cannot be read ({why})"),
        "Open it in a spreadsheet program, and save it as .xlsx or CSV.",
    )
}

pub fn walk(part: Box<dyn Read>, visit: &mut dyn FnMut(Piece) -> Result<(), ImportError>) -> Result<(), ImportError> {
    let (mut reader, mut buffer, mut depth) = (Reader::from_reader(BufReader::new(part)), Vec::new(), 0_usize);
    reader.config_mut().expand_empty_elements = true;
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer).map_err(|_| broken("its XML is damaged"))? {
            Event::Start(tag) => {
                depth += 1;
                visit(Piece::Open(tag.local_name().as_ref(), Attributes(&tag)))?;
            }
            Event::End(tag) => {
                depth = depth.saturating_sub(1);
                visit(Piece::Close(tag.local_name().as_ref()))?;
            }
            Event::Text(text) => visit(Piece::Text(&text.into_inner()))?,
            Event::CData(text) => visit(Piece::Text(&text.into_inner()))?,
            Event::GeneralRef(name) => {
                let entity = format!("&{};", name.into_inner());
                visit(Piece::Text(&escape::unescape(&entity).map_err(|_| broken("it holds an unknown entity"))?))?;
            }
            Event::Eof if depth == 0 => return Ok(()),
            Event::Eof => return Err(broken("its XML is cut short")),
            _ => {}
        }
    }
}

/// Gathers a cell's or a shared string's text from its runs, leaving out formulas and phonetic guides.
#[derive(Default)]
pub struct CellText {
    text: String,
    in_value: bool,
    in_phonetics: bool,
}

impl CellText {
    pub fn follow(&mut self, piece: &Piece) {
        match piece {
            Piece::Open("t" | "v", _) => self.in_value = true,
            Piece::Close("t" | "v") => self.in_value = false,
            Piece::Open("rPh", _) => self.in_phonetics = true,
            Piece::Close("rPh") => self.in_phonetics = false,
            Piece::Text(text) if self.in_value && !self.in_phonetics => self.text.push_str(text),
            _ => {}
        }
    }

    /// Excel writes a control character as `_x000D_`.
    pub fn take(&mut self) -> String {
        let (mut plain, mut rest) = (String::new(), self.text.as_str());
        while let Some((before, after)) = rest.split_once("_x") {
            plain.push_str(before);
            let code = after.get(..5).and_then(|code| code.strip_suffix('_')).filter(|code| !code.starts_with('+'));
            match code.and_then(|code| char::from_u32(u32::from_str_radix(code, 16).ok()?)) {
                Some(letter) => {
                    plain.push(letter);
                    rest = &after[5..];
                }
                None => {
                    plain.push_str("_x");
                    rest = after;
                }
            }
        }
        plain.push_str(rest);
        self.text.clear();
        crate::import::read::clean::tidy(&plain)
    }
}
