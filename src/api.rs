//! What scripts call: the page itself, its first screen, and the analysis behind `passband.analyze`.

use crate::session::Failure;
use crate::session::messages::{Reply, Request};
use crate::worker::client::Client;
use js_sys::{Array, Function, Promise};
use std::rc::Rc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(start)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
}

/// For the build, which puts it in the page.
#[wasm_bindgen]
pub fn first_screen() -> Result<String, JsError> {
    crate::session::first_screen().map_err(|refusal| JsError::new(&refusal.to_string()))
}

#[wasm_bindgen]
pub struct Page {
    client: Rc<Client>,
}

#[wasm_bindgen]
impl Page {
    /// Draws the page in place of `splash`, once it has something to show. `spawn_worker` returns a `Worker` that has
    /// called `start_worker`.
    #[wasm_bindgen(constructor)]
    pub fn new(splash: web_sys::Element, spawn_worker: Function) -> Self {
        let client = Client::new(spawn_worker);
        crate::ui::mount(splash, client.clone());
        Self { client }
    }

    /// `files` holds `[path, Blob]` pairs. Resolves to JSON text, or rejects with the reason for refusing.
    pub fn analyze(&self, files: Array, options: String) -> Promise {
        let client = self.client.clone();
        wasm_bindgen_futures::future_to_promise(async move {
            match client.ask_with(Request::Api { options }, &files, yew::Callback::noop()).await {
                Ok(Reply::Text(json)) => Ok(json.into()),
                other => Err(JsError::new(&other.err().unwrap_or(Failure::Misunderstood).to_string()).into()),
            }
        })
    }
}
