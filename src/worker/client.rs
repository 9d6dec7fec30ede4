//! The page's end of the worker: matches replies to requests, and starts a new worker if this one crashes.

use super::protocol::{self, Reply, Request};
use gloo_events::EventListener;
use js_sys::{Array, Function};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, Worker};
use yew::Callback;
use yew::platform::pinned::oneshot;

/// A worker that cannot even start is not restarted for ever.
const MOST_RESTARTS: u32 = 20;
const CRASHED: &str = "The background worker stopped, perhaps for lack of memory.";

struct Waiting {
    id: u32,
    reply: oneshot::Sender<Reply>,
    progress: Callback<f64>,
}

pub struct Client {
    spawn: Function,
    worker: RefCell<Option<(Worker, [EventListener; 2])>>,
    waiting: RefCell<Vec<Waiting>>,
    next_id: Cell<u32>,
    restarts: Cell<u32>,
    /// Called after a crash, once a new, empty worker is running.
    pub on_restart: RefCell<Callback<()>>,
}

impl PartialEq for Client {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Client {
    pub fn new(spawn: Function) -> Rc<Self> {
        let (worker, waiting, next_id, restarts, on_restart) = Default::default();
        let client = Rc::new(Self { spawn, worker, waiting, next_id, restarts, on_restart });
        client.start();
        client
    }

    fn start(self: &Rc<Self>) {
        let Ok(worker) = self.spawn.call0(&JsValue::NULL).map(Worker::unchecked_from_js) else { return };
        let (hearing, failing) = (self.clone(), self.clone());
        let on_message = EventListener::new(&worker, "message", move |event| {
            hearing.hear(&event.unchecked_ref::<MessageEvent>().data())
        });
        let on_error = EventListener::new(&worker, "error", move |_| {
            let client = failing.clone();
            // Not from inside the listener, which the restart drops.
            wasm_bindgen_futures::spawn_local(async move { client.restart() });
        });
        self.worker.replace(Some((worker, [on_message, on_error])));
    }

    fn hear(&self, message: &JsValue) {
        let (id, reply, _) = protocol::unpack(message);
        match reply.unwrap_or_else(|error| Reply::Refused(error.into())) {
            Reply::Progress(share) => {
                let progress = self
                    .waiting
                    .borrow()
                    .iter()
                    .find(|waiting| waiting.id == id)
                    .map(|waiting| waiting.progress.clone());
                progress.inspect(|progress| progress.emit(share));
            }
            reply => {
                let waiting = self.waiting.borrow_mut().extract_if(.., |waiting| waiting.id == id).next();
                waiting.map(|waiting| waiting.reply.send(reply));
            }
        }
    }

    fn restart(self: &Rc<Self>) {
        self.worker.take().inspect(|(worker, _)| worker.terminate());
        self.waiting.take();
        self.restarts.update(|restarts| restarts + 1);
        if self.restarts.get() <= MOST_RESTARTS {
            self.start();
            self.on_restart.borrow().clone().emit(());
        }
    }

    pub async fn ask(&self, request: Request) -> Reply {
        self.ask_with(request, &Array::new(), Callback::noop()).await
    }

    pub async fn ask_with(&self, request: Request, files: &Array, progress: Callback<f64>) -> Reply {
        self.next_id.update(|id| id + 1);
        let (id, (reply, heard)) = (self.next_id.get(), oneshot::channel());
        let sent = protocol::pack(id, &request, files).and_then(|message| match &*self.worker.borrow() {
            Some((worker, _)) => {
                worker.post_message(&message).map_err(|_| "That could not be handed to the worker.".to_string())
            }
            None => Err(format!("{CRASHED} Reload the page.")),
        });
        if let Err(message) = sent {
            return Reply::Refused(message.into());
        }
        self.waiting.borrow_mut().push(Waiting { id, reply, progress });
        heard.await.unwrap_or_else(|_| Reply::Refused(CRASHED.to_string().into()))
    }
}
