//! A ten-by-ten grid of counts, such as severity by occurrence.

use super::canvas::{Anchor, Canvas, Ink, text_width};

#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    pub x_title: String,
    pub y_title: String,
    /// Position from 1 to 10 on each axis, the text in the square, its colour and its tip.
    pub squares: Vec<((u8, u8), String, Ink, String)>,
}

impl Grid {
    pub(super) fn draw(&self, canvas: &mut Canvas) -> f64 {
        let (left, top, tall) = (26.0, 22.0, 26.0);
        let wide = ((canvas.width - left) / 10.0).min(72.0);
        let corner = |x: u8, y: u8| (left + wide * f64::from(x - 1), top + tall * f64::from(10 - y));
        canvas.text(0.0, 8.0, &self.y_title, Anchor::Start, Ink::Muted);
        for step in 1..=10 {
            canvas.text(left - 7.0, corner(1, step).1 + tall / 2.0, &step.to_string(), Anchor::End, Ink::Muted);
            canvas.text(
                corner(step, 1).0 + wide / 2.0,
                top + 10.0 * tall + 11.0,
                &step.to_string(),
                Anchor::Middle,
                Ink::Muted,
            );
            (1..=10).for_each(|y| canvas.rect(corner(step, y), (wide - 2.0, tall - 2.0), Ink::Shade, 1.0));
        }
        canvas.text(left + 5.0 * wide, top + 10.0 * tall + 30.0, &self.x_title, Anchor::Middle, Ink::Muted);
        for ((x, y), text, ink, tip) in &self.squares {
            let (x, y) = corner((*x).clamp(1, 10), (*y).clamp(1, 10));
            let middle = (x + wide / 2.0 - 1.0, y + tall / 2.0 - 1.0);
            canvas.rect((x, y), (wide - 2.0, tall - 2.0), *ink, 1.0);
            // Where there is no room for the word after the count, the tip has it.
            let text = if text_width(text) * 0.95 < wide { text } else { text.split(' ').next().unwrap_or(text) };
            canvas.label(middle.0, middle.1, text, Anchor::Middle, Ink::Paper, true);
            canvas.tip(middle, tip);
        }
        top + 10.0 * tall + 42.0
    }
}
