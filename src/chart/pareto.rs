//! Bars from the largest down, with the running share of the total.

use super::canvas::{Anchor, Canvas, Ink, fit};
use crate::text::{count, fixed};

#[derive(Clone, Debug, PartialEq)]
pub struct Bar {
    pub label: String,
    pub value: f64,
    pub ink: Ink,
    pub tip: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Pareto {
    pub bars: Vec<Bar>,
    /// Includes bars that are not drawn.
    pub total: f64,
}

impl Pareto {
    pub(super) fn draw(&self, canvas: &mut Canvas) -> f64 {
        let (top, pitch, right) = (24.0, 36.0, canvas.width - 112.0);
        let largest = self.bars.iter().map(|bar| bar.value).fold(1.0, f64::max);
        let share_x = |share: f64| canvas.width - 104.0 + 64.0 * share;
        let running = self.bars.iter().scan(0.0, |sum, bar| {
            *sum += bar.value / self.total.max(1.0);
            Some(*sum)
        });
        let points: Vec<(f64, (f64, f64))> = running
            .zip(0..)
            .map(|(share, row)| (share, (share_x(share), top + pitch * f64::from(row) + 22.0)))
            .collect();
        canvas.text(canvas.width, 8.0, "running share", Anchor::End, Ink::Muted);
        canvas.line(&points.iter().map(|&(_, at)| at).collect::<Vec<_>>(), Ink::Muted, 1.2, "");
        for (bar, &(share, (x, y))) in self.bars.iter().zip(&points) {
            let length = (right - 40.0) * bar.value / largest;
            canvas.text(0.0, y - 15.0, &fit(&bar.label, right), Anchor::Start, Ink::Text);
            canvas.rect((0.0, y - 5.0), (length.max(1.0), 11.0), bar.ink, 0.85);
            canvas.label(length + 6.0, y, &count(bar.value), Anchor::Start, Ink::Text, true);
            canvas.marker((x, y), 2.6, Ink::Muted);
            let shown = if share < 1.0 - 1e-9 { share.min(0.99) } else { 1.0 };
            canvas.text(canvas.width, y, &format!("{}%", fixed(shown * 100.0, 0)), Anchor::End, Ink::Muted);
            canvas.tip((length.max(10.0) - 4.0, y), &bar.tip);
        }
        top + pitch * self.bars.len() as f64 + 4.0
    }
}
