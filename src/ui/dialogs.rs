//! The dialogs that any view can open.

use super::app::{App, use_app};
use super::exports::{Export, download_table};
use super::state::{Action, Dialog};
use super::views;
use super::widgets::*;
use crate::analysis::tasks::{PAGE, Page, Query};
use crate::report;
use crate::text::count;
use crate::worker::protocol::{AsJson, Reply, Request};
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlDialogElement;
use yew::prelude::*;

const MOST_IN_CSV: usize = 200_000;

#[derive(PartialEq, Properties)]
struct ModalProps {
    title: String,
    children: Html,
}

#[function_component]
fn Modal(props: &ModalProps) -> Html {
    let (app, node) = (use_app(), use_node_ref());
    use_effect_with(node.clone(), |node| {
        let opener = super::host::document().active_element();
        node.cast::<HtmlDialogElement>().map(|dialog| dialog.show_modal());
        move || _ = opener.map(|opener| wasm_bindgen::JsCast::unchecked_into::<web_sys::HtmlElement>(opener).focus())
    });
    html! {
        <dialog ref={node} aria-labelledby="dialog-title" onclose={app.on(|app, _| app.dispatch(Action::Show(None)))}>
            <div class="title"><h2 id="dialog-title">{&props.title}</h2>{button("Close", app.click(|app| app.dispatch(Action::Show(None))))}</div>
            {props.children.clone()}
        </dialog>
    }
}

async fn fetch(app: &App, query: &Query, from: usize, most: usize) -> Page {
    match app
        .services
        .client
        .ask(Request::Tasks { settings: AsJson(app.now().state.settings.clone()), query: query.clone(), from, most })
        .await
    {
        Reply::Tasks(page) => page,
        _ => Page::default(),
    }
}

#[derive(PartialEq, Properties)]
pub struct TaskListProps {
    pub query: Query,
}

/// Asks the worker for one page at a time.
#[function_component]
pub fn TaskList(props: &TaskListProps) -> Html {
    let (app, number, page) = (use_app(), use_state(|| 0), use_state(|| None));
    use_effect_with((props.query.clone(), *number), {
        let (app, page) = (app.clone(), page.clone());
        move |(query, number)| {
            let (query, from) = (query.clone(), number * PAGE);
            spawn_local(async move { page.set(Some(fetch(&app, &query, from, PAGE).await)) });
        }
    });
    let Some(page) = page.as_ref() else { return html! { <p>{"Listing…"}</p> } };
    let query = props.query.clone();
    let download = app.click(move |app| {
        let (app, query) = (app.clone(), query.clone());
        spawn_local(async move {
            download_table(&report::tasks::table(&query.title, &fetch(&app, &query, 0, MOST_IN_CSV).await))
        });
    });
    let label =
        if page.total > MOST_IN_CSV { format!("The first {} as CSV", count(MOST_IN_CSV)) } else { "CSV".into() };
    let turn = number.setter();
    html! {
        <>
            {grid(&app, &report::tasks::table(&props.query.title, page), 0..PAGE)}
            <div class="actions">{pager(*number, page.total.div_ceil(PAGE), Callback::from(move |number| turn.set(number)))}{button(&label, download)}</div>
        </>
    }
}

fn share(app: &App, link: &Result<String, String>) -> Html {
    let contents = "It holds the whole review: task ids, system names, outcomes, human labels, short label columns, your settings, notes and risks, and the files' names. It holds no prompts or model outputs, except the first words of an input that serves as a task's id.";
    let project = app.click(|app| app.export(Export::Project));
    match link.clone() {
        Ok(link) => html! {
            <>
                <p>{format!("Anyone with this link can read the review. {contents} The review travels in the link itself, and no server sees it.")}</p>
                <label class="field wide"><span>{format!("Link ({} characters; some chat programs cut long links)", count(link.len()))}</span><input readonly=true value={link.clone()}/></label>
                <div class="actions">
                    {primary("Copy the link", app.click(move |app| {
                        let (app, link) = (app.clone(), link.clone());
                        app.dispatch(Action::Show(None));
                        spawn_local(async move { app.copy(link, "the link").await });
                    }))}
                    {button("Save a project file", project)}
                </div>
            </>
        },
        Err(reason) => {
            html! { <><p>{reason}</p><p>{format!("Send the project file in its place. {contents}")}</p>{primary("Save a project file", project)}</> }
        }
    }
}

pub fn current(app: &App) -> Html {
    let content = app.state.dialog.as_ref().and_then(|dialog| match dialog {
        Dialog::Tasks(query) => Some((format!("{}: {}", query.system, query.title), html! { <TaskList query={query.clone()}/> })),
        Dialog::Risk(index) => views::risk_editor::dialog(app, *index),
        Dialog::Cell(kind, row, column) => views::map_cell::dialog(app, *kind, row, column),
        Dialog::Share(link) => Some(("Share this review".into(), share(app, link))),
        Dialog::Copy(text) => Some(("Copy this".into(), html! {
            <label class="field wide"><span>{"The browser kept the clipboard closed. Select this text and copy it."}</span><textarea readonly=true rows="14" value={text.clone()}/></label>
        })),
    });
    content.map(|(title, body)| html! { <Modal {title}>{body}</Modal> }).unwrap_or_default()
}
