//! One small number per row, stored in the narrowest width that holds them all.

#[derive(Clone, Debug, PartialEq)]
pub enum Codes {
    Bytes(Vec<u8>),
    Halves(Vec<u16>),
    Words(Vec<u32>),
}

/// Compiles a loop once for each width, so that the width is not tested on every row.
macro_rules! with_slice {
    ($codes:expr, $slice:ident => $body:expr) => {
        match $codes {
            Codes::Bytes($slice) => $body,
            Codes::Halves($slice) => $body,
            Codes::Words($slice) => $body,
        }
    };
}

impl Default for Codes {
    fn default() -> Self {
        Self::Bytes(Vec::new())
    }
}

impl Codes {
    pub(crate) fn zeros(rows: usize) -> Self {
        Self::Bytes(vec![0; rows])
    }

    pub fn len(&self) -> usize {
        with_slice!(self, codes => codes.len())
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

    /// As many pushes, with the width decided once.
    pub fn extend(&mut self, more: &[u32]) {
        let all_bits = more.iter().fold(0, |bits, code| bits | code);
        match self {
            Self::Bytes(codes) if all_bits <= u8::MAX.into() => codes.extend(more.iter().map(|&code| code as u8)),
            Self::Halves(codes) if all_bits <= u16::MAX.into() => codes.extend(more.iter().map(|&code| code as u16)),
            Self::Words(codes) => codes.extend_from_slice(more),
            _ => more.iter().for_each(|&code| self.push(code)),
        }
    }

    /// Those of these rows.
    pub(crate) fn at(&self, rows: &[u32]) -> Self {
        match self {
            Self::Bytes(codes) => Self::Bytes(rows.iter().map(|&row| codes[row as usize]).collect()),
            Self::Halves(codes) => Self::Halves(rows.iter().map(|&row| codes[row as usize]).collect()),
            Self::Words(codes) => Self::Words(rows.iter().map(|&row| codes[row as usize]).collect()),
        }
    }

    /// Appends each row's entry in `table`.
    pub(crate) fn translate<T: Copy>(&self, table: &[T], into: &mut Vec<T>) {
        with_slice!(self, codes => into.extend(codes.iter().map(|&code| table[code as usize])))
    }

    /// Appends the code of row `from + i` to `numbers[i]`, as a digit in this base.
    pub(crate) fn append_digits(&self, from: usize, base: u32, numbers: &mut [u32]) {
        numbers.iter_mut().for_each(|number| *number *= base);
        with_slice!(self, codes => {
            let digits = codes.get(from..).unwrap_or_default();
            numbers.iter_mut().zip(digits).for_each(|(number, &digit)| *number += Into::<u32>::into(digit));
        })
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

    pub(crate) fn has_blank(&self) -> bool {
        with_slice!(self, codes => codes.contains(&0))
    }

    /// How often each code below `distinct` occurs.
    pub(crate) fn histogram(&self, distinct: usize) -> Vec<u32> {
        let mut counts = vec![0; distinct];
        let slots = counts.as_mut_slice();
        with_slice!(self, codes => codes.iter().for_each(|&code| slots[code as usize] += 1));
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
