pub mod analysis;
pub mod data;
pub mod engine;
pub mod import;
pub mod project;
pub mod stats;
pub mod text;
pub mod report { pub mod risks { pub fn notices(_:&crate::analysis::Analysis)->Vec<crate::data::Notice>{vec![]} } }
