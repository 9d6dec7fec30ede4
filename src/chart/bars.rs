//! Bars, each under its label.

use super::canvas::{Anchor, Canvas, Ink, fit};
use crate::text::count;

#[derive(Clone, Debug, PartialEq)]
pub struct Bar {
    pub label: String,
    pub value: f64,
    pub ink: Ink,
    pub tip: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bars(pub Vec<Bar>);

impl Bars {
    pub(super) fn draw(&self, canvas: &mut Canvas) -> f64 {
        let (pitch, room) = (36.0, canvas.width - 46.0);
        let largest = self.0.iter().map(|bar| bar.value).fold(1.0, f64::max);
        for (bar, y) in self.0.iter().zip((0..).map(|row| 24.0 + pitch * f64::from(row))) {
            let length = room * bar.value / largest;
            canvas.text(0.0, y - 15.0, &fit(&bar.label, canvas.width), Anchor::Start, Ink::Text);
            canvas.rect((0.0, y - 5.0), (length.max(1.0), 11.0), bar.ink, 0.85);
            canvas.label(length + 6.0, y, &count(bar.value), Anchor::Start, Ink::Text, true);
            canvas.tip((length.max(10.0) - 4.0, y), &bar.tip);
        }
        pitch * self.0.len() as f64 + 6.0
    }
}
