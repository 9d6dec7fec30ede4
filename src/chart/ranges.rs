//! One row per thing, each with a bar for its interval or range and a dot for its value.

use super::axis::Axis;
use super::canvas::{Anchor, Canvas, Ink, fit, text_width};

#[derive(Clone, Debug, PartialEq)]
pub struct Range {
    pub label: String,
    pub value: Option<f64>,
    pub span: Option<(f64, f64)>,
    /// Further values, drawn as small ticks.
    pub ticks: Vec<f64>,
    pub ink: Ink,
    /// Printed at the row's end.
    pub figure: String,
    pub tip: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Ranges {
    pub axis: Axis,
    pub rows: Vec<Range>,
    /// Upright lines, such as a target or zero, with captions.
    pub rules: Vec<(f64, String)>,
}

impl Ranges {
    pub(super) fn draw(&self, canvas: &mut Canvas) -> f64 {
        let widest =
            |text: fn(&Range) -> &String| self.rows.iter().map(|row| text_width(text(row))).fold(0.0, f64::max);
        // On a phone, each label goes above its bar.
        let stacked = canvas.is_narrow();
        let left = if stacked { 14.0 } else { (widest(|row| &row.label) + 22.0).min(canvas.width * 0.42) };
        let right = canvas.width - if stacked { 20.0 } else { widest(|row| &row.figure) + 26.0 };
        let pitch = if stacked {
            40.0
        } else if self.rows.len() > 20 {
            21.0
        } else {
            32.0
        };
        let top = 6.0 + 15.0 * self.rules.len() as f64;
        let (bottom, x) = (top + pitch * self.rows.len() as f64, self.axis.scale(left, right));
        for (value, label) in self.axis.ticks(((right - left) / 64.0).clamp(2.0, 8.0)) {
            canvas.line(&[(x(value), top), (x(value), bottom)], Ink::Grid, 1.0, "");
            canvas.text(x(value), bottom + 12.0, &label, Anchor::Middle, Ink::Muted);
        }
        canvas.text(
            (left + right) / 2.0,
            bottom + 31.0,
            &fit(&self.axis.title, right - left + 30.0),
            Anchor::Middle,
            Ink::Muted,
        );
        for ((value, caption), index) in self.rules.iter().zip(0..) {
            let (level, half) = (top - 9.0 - 15.0 * f64::from(index), text_width(caption) / 2.0);
            canvas.line(
                &[(x(*value), top - 2.0), (x(*value), bottom)],
                Ink::Text,
                1.0,
                if index > 0 { "4 3" } else { "" },
            );
            canvas.text(x(*value).min(canvas.width - half).max(half), level, caption, Anchor::Middle, Ink::Text);
        }
        for (row, index) in self.rows.iter().zip(0..) {
            let y = top + pitch * (f64::from(index) + if stacked { 0.74 } else { 0.5 });
            if stacked {
                let label = fit(&row.label, canvas.width - text_width(&row.figure) - 14.0);
                canvas.rect((0.0, y - 25.0), (text_width(&label), 16.0), Ink::Paper, 0.85);
                canvas.text(0.0, y - 17.0, &label, Anchor::Start, Ink::Text);
            } else {
                canvas.text(left - 14.0, y, &fit(&row.label, left - 16.0), Anchor::End, Ink::Text);
            }
            canvas.label(canvas.width, if stacked { y - 17.0 } else { y }, &row.figure, Anchor::End, Ink::Text, true);
            if let Some((low, high)) = row.span {
                canvas.rect((x(low), y - 4.0), ((x(high) - x(low)).max(1.5), 8.0), row.ink, 0.32);
            }
            row.ticks.iter().for_each(|&tick| canvas.line(&[(x(tick), y - 4.0), (x(tick), y + 4.0)], row.ink, 1.2, ""));
            if let Some(value) = row.value {
                canvas.marker((x(value), y), 4.2, row.ink);
            }
            canvas.tip(
                (x(row.value.or(row.span.map(|(low, high)| (low + high) / 2.0)).unwrap_or(self.axis.low)), y),
                &row.tip,
            );
        }
        bottom + 42.0
    }
}
