//! Unicode normalisation, and the characters that change the direction of text.

use std::borrow::Cow;
use unicode_normalization::{UnicodeNormalization, is_nfc, is_nfd};

/// Accents joined to their letters (NFC).
pub(crate) fn composed(text: &str) -> String {
    text.nfc().collect()
}

pub(super) fn without_accents(text: &str) -> Cow<'_, str> {
    let is_accent = |letter: char| ('\u{300}'..='\u{36f}').contains(&letter);
    if text.is_ascii() || (is_nfd(text) && is_nfc(text) && !text.contains(is_accent)) {
        return text.into();
    }
    text.nfd().filter(|&letter| !is_accent(letter)).nfc().collect()
}

/// A full-width form as its ASCII twin.
pub(crate) fn half_width(letter: char) -> char {
    if ('！'..='～').contains(&letter) { char::from((letter as u32 - 0xFEE0) as u8) } else { letter }
}

/// The embeddings, overrides and isolates. One inside a name reorders the rest of the sentence that holds the name.
pub(crate) const DIRECTION_CONTROLS: [char; 9] =
    ['\u{202a}', '\u{202b}', '\u{202c}', '\u{202d}', '\u{202e}', '\u{2066}', '\u{2067}', '\u{2068}', '\u{2069}'];

pub fn without_direction_controls(text: &str) -> String {
    text.replace(DIRECTION_CONTROLS, "")
}
