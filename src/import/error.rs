//! An input error is data: where, what was found, and what to do.

use crate::text;
use std::fmt;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ImportError {
    pub file: String,
    /// "line 7, column 3"; blank where the whole file is meant.
    pub place: String,
    pub found: String,
    pub remedy: String,
}

impl ImportError {
    pub fn new(found: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { found: found.into(), remedy: remedy.into(), ..Self::default() }
    }

    pub fn at(self, place: impl Into<String>) -> Self {
        Self { place: place.into(), ..self }
    }

    pub fn in_file(self, file: &str) -> Self {
        Self { file: file.into(), ..self }
    }

    pub fn too_many(limit: usize, things: &str, remedy: &str) -> Self {
        Self::new(format!("there are more than {} {things}, which is the limit", text::count(limit)), remedy)
    }

    pub fn too_large(what: &str, limit: u64, remedy: &str) -> Self {
        Self::new(format!("{what} is larger than {}, which is the limit", text::bytes(limit)), remedy)
    }

    pub fn cancelled() -> Self {
        Self::new("the import was cancelled", "")
    }

    pub fn is_cancelled(&self) -> bool {
        self.found == Self::cancelled().found
    }
}

impl From<std::io::Error> for ImportError {
    fn from(error: std::io::Error) -> Self {
        Self::new(format!("the file could not be read to its end ({error})"), "Export or copy it again.")
    }
}

impl fmt::Display for ImportError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let parts: Vec<&str> =
            [&self.file, &self.place].into_iter().map(String::as_str).filter(|part| !part.is_empty()).collect();
        let sentence = match parts.as_slice() {
            [] => text::capitalised(&self.found),
            _ if self.file.is_empty() => format!("{}: {}", text::capitalised(&self.place), self.found),
            _ => format!("{}: {}", parts.join(", "), self.found),
        };
        write!(out, "{}", format!("{sentence}. {}", self.remedy).trim_end())
    }
}
