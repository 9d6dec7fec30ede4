//! What a first visit shows while the module loads. The build draws it.

use super::examples::Example;
use super::one_shot::run;
use super::refusal::Refusal;
use super::versions::open_example;
use crate::analysis;
use crate::report::Context;
use crate::report::export::{at_a_glance, html};

/// The first example's credit, sentence and chart, as HTML for the page's styles.
pub fn first_screen() -> Result<String, Refusal> {
    let workspace = run(async |checkpoint| open_example(Example::FIRST, checkpoint).await)?.workspace;
    let settings = &Example::FIRST.settings();
    let analysis = &analysis::analyze(&workspace.dataset, settings, None);
    let context = Context { analysis, settings, notices: &workspace.notices(), measured: &workspace.measured() };
    Ok(html::for_page(&Example::FIRST.note(), &at_a_glance(context)))
}
