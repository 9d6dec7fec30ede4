//! One small number per row, stored in the narrowest width that holds them all.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Clone, Debug, PartialEq)]
pub enum Codes {
    Bytes(Vec<u8>),
    Halves(Vec<u16>),
    Words(Vec<u32>),
}

impl Default for Codes {
    fn default() -> Self {
        Self::Bytes(Vec::new())
    }
}

impl Codes {
    pub fn zeros(rows: usize) -> Self {
        Self::Bytes(vec![0; rows])
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Bytes(codes) => codes.len(),
            Self::Halves(codes) => codes.len(),
            Self::Words(codes) => codes.len(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// 0, the code of a blank, past the end.
    #[inline(always)]
    pub fn get(&self, row: usize) -> u32 {
        match self {
            Self::Bytes(codes) => codes.get(row).map_or(0, |&code| code.into()),
            Self::Halves(codes) => codes.get(row).map_or(0, |&code| code.into()),
            Self::Words(codes) => codes.get(row).map_or(0, |&code| code),
        }
    }

    #[inline(always)]
    pub fn push(&mut self, code: u32) {
        match self {
            Self::Bytes(codes) if code <= u8::MAX.into() => codes.push(code as u8),
            Self::Halves(codes) if code <= u16::MAX.into() => codes.push(code as u16),
            Self::Words(codes) => codes.push(code),
            _ => self.widen_and_push(code),
        }
    }

    #[cold]
    fn widen_and_push(&mut self, code: u32) {
        let all = self.iter().chain([code]);
        *self = if code <= u16::MAX.into() {
            Self::Halves(all.map(|code| code as u16).collect())
        } else {
            Self::Words(all.collect())
        };
    }

    pub fn iter(&self) -> impl Iterator<Item = u32> + '_ {
        (0..self.len()).map(|row| self.get(row))
    }

    /// How often each code below `distinct` occurs.
    pub fn histogram(&self, distinct: usize) -> Vec<u32> {
        let mut counts = vec![0; distinct];
        match self {
            Self::Bytes(codes) => codes.iter().for_each(|&code| counts[usize::from(code)] += 1),
            Self::Halves(codes) => codes.iter().for_each(|&code| counts[usize::from(code)] += 1),
            Self::Words(codes) => codes.iter().for_each(|&code| counts[code as usize] += 1),
        }
        counts
    }
}

impl FromIterator<u32> for Codes {
    fn from_iter<I: IntoIterator<Item = u32>>(values: I) -> Self {
        let mut codes = Self::default();
        values.into_iter().for_each(|code| codes.push(code));
        codes
    }
}

impl Serialize for Codes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de> Deserialize<'de> for Codes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Vec::<u32>::deserialize(deserializer)?.into_iter().collect())
    }
}
