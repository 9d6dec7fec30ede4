//! What a “Why?” shows.

use crate::report::{Block, Slider};

#[derive(Clone, Debug, PartialEq)]
pub struct Why {
    pub question: String,
    pub answer: String,
    pub figure: Block,
    pub slider: Slider,
    /// Under the picture.
    pub rest: Vec<Block>,
}
