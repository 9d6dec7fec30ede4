//! One file per view. Each opens with its answer, then the picture, the table, and how it is computed.

mod compare;
mod data;
mod intake;
mod judge;
mod map;
pub mod map_cell;
mod map_layout;
mod mix;
mod plan;
mod results;
mod review;
pub mod risk_editor;
mod risks;
mod scope;
mod spread;
mod task_squares;

use super::app::App;
use super::host;
use super::route::View;
use yew::prelude::*;

/// The build renders `docs/methods.md` into the page, so it is there offline.
fn methods() -> Html {
    let page =
        host::document().get_element_by_id("methods-page").map(|template| template.inner_html()).unwrap_or_default();
    html! { <article class="card prose">{Html::from_html_unchecked(page.into())}</article> }
}

pub fn current(app: &App) -> Html {
    let view = app.state.route.view;
    let body = match view {
        View::Data => data::view(app),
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
    let is_first_screen =
        view == View::Results && (app.state.loaded.example.is_some() || app.summary().sources.is_empty());
    html! {
        <div class="view" key={view.name()}>
            {is_first_screen.then(|| intake::welcome(app))}
            <div class="heading"><h1>{view.question()}</h1>{scope::selectors(app)}</div>
            {app.state.loaded.example.filter(|_| view == View::Results).map(|example| super::widgets::note(&format!("Example. {}", example.credit())))}
            {body}
        </div>
    }
}
