//! The browser's services. The few that are chains of callbacks live in `www/host.js`.

use js_sys::{Array, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{DataTransfer, Document, FileList, Window};

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    #[wasm_bindgen(js_name = listReviews)]
    pub fn list_reviews() -> Promise;
    #[wasm_bindgen(js_name = readReview)]
    pub fn read_review(id: &str) -> Promise;
    #[wasm_bindgen(js_name = writeReview)]
    pub fn write_review(record: &JsValue) -> Promise;
    #[wasm_bindgen(js_name = deleteReview)]
    pub fn delete_review(id: &str) -> Promise;
    #[wasm_bindgen(js_name = rememberReview)]
    pub fn remember_review(id: &str);
    #[wasm_bindgen(js_name = rememberedReview)]
    pub fn remembered_review() -> Option<String>;
    pub fn seed() -> String;
    pub fn moment(time: f64) -> String;
    #[wasm_bindgen(js_name = droppedFiles)]
    pub fn dropped_files(transfer: &DataTransfer) -> Promise;
    #[wasm_bindgen(js_name = pickedFiles)]
    pub fn picked_files(files: &FileList) -> Array;
    #[wasm_bindgen(js_name = takeEarlyInput)]
    pub fn take_early_input() -> Array;
    #[wasm_bindgen(js_name = textFile)]
    pub fn text_file(name: &str, text: &str) -> Array;
    pub fn download(name: &str, media_type: &str, text: &str);
    #[wasm_bindgen(js_name = downloadPng)]
    pub fn download_png(name: &str, svg: &str) -> Promise;
    pub fn copy(text: &Promise) -> Promise;
    #[wasm_bindgen(js_name = copyPng)]
    pub fn copy_png(svg: &Promise) -> Promise;
    #[wasm_bindgen(js_name = fillScreen)]
    pub fn fill_screen(is_wanted: bool);
    #[wasm_bindgen(js_name = letBackCloseDialog)]
    pub fn let_back_close_dialog();
    pub fn today() -> String;
}

pub fn window() -> Window {
    js_sys::global().unchecked_into()
}

pub fn document() -> Document {
    window().document().expect_throw("the page has a document")
}

pub async fn settled(promise: Promise) -> Result<JsValue, JsValue> {
    JsFuture::from(promise).await
}

pub fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}

/// Adds a step to the browser's history.
pub fn go_to(fragment: &str) {
    let _ = window().location().set_hash(fragment);
}

/// Changes the address without adding a step.
pub fn replace_fragment(fragment: &str) {
    let _ = window().history().and_then(|history| history.replace_state_with_url(&JsValue::NULL, "", Some(fragment)));
}

/// The page's address without its fragment; `None` for a local file, which nobody else can open.
pub fn public_address() -> Option<String> {
    let address = window().location().href().ok().filter(|address| address.starts_with("http"))?;
    address.split('#').next().map(String::from)
}
