//! The judge against people: the correction, the sample to label, and the screen on which it is labelled.

mod labeller;
mod page;
mod sample;

pub use page::view;
