//! The team's word on what a check doubts: tasks that are gone on purpose, and groups that are no families.

use crate::analysis::review::{Check, Finding, Obstacle, Remark};
use crate::model::FileDoubt;
use crate::session::edit::ReviewEdit;
use crate::text::{list_some, quoted};
use crate::ui::app::App;
use crate::ui::widgets::*;
use yew::prelude::*;

/// The button that answers this check's doubt, if it has one.
pub fn answer(app: &App, check: &Check) -> Option<Html> {
    let review = &app.settings().review;
    let retire = |label: &str, names: &[String]| {
        button(label, app.sends_edit(ReviewEdit::SetRetired([&review.retired, names].concat())))
    };
    if let Some(gap) = check.gap.as_ref().filter(|gap| gap.decides && !gap.completeness.names.is_empty()) {
        return Some(retire("They were retired on purpose", &gap.completeness.names));
    }
    if let Finding::Open(Obstacle::FilesInDoubt(doubt, names)) = &check.finding {
        return match doubt {
            FileDoubt::Unread => Some(retire("They hold no results", names)),
            FileDoubt::LabelsOfAnotherRun => Some(retire("They are of another run", names)),
            _ => None,
        };
    }
    let Some(Remark::Families(shown_by)) = check.remarks.iter().find(|remark| matches!(remark, Remark::Families(_)))
    else {
        return None;
    };
    let columns = review.not_families.iter().chain([shown_by]).cloned().collect();
    Some(button("They are separate tasks", app.sends_edit(ReviewEdit::SetNotFamilies(columns))))
}

/// What has been said, each with a way to take it back.
pub fn said(app: &App) -> Html {
    let review = &app.settings().review;
    let item = |lead: &str, names: &[String], label: &str, edit: ReviewEdit| {
        let some: Vec<String> = names.iter().take(5).map(|name| quoted(name)).collect();
        let text = format!("{lead}: {}.", list_some(&some, 5, names.len()));
        (!names.is_empty())
            .then(|| html! { <div class="item"><p>{text}</p>{button(label, app.sends_edit(edit))}</div> })
    };
    all(vec![
        maybe(item("Retired on purpose", &review.retired, "Expect them again", ReviewEdit::SetRetired(Vec::new()))),
        maybe(item(
            "No families of tasks",
            &review.not_families,
            "Check for families again",
            ReviewEdit::SetNotFamilies(Vec::new()),
        )),
    ])
}
