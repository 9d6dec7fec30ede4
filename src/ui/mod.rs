//! The page: one state, one action enum and one pure reducer, with a file per view and shared widgets.

mod app;
mod commands;
mod dialogs;
mod events;
mod exports;
mod host;
mod route;
mod saving;
mod shell;
mod state;
mod views;
mod widgets;

use crate::worker::client::Client;
use app::{App, Services};
use state::State;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
struct RootProps {
    client: Rc<Client>,
}

#[function_component]
fn Root(props: &RootProps) -> Html {
    let state = use_reducer(|| State::at(route::Route::parse(&host::fragment())));
    let services = use_memo((), |()| Services::new(props.client.clone(), state.dispatcher()));
    let app = App::new(Rc::new((*state).clone()), services);
    use_effect_with((), {
        let app = app.clone();
        move |()| {
            app.start();
            let listeners = events::listen(&app);
            move || drop(listeners)
        }
    });
    // A row that moves in a ranking takes the keyboard's focus with it.
    let focused = host::document().active_element();
    use_effect({
        let app = app.clone();
        move || {
            app.keep_analysis_fresh();
            app.keep_saved();
            let is_lost = host::document().active_element().is_none_or(|active| active.tag_name() == "BODY");
            focused
                .filter(|element| is_lost && element.is_connected())
                .map(|element| element.unchecked_into::<web_sys::HtmlElement>().focus());
        }
    });
    use_effect_with(state.route.view, |view| host::document().set_title(&format!("{} · Passband", view.name())));
    html! { <ContextProvider<App> context={app.handle()}>{shell::page(&app)}</ContextProvider<App>> }
}

pub fn mount(root: web_sys::Element, client: Rc<Client>) {
    root.set_inner_html("");
    yew::Renderer::<Root>::with_root_and_props(root, RootProps { client }).render();
}
