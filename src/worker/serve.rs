//! The worker's end: hands each request to the session's data, with steps one at a time.

use super::files::{self, ByteMeter, Pauses};
use super::protocol::{self, ToPage, ToWorker};
use crate::session::Versions;
use crate::session::messages::Request;
use js_sys::{Array, Date};
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

/// The page is drawn again for each word of progress, on a core that the browser needs for reading.
const TELL_EVERY_MS: f64 = 250.0;

#[derive(Default)]
struct Worker {
    versions: Versions,
    /// The first is running.
    steps: RefCell<VecDeque<(u32, Request, Array)>>,
    /// Steps with an id below this have been cancelled.
    cancelled_below: Cell<u32>,
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn send(id: u32, body: &ToPage) {
    let message = protocol::pack(id, body, &Array::new())
        .or_else(|failure| protocol::pack(id, &ToPage::Reply(Err(failure)), &Array::new()));
    // If the page is gone there is nobody to tell.
    let _ = message.map(|message| scope().post_message(&message));
}

#[wasm_bindgen]
pub fn start_worker() {
    let worker = Rc::new(Worker::default());
    let listener =
        Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| match protocol::unpack(&event.data()) {
            (id, Ok(ToWorker::Ask(request)), files) => worker.clone().handle(id, request, files),
            (id, Ok(ToWorker::Cancel), _) => worker.cancelled_below.set(id),
            (id, Err(failure), _) => send(id, &ToPage::Reply(Err(failure))),
        });
    scope().set_onmessage(Some(listener.into_js_value().unchecked_ref()));
}

impl Worker {
    fn handle(self: Rc<Self>, id: u32, request: Request, files: Array) {
        if let Request::Step(..) = request {
            self.steps.borrow_mut().push_back((id, request, files));
            if self.steps.borrow().len() == 1 {
                spawn_local(self.run_steps());
            }
        } else {
            spawn_local(async move {
                let files = files::inputs(&files, &Rc::default());
                send(id, &ToPage::Reply(self.versions.answer(request, files, &Pauses::new(|| true)).await));
            });
        }
    }

    async fn run_steps(self: Rc<Self>) {
        loop {
            let Some((id, request, files)) = self.steps.borrow().front().cloned() else { return };
            let meter = Rc::new(ByteMeter::default());
            let told = Cell::new(0.0);
            let pauses = Pauses::new(|| {
                if Date::now() - told.get() >= TELL_EVERY_MS {
                    told.set(Date::now());
                    send(id, &ToPage::Progress(meter.share()));
                }
                id >= self.cancelled_below.get()
            });
            send(id, &ToPage::Reply(self.versions.answer(request, files::inputs(&files, &meter), &pauses).await));
            self.steps.borrow_mut().pop_front();
        }
    }
}
