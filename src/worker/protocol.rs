//! What the page asks of the worker, and what it hears back.

use crate::analysis::tasks::{Page, Query};
use crate::analysis::{Analysis, Settings};
use crate::data::{Change, Kind, Risk};
use crate::engine::examples::Example;
use crate::engine::{Loading, Refusal, Summary};
use js_sys::{Array, Reflect};
use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser::Error as _};
use std::rc::Rc;
use wasm_bindgen::prelude::*;

/// Crosses as JSON text. These types are saved as JSON anyway, and a second codec for them would only add bytes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct AsJson<T>(pub Rc<T>);

impl<T: Serialize> Serialize for AsJson<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&serde_json::to_string(&*self.0).map_err(S::Error::custom)?)
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for AsJson<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(Rc::new(
            serde_json::from_slice(String::deserialize(deserializer)?.as_bytes()).map_err(D::Error::custom)?,
        )))
    }
}

/// A step that changes what is loaded. Steps run one at a time, in order.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Step {
    /// The files travel beside the request.
    Load(Loading),
    Example(Example),
    Link(String),
    /// Saved data, as JSON.
    Restore(String),
    Change(usize, Change),
    /// Back to an earlier version.
    Revert(u32),
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Request {
    Step(Step),
    Cancel,
    Analyze(AsJson<Settings>),
    Tasks {
        settings: AsJson<Settings>,
        query: Query,
        from: usize,
        most: usize,
    },
    /// The data as it is saved, if it has at most this many rows.
    Snapshot {
        most_rows: usize,
    },
    Json(AsJson<Settings>),
    /// `passband.analyze`, which leaves the loaded data alone.
    Api {
        options: String,
    },
}

/// What is loaded now.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Loaded {
    pub version: u32,
    pub example: Option<Example>,
    pub summary: Summary,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stepped {
    pub loaded: Loaded,
    pub risks: Vec<(String, Vec<Risk>)>,
    /// From a project or a link.
    pub settings: Option<AsJson<Settings>>,
    pub kinds: Vec<Kind>,
    pub replaced_results: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Snapshot {
    pub version: u32,
    pub data: Option<String>,
    pub digests: Vec<Option<String>>,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Reply {
    /// The share of the bytes read so far. More replies follow.
    Progress(f64),
    Stepped(Box<Stepped>),
    Refused(Refusal),
    Analysis(u32, Box<Analysis>),
    Tasks(Page),
    Snapshot(Snapshot),
    Text(String),
    Done,
}

/// A message is `[id, body, files]`, where each file is `[path, Blob]`.
pub fn pack(id: u32, body: &impl Serialize, files: &Array) -> Result<JsValue, String> {
    let body = serde_wasm_bindgen::to_value(body).map_err(|error| error.to_string())?;
    Ok(Array::of3(&id.into(), &body, files).into())
}

pub fn unpack<T: DeserializeOwned>(message: &JsValue) -> (u32, Result<T, String>, Array) {
    let part = |index: u32| Reflect::get_u32(message, index).unwrap_or_default();
    (
        part(0).as_f64().unwrap_or(0.0) as u32,
        serde_wasm_bindgen::from_value(part(1)).map_err(|error| error.to_string()),
        part(2).unchecked_into(),
    )
}
