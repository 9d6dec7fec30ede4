//! Whole cases as squares, in piles that stand side by side.

use super::canvas::{Anchor, Canvas, Ink, text_width, wrap};

const LARGEST: f64 = 18.0;
const TALLEST: f64 = 230.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Pile {
    /// Over the pile, and under it. Either may be blank.
    pub figure: String,
    pub label: String,
    /// How many squares of each kind, from the bottom up.
    pub counts: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Squares {
    pub piles: Vec<Pile>,
    /// Squares in a pile's row.
    pub across: u32,
    /// Each kind's words and colour. A faint kind is drawn smaller, so that colour is not the only sign.
    pub kinds: Vec<(String, Ink)>,
    pub x_title: String,
}

fn square(canvas: &mut Canvas, (x, y): (f64, f64), size: f64, ink: Ink) {
    let inset = size * if ink == Ink::Faint { 0.25 } else { 0.06 };
    match ink {
        Ink::Open => canvas.dot((x + size / 2.0, y + size / 2.0), (size * 4.4).round() / 10.0, ink),
        Ink::Series(3) => {
            canvas.area(&[(x + size / 2.0, y), (x + size, y + size - inset), (x, y + size - inset)], ink, 1.0)
        }
        _ => canvas.rect((x + inset, y + inset), (size - 2.0 * inset, size - 2.0 * inset), ink, 1.0),
    }
}

impl Squares {
    pub(super) fn draw(&self, canvas: &mut Canvas) -> f64 {
        let (piles, across) = (self.piles.len().max(1) as f64, self.across.max(1));
        let rows = self.piles.iter().map(|pile| pile.counts.iter().sum::<u32>().div_ceil(across)).max().unwrap_or(0);
        let pitch = canvas.width / piles;
        let size = (pitch / (f64::from(across) + 0.6)).min(LARGEST).min(TALLEST / f64::from(rows.max(1)));
        let top = if self.piles.iter().any(|pile| !pile.figure.is_empty()) { 20.0 } else { 2.0 };
        // Piles that grow and shrink must not move what is under them.
        let mut bottom = top + if piles > 1.0 { TALLEST } else { size * f64::from(rows) };
        let widest = self.piles.iter().map(|pile| text_width(&pile.label)).fold(0.0, f64::max);
        let stride = ((widest + 4.0) / pitch).ceil().max(1.0) as usize;
        for (index, pile) in self.piles.iter().enumerate() {
            let middle = pitch * (index as f64 + 0.5);
            let left = if piles > 1.0 { middle - size * f64::from(across) / 2.0 } else { 0.0 };
            let inks = pile.counts.iter().zip(&self.kinds).flat_map(|(&count, (_, ink))| (0..count).map(|_| *ink));
            for (ink, at) in inks.zip(0..) {
                square(
                    canvas,
                    (left + size * f64::from(at % across), bottom - size * f64::from(at / across + 1)),
                    size,
                    ink,
                );
            }
            let height = size * f64::from(pile.counts.iter().sum::<u32>().div_ceil(across));
            canvas.label(middle, bottom - height - 11.0, &pile.figure, Anchor::Middle, Ink::Text, true);
            if index.is_multiple_of(stride) {
                canvas.text(middle, bottom + 11.0, &pile.label, Anchor::Middle, Ink::Muted);
            }
        }
        if !self.x_title.is_empty() {
            canvas.text(canvas.width / 2.0, bottom + 29.0, &self.x_title, Anchor::Middle, Ink::Muted);
            bottom += 36.0;
        }
        for (words, ink) in &self.kinds {
            square(canvas, (0.0, bottom + 7.0), 13.0, *ink);
            for line in wrap(words, canvas.width - 20.0, 3) {
                canvas.text(19.0, bottom + 14.0, &line, Anchor::Start, Ink::Text);
                bottom += 17.0;
            }
        }
        bottom + 8.0
    }
}
