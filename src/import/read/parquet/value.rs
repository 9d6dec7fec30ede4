//! One stored value as the text that a CSV export would hold.

use jiff::Timestamp;
use jiff::tz::Offset;
use parquet::basic::{ConvertedType, LogicalType, TimeUnit};
use parquet::data_type::{ByteArray, FixedLenByteArray, Int96};
use parquet::schema::types::ColumnDescriptor;
use std::fmt::{Display, Write};

const SECOND: i128 = 1_000_000_000;
/// The most digits that an i128 always holds.
const DECIMAL_DIGITS: i32 = 38;

/// What a column's stored numbers or bytes stand for.
#[derive(Clone, Copy, PartialEq)]
pub enum StoredAs {
    Plain,
    Unsigned,
    Decimal { scale: usize },
    Date,
    Instant { nanoseconds: i128 },
    HalfFloat,
    Uuid,
    Variant,
}

impl StoredAs {
    pub fn of(column: &ColumnDescriptor) -> Self {
        use ConvertedType::*;
        let instant = |nanoseconds| Self::Instant { nanoseconds };
        match (column.logical_type_ref(), column.converted_type()) {
            (Some(LogicalType::Timestamp(stamp)), _) => match stamp.unit {
                TimeUnit::MILLIS => instant(1_000_000),
                TimeUnit::MICROS => instant(1_000),
                TimeUnit::NANOS => instant(1),
            },
            (Some(LogicalType::Float16), _) => Self::HalfFloat,
            (Some(LogicalType::Uuid), _) => Self::Uuid,
            (_, TIMESTAMP_MILLIS) => instant(1_000_000),
            (_, TIMESTAMP_MICROS) => instant(1_000),
            (_, DATE) => Self::Date,
            (_, DECIMAL) => Self::Decimal { scale: column.type_scale().clamp(0, 2 * DECIMAL_DIGITS) as usize },
            (_, UINT_32 | UINT_64) => Self::Unsigned,
            _ => Self::Plain,
        }
    }
}

pub trait Stored {
    fn write(&self, sense: StoredAs, text: &mut String);

    /// Set where writing the value out would take longer than all else.
    fn number(&self) -> Option<f64> {
        None
    }

    /// The stored bytes, where they are the text already.
    fn verbatim(&self, _: StoredAs) -> Option<&[u8]> {
        None
    }

    #[inline(always)]
    fn cell<'a>(&'a self, sense: StoredAs, scratch: &'a mut String) -> &'a [u8] {
        self.verbatim(sense).unwrap_or_else(|| {
            scratch.clear();
            self.write(sense, scratch);
            scratch.as_bytes()
        })
    }

    /// Whether the value takes quotes inside a list.
    fn is_text(&self, sense: StoredAs) -> bool {
        matches!(sense, StoredAs::Date | StoredAs::Instant { .. })
    }
}

fn show(value: impl Display, text: &mut String) {
    // Writing to a string cannot fail.
    _ = write!(text, "{value}");
}

fn whole(number: i128, sense: StoredAs, text: &mut String) {
    let civil = |nanoseconds: i128| {
        let second = Timestamp::from_second(nanoseconds.div_euclid(SECOND).try_into().ok()?).ok()?;
        Offset::UTC.to_datetime(second).with().subsec_nanosecond(nanoseconds.rem_euclid(SECOND) as i32).build().ok()
    };
    match sense {
        StoredAs::Decimal { scale } if scale > 0 => {
            let digits = format!("{:0width$}", number.unsigned_abs(), width = scale + 1);
            let (units, fraction) = digits.split_at(digits.len() - scale);
            // Without its closing zeros, since "1.000" could be a thousand.
            let plain = format!("{}{units}.{fraction}", if number < 0 { "-" } else { "" });
            text.push_str(plain.trim_end_matches('0').trim_end_matches('.'));
        }
        StoredAs::Date => civil(number * 86_400 * SECOND).into_iter().for_each(|time| show(time.date(), text)),
        StoredAs::Instant { nanoseconds } => civil(number * nanoseconds).into_iter().for_each(|time| show(time, text)),
        _ => match i64::try_from(number) {
            Ok(number) => text.push_str(itoa::Buffer::new().format(number)),
            Err(_) => show(number, text),
        },
    }
}

impl Stored for bool {
    fn write(&self, _: StoredAs, text: &mut String) {
        text.push_str(if *self { "true" } else { "false" });
    }
}

impl Stored for i32 {
    fn write(&self, sense: StoredAs, text: &mut String) {
        whole(if sense == StoredAs::Unsigned { (*self as u32).into() } else { (*self).into() }, sense, text);
    }
}

impl Stored for i64 {
    fn write(&self, sense: StoredAs, text: &mut String) {
        whole(if sense == StoredAs::Unsigned { (*self as u64).into() } else { (*self).into() }, sense, text);
    }
}

/// Spark's and Impala's timestamp.
impl Stored for Int96 {
    fn write(&self, _: StoredAs, text: &mut String) {
        whole(self.to_micros().into(), StoredAs::Instant { nanoseconds: 1_000 }, text);
    }

    fn is_text(&self, _: StoredAs) -> bool {
        true
    }
}

impl Stored for f32 {
    fn write(&self, _: StoredAs, text: &mut String) {
        show(self, text);
    }
}

impl Stored for f64 {
    fn number(&self) -> Option<f64> {
        Some(*self)
    }

    fn write(&self, _: StoredAs, text: &mut String) {
        show(self, text);
    }
}

impl Stored for ByteArray {
    fn write(&self, sense: StoredAs, text: &mut String) {
        match (sense, self.data()) {
            (StoredAs::HalfFloat, &[low, high]) => show(half::f16::from_le_bytes([low, high]), text),
            (StoredAs::Decimal { .. }, bytes @ [first, ..]) => {
                let push = |number: i128, &byte: &u8| number.checked_mul(256)?.checked_add(byte.into());
                let number = bytes.iter().try_fold(if *first < 0x80 { 0 } else { -1 }, push);
                number.into_iter().for_each(|number| whole(number, sense, text));
            }
            (StoredAs::Variant, bytes) => text.push_str(super::variant::scalar(bytes).as_deref().unwrap_or("{…}")),
            (StoredAs::Uuid, bytes) => bytes.iter().enumerate().for_each(|(at, byte)| {
                show(format_args!("{}{byte:02x}", if matches!(at, 4 | 6 | 8 | 10) { "-" } else { "" }), text)
            }),
            (_, bytes) => match std::str::from_utf8(bytes) {
                Ok(plain) => text.push_str(plain),
                // A picture or a digest: all that matters is which are the same.
                Err(_) => show(format_args!("bytes #{:016x}", xxhash_rust::xxh64::xxh64(bytes, 0)), text),
            },
        }
    }

    #[inline(always)]
    fn verbatim(&self, sense: StoredAs) -> Option<&[u8]> {
        Some(self.data()).filter(|bytes| sense == StoredAs::Plain && bytes.is_ascii())
    }

    fn is_text(&self, sense: StoredAs) -> bool {
        matches!(sense, StoredAs::Plain | StoredAs::Uuid)
    }
}

impl Stored for FixedLenByteArray {
    fn write(&self, sense: StoredAs, text: &mut String) {
        ByteArray::write(self, sense, text);
    }

    fn is_text(&self, sense: StoredAs) -> bool {
        ByteArray::is_text(self, sense)
    }
}
