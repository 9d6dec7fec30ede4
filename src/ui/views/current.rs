//! The view that the address names, under its heading.

use super::{compare, data, history, intake, judge, map, plan, reading, results, review, risks, scope, spread};
use crate::session::View;
use crate::ui::app::App;
use crate::ui::host;
use crate::ui::widgets::{maybe, note};
use yew::prelude::*;

/// The build renders `docs/methods.md` into the page, so it is there offline.
fn methods() -> Html {
    let page =
        host::document().get_element_by_id("methods-page").map(|template| template.inner_html()).unwrap_or_default();
    html! { <article class="card prose">{Html::from_html_unchecked(page.into())}</article> }
}

pub fn current(app: &App) -> Html {
    let view = app.route().view;
    let ask = if view == View::Methods { None } else { app.summary().questions.first() };
    let body = match view {
        View::Data => data::view(app),
        _ if ask.is_some() => Html::default(),
        View::Results if app.route().is_history() => history::view(app),
        View::Results => results::view(app),
        View::Compare => compare::view(app),
        View::Judge => judge::view(app),
        View::Spread => spread::view(app),
        View::Map => map::view(app),
        View::Risks => risks::view(app),
        View::Plan => plan::view(app),
        View::Review => review::view(app),
        View::Methods => methods(),
    };
    let is_first_screen = view == View::Results
        && !app.route().is_history()
        && (app.example().is_some() || app.summary().sources.is_empty());
    let how_read = match ask {
        Some(ask) => Some(reading::question(app, ask)),
        None if view == View::Methods || is_first_screen => None,
        None => reading::line(app),
    };
    let credit = match app.example() {
        Some(example) if view == View::Results => note(&example.note()),
        _ => Html::default(),
    };
    html! {
        <div class="view" key={format!("{} {}", app.route().name(), app.session().openings())}>
            {maybe(is_first_screen.then(|| intake::welcome(app)))}
            <div class="heading"><h1>{app.route().question()}</h1>{ask.is_none().then(|| scope::selectors(app))}</div>
            {maybe(how_read)}
            {credit}
            {body}
        </div>
    }
}
