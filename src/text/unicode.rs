//! Unicode normalisation. A browser has its own, which spares the page the tables.

#[cfg(not(target_arch = "wasm32"))]
use unicode_normalization::UnicodeNormalization;

/// Accents joined to their letters (NFC).
pub fn composed(text: &str) -> String {
    #[cfg(target_arch = "wasm32")]
    return js_sys::JsString::from(text).normalize("NFC").into();
    #[cfg(not(target_arch = "wasm32"))]
    text.nfc().collect()
}

pub fn without_accents(text: &str) -> String {
    #[cfg(target_arch = "wasm32")]
    let mut decomposed = String::from(js_sys::JsString::from(text).normalize("NFD"));
    #[cfg(not(target_arch = "wasm32"))]
    let mut decomposed: String = text.nfd().collect();
    decomposed.retain(|letter| !('\u{300}'..='\u{36f}').contains(&letter));
    composed(&decomposed)
}

/// A full-width form as its ASCII twin.
pub fn half_width(letter: char) -> char {
    if ('！'..='～').contains(&letter) { char::from((letter as u32 - 0xFEE0) as u8) } else { letter }
}
