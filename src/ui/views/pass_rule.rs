//! A pass rule as a sentence to fill in.

use crate::import::SourceChange;
use crate::import::recipe::{PassWhen, Reshape};
use crate::text::shorten;
use crate::ui::widgets::*;
use yew::prelude::*;

const TESTS: [(&str, &str); 3] = [("==", "is one of"), (">=", "is at least"), ("<=", "is at most")];

#[derive(PartialEq, Properties)]
pub struct PassRuleProps {
    pub columns: Vec<String>,
    pub on_change: Callback<SourceChange>,
}

/// Applied by a button or Enter, since each part is on the way to a rule.
#[function_component]
pub fn PassRule(props: &PassRuleProps) -> Html {
    let (column, test, value) = (use_state(String::new), use_state(|| "=="), use_state(String::new));
    let rule = format!("{}{}{}", *column, *test, *value).parse::<PassWhen>().ok();
    let is_ready = rule.is_some();
    let on_change = props.on_change.clone();
    let onsubmit = move |event: SubmitEvent| {
        event.prevent_default();
        if let Some(rule) = rule.clone() {
            on_change.emit(SourceChange::Reshape(vec![Reshape::Passes(rule)]));
        }
    };
    let columns = props.columns.iter().map(|name| (name.clone(), shorten(name, 40)));
    let columns = [(String::new(), "choose a column".into())].into_iter().chain(columns);
    let (set_column, set_test, set_value) = (column.setter(), test.setter(), value.setter());
    let on_value = Callback::from(move |text| set_value.set(text));
    let passing_value = Typing {
        placeholder: if *test == "==" { "good, fine" } else { "0.8" },
        ..Typing::text(FieldLabel::hidden("Passing value"), "medium", &value, on_value)
    };
    html! {
        <form class="controls" {onsubmit}>
            {select("A trial passes when", columns, &*column, Callback::from(move |name| set_column.set(name)))}
            {select(FieldLabel::hidden("Test"), TESTS, &*test, Callback::from(move |test| set_test.set(test)))}
            {passing_value.draw()}
            <button type="submit" disabled={!is_ready}>{"Use this rule"}</button>
        </form>
    }
}
