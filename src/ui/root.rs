//! The component that holds the page.

use super::app::App;
use super::runtime::Runtime;
use super::{events, host, shell};
use crate::worker::client::Client;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
struct RootProps {
    client: Rc<Client>,
}

#[function_component]
fn Root(props: &RootProps) -> Html {
    let redraw = use_force_update();
    let app = App::new(use_memo((), |()| Runtime::new(props.client.clone(), redraw)));
    use_effect_with((), {
        let app = app.handle();
        move |()| {
            app.runtime.start();
            events::keep_retrying(&app);
            let listeners = events::listen(&app);
            events::take_early_input(&app);
            move || drop(listeners)
        }
    });
    // A row that moves in a ranking takes the keyboard's focus with it.
    let focused = host::document().active_element();
    use_effect(move || {
        let is_lost = host::document().active_element().is_none_or(|active| active.tag_name() == "BODY");
        focused
            .filter(|element| is_lost && element.is_connected())
            .map(|element| element.unchecked_into::<web_sys::HtmlElement>().focus());
    });
    use_effect_with(app.route().name(), |name| host::document().set_title(&format!("{name} · Passband")));
    html! { <ContextProvider<App> context={app.handle()}>{shell::page(&app)}</ContextProvider<App>> }
}

pub fn mount(root: web_sys::Element, client: Rc<Client>) {
    root.set_inner_html("");
    yew::Renderer::<Root>::with_root_and_props(root, RootProps { client }).render();
}
