//! The tasks behind a decision, before they are put in words.

use crate::analysis::review::Check;
use crate::analysis::tasks::Page;

pub enum TaskList {
    Broke { check: Box<Check>, page: Page, fixed: usize },
    Failing { check: Box<Check>, page: Page },
}
