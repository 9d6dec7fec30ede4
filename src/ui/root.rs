//! The component that holds the page.

use super::app::App;
use super::runtime::Runtime;
use super::{events, host, shell};
use crate::worker::client::Client;
use std::rc::Rc;
use wasm_bindgen::{JsCast, UnwrapThrowExt};
use web_sys::Element;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
struct RootProps {
    client: Rc<Client>,
    /// What the visitor sees until there is more to show, and the element that then takes its place.
    splash: Element,
    root: Element,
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
    // Not in an effect, since charts and dialogs need to be in the document as they are drawn.
    let session = app.session();
    let has_more_to_show = session.has_analysis() || session.failure().is_some() || session.progress().is_some();
    if has_more_to_show && props.splash.is_connected() {
        _ = props.splash.replace_with_with_node_1(&props.root);
    }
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

pub fn mount(splash: Element, client: Rc<Client>) {
    let root = host::document().create_element("div").expect_throw("a div can be made");
    root.set_id("app");
    yew::Renderer::<Root>::with_root_and_props(root.clone(), RootProps { client, splash, root }).render();
}
