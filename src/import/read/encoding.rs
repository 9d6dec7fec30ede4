//! UTF-16 and Windows-1252. encoding_rs would bring its Chinese, Japanese and Korean tables, 140 kB, into the page.

use std::io::{self, Read};

/// Bytes 0x80 to 0x9F. The rest are Latin-1.
const WINDOWS_1252: [char; 32] = [
    '€', '\u{81}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{8d}', 'Ž', '\u{8f}', '\u{90}', '‘', '’',
    '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{9d}', 'ž', 'Ÿ',
];

pub fn windows_1252(bytes: &[u8]) -> String {
    let letter = |&byte: &u8| WINDOWS_1252.get(usize::from(byte.wrapping_sub(0x80))).copied().unwrap_or(byte.into());
    bytes.iter().map(letter).collect()
}

/// UTF-16 read as UTF-8.
pub struct Utf16 {
    inner: Box<dyn Read>,
    unit: fn([u8; 2]) -> u16,
    undecoded: Vec<u8>,
    decoded: io::Cursor<Vec<u8>>,
}

impl Utf16 {
    pub fn new(inner: Box<dyn Read>, unit: fn([u8; 2]) -> u16) -> Self {
        Self { inner, unit, undecoded: Vec::new(), decoded: io::Cursor::default() }
    }
}

impl Read for Utf16 {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.decoded.position() == self.decoded.get_ref().len() as u64 {
            let ended = crate::import::input::fill(&mut self.inner, &mut self.undecoded, 1 << 20)?;
            let mut units: Vec<u16> = self.undecoded.as_chunks().0.iter().map(|&pair| (self.unit)(pair)).collect();
            // The first half of a pair waits for its second.
            units.pop_if(|last| !ended && (0xD800..0xDC00).contains(last));
            self.undecoded.drain(..2 * units.len());
            self.decoded = io::Cursor::new(String::from_utf16_lossy(&units).into_bytes());
        }
        self.decoded.read(buffer)
    }
}

#[test]
fn windows_1252_agrees_with_encoding_rs() {
    let bytes: Vec<u8> = (0..=255).collect();
    assert_eq!(windows_1252(&bytes), encoding_rs::WINDOWS_1252.decode_without_bom_handling(&bytes).0);
}

#[test]
fn utf_16_keeps_pairs_that_straddle_two_reads() {
    let text = format!("a{}", "🟢".repeat(600_000));
    let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    assert!(io::read_to_string(Utf16::new(Box::new(io::Cursor::new(bytes)), u16::from_be_bytes)).unwrap() == text);
}
