//! The views, and their URL fragments. A fragment that has been released keeps working.

use crate::report::plan::Inputs;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum View {
    Data,
    #[default]
    Results,
    Compare,
    Judge,
    Spread,
    Map,
    Risks,
    Plan,
    Review,
    Methods,
}

/// Name, the question in the menu, and the question in full.
const VIEWS: [(View, &str, &str, &str); 10] = [
    (View::Data, "Data", "What was read?", "What was read?"),
    (View::Results, "Results", "Does it always work?", "Does it work every time?"),
    (View::Compare, "Compare", "Is one better?", "Is one system better?"),
    (View::Judge, "Judge", "What is the true rate?", "What is the true rate behind the judge's?"),
    (View::Spread, "Spread", "Is it steady?", "Is it steady across conditions?"),
    (View::Map, "Map", "What is untested?", "Which rules hold under which circumstances, and what is untested?"),
    (View::Risks, "Risks", "What to fix first?", "What should be fixed first?"),
    (View::Plan, "Plan", "How much evidence?", "How much evidence is needed?"),
    (View::Review, "Review", "Can we launch?", "Can we launch?"),
    (View::Methods, "Methods", "", "How is it all computed?"),
];

impl View {
    pub fn in_menu() -> impl Iterator<Item = Self> {
        VIEWS.iter().map(|&(view, ..)| view).filter(|&view| view != Self::Methods)
    }

    pub fn name(self) -> &'static str {
        VIEWS[self as usize].1
    }

    pub fn hint(self) -> &'static str {
        VIEWS[self as usize].2
    }

    pub fn question(self) -> &'static str {
        VIEWS[self as usize].3
    }

    pub fn fragment(self) -> String {
        format!("#{}", self.name().to_lowercase())
    }
}

/// `#view/part?key=value`, or `#share/…`, which shows the Review.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    pub view: View,
    pub part: String,
    pub inputs: Inputs,
    pub shared: Option<String>,
}

impl Route {
    pub fn parse(fragment: &str) -> Self {
        let fragment = fragment.trim_start_matches(['#', '/']);
        let (path, query) = fragment.split_once('?').unwrap_or((fragment, ""));
        let (name, part) = path.split_once('/').unwrap_or((path, ""));
        if name == "share" {
            return Self { view: View::Review, shared: Some(part.into()), ..Self::default() };
        }
        let decoded = |text: &str| js_sys::decode_uri_component(text).map_or(text.into(), String::from);
        Self {
            view: VIEWS
                .iter()
                .find(|(_, known, ..)| known.eq_ignore_ascii_case(name))
                .map_or(View::Results, |&(view, ..)| view),
            part: part.into(),
            inputs: query
                .split('&')
                .filter_map(|pair| pair.split_once('='))
                .take(40)
                .map(|(key, value)| (key.into(), decoded(value)))
                .collect(),
            shared: None,
        }
    }
}
