//! The one page on a whole screen, a few points at a time, and then each “Why?”.

use crate::analysis::{Analysis, Settings};
use crate::report::one_pager::{OnePager, PagePart, Provenance, Sentence, one_pager};
use crate::report::{Block, Context, Figure, Idea, why};
use crate::session::View;
use crate::session::messages::{Reply, Request};
use crate::text::rich;
use crate::ui::app::App;
use crate::ui::hooks::{Keys, use_keys, use_reply};
use crate::ui::host;
use crate::ui::views::why::Why;
use crate::ui::widgets::*;
use std::rc::Rc;
use yew::prelude::*;

pub const PRESENT: &str = "present";
const LINES_A_SLIDE: usize = 3;

/// The first emphasised number opens the tasks behind it.
fn point(app: &App, line: &Sentence, class: &'static str) -> Html {
    let mut target = line.link.as_ref();
    let span = |(text, is_strong): (&str, bool)| match target
        .take_if(|_| is_strong && (text.contains(|letter: char| letter.is_ascii_digit())))
    {
        Some(target) => html! { <strong>{link(app, text, target)}</strong> },
        None if is_strong => html! { <strong>{text}</strong> },
        None => text.into(),
    };
    html! { <p class={classes!("point-made", class)}>{for rich::spans(&line.text).map(span)}</p> }
}

/// Each slide's heading and content.
fn slides(app: &App, page: &OnePager, results: Rc<(Analysis, Settings)>) -> Vec<(String, Html)> {
    let opening = all(vec![point(app, &page.decision, page.tone.class()), note(&page.subtitle)]);
    let chart = |figure: &Figure| ("The evidence".to_string(), block(app, Block::Figure(figure.clone())));
    let part = |part: &PagePart| {
        let lines = part.lines.chunks(LINES_A_SLIDE);
        lines
            .map(|lines| (part.title.to_string(), all(lines.iter().map(|line| point(app, line, "listed")).collect())))
            .collect::<Vec<_>>()
    };
    let closing = ("Where this comes from".to_string(), all(page.footer.iter().map(|line| paragraph(line)).collect()));
    let explained = |idea: Idea| {
        let question =
            why::explain(idea, Context { analysis: &results.0, settings: &results.1, ..app.context() }, None)?.question;
        Some((question.clone(), html! { <Why key={question} app={app.clone()} {idea} results={results.clone()}/> }))
    };
    let memo = [(page.title.clone(), opening)].into_iter().chain(page.figure.iter().map(chart));
    memo.chain(page.parts.iter().flat_map(part))
        .chain(why::IDEAS.into_iter().filter_map(explained))
        .chain([closing])
        .collect()
}

/// The keys so far. They are kept in place of a slide's number, since one may come before the slides are there, or
/// before the last key is drawn.
#[derive(Default)]
struct Turns(Vec<String>);

impl Turns {
    fn slide(&self, last: usize) -> usize {
        self.0.iter().fold(0, |slide, key| match key.as_str() {
            "arrowleft" | "arrowup" | "pageup" => slide.saturating_sub(1),
            "home" => 0,
            "end" => last,
            _ => (slide + 1).min(last),
        })
    }
}

#[derive(PartialEq, Properties)]
pub struct PresentProps {
    pub app: App,
}

#[function_component]
pub fn Present(PresentProps { app }: &PresentProps) -> Html {
    let settings = Rc::new(app.settings().for_launch(app.analysis()));
    let reply = use_reply(app, settings.clone(), Request::Analyze(settings.clone()));
    let turns = use_mut_ref(Turns::default);
    let redraw = use_force_update();
    let slides = match reply.as_deref() {
        Some(Ok(Reply::Analysis(_, analysis))) => {
            let files = app.summary().sources.iter().map(|source| (source.title.as_str(), None)).collect();
            let provenance =
                Provenance { files, date: &host::today(), credit: app.example().map(|example| example.credit()) };
            let page = one_pager(Context { analysis, settings: &settings, ..app.context() }, &provenance);
            slides(app, &page, Rc::new((Analysis::clone(analysis), Settings::clone(&settings))))
        }
        Some(Err(failure)) => vec![("There is nothing to present".into(), paragraph(&failure.to_string()))],
        _ => vec![("Opening…".into(), Html::default())],
    };
    let last = slides.len() - 1;
    let shown = turns.borrow().slide(last);
    let press = Callback::from(move |key: String| {
        if key == "escape" {
            return host::go_to(&View::Review.fragment());
        }
        turns.borrow_mut().0.push(key);
        redraw.force_update();
    });
    let names = &["arrowleft", "arrowup", "pageup", "arrowright", "arrowdown", "pagedown", "home", "end", "escape"];
    use_keys(app, Keys { names, may_repeat: true, in_dialog: false }, press.clone());
    use_effect_with((), |()| || host::fill_screen(false));
    let key = |label: &str, key: &'static str| button(label, press.reform(move |_| key.to_string()));
    let (title, content) = &slides[shown];
    html! {
        <main class="present" aria-busy={reply.is_none().to_string()}>
            <div class="slide" aria-live="polite"><h1>{title}</h1>{content.clone()}</div>
            <div class="actions" data-repeats="">
                {key("Previous", "arrowleft")}
                <span>{format!("{} of {}", shown + 1, last + 1)}</span>
                {key("Next", "arrowright")}
                {key("Leave", "escape")}
            </div>
        </main>
    }
}
