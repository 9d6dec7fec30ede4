//! What is the true rate behind the judge's?

use crate::analysis::Share;
use crate::analysis::judge::{JudgeSource, Sampling, Truth};
use crate::report::judge;
use crate::session::edit::{ConfusionCount, JudgeEdit, JudgeRate};
use crate::ui::app::App;
use crate::ui::widgets::*;
use yew::prelude::*;

const SAMPLE: &str = "task,judge,human\nrefund-policy,pass,pass\nlate-delivery,pass,fail";

fn sampling(app: &App) -> Html {
    let options = [
        (Some(Sampling::Random), "At random from this run"),
        (
            Some(Sampling::ByVerdict),
            "From this run, by the judge's verdict\nSuch as 30 flagged cases and 70 that it passed",
        ),
        (
            Some(Sampling::ByTruth),
            "By their true class, or from another run\nSuch as a set of known passes and known failures",
        ),
    ];
    let offered = if app.analysis().judge.borrowed_labels { &options[2..] } else { &options[..] };
    radios(
        "options",
        "How were the labelled cases chosen?",
        offered,
        &app.settings().judge.sampling,
        app.as_edit(JudgeEdit::SetSampling),
    )
}

fn typed_table(app: &App) -> Html {
    let settings = &app.settings().judge;
    let field = |label: &str, count: ConfusionCount, cases: u32| {
        whole(label, cases, 0, app.as_edit(move |cases| JudgeEdit::SetCount(count, cases)))
    };
    let rows = vec![
        vec![
            "Human: pass".into(),
            field("_Both pass", ConfusionCount::BothPass, settings.table.both_pass),
            field("_False alarms", ConfusionCount::FalseAlarms, settings.table.false_alarms),
        ],
        vec![
            "Human: fail".into(),
            field("_Missed failures", ConfusionCount::MissedFailures, settings.table.missed_failures),
            field("_Both fail", ConfusionCount::BothFail, settings.table.both_fail),
        ],
    ];
    let run = tally("Flagged, of all judged cases", settings.run, Blank::Allowed, app.as_edit(JudgeEdit::SetRun));
    group(
        "",
        vec![
            maybe(settings.of_earlier_run.then(|| of_earlier_run(app.sends_edit(JudgeEdit::ConfirmTable)))),
            form_table("Confusion table", &["Labelled cases", "Judge: pass", "Judge: fail"], rows),
            group("controls", vec![run]),
            note("Leave that blank to use the loaded results."),
        ],
    )
}

fn sliders(app: &App) -> Html {
    let settings = &app.settings().judge;
    let row = |label: &str, rate: JudgeRate, share: Share| {
        let usually = if rate == JudgeRate::Caught { Usually::Large } else { Usually::Small };
        let (share, set) = (share.get(), app.as_edit(move |share| JudgeEdit::SetRate(rate, Share::new(share))));
        group(
            "slider-row",
            vec![
                percent(label, share, Number::percent(usually), set.clone()),
                slider(&format!("_{label}, slider"), [0.0, 1.0, 0.0025], share, "", set),
            ],
        )
    };
    all(vec![
        row("Flagged by the judge (m)", JudgeRate::Flagged, settings.flagged),
        row("Failures caught (s)", JudgeRate::Caught, settings.catch_rate),
        row("Passes wrongly flagged (q)", JudgeRate::FalseAlarms, settings.false_alarm_rate),
        group("slider-row", vec![whole("Cases judged", settings.cases, 1, app.as_edit(JudgeEdit::SetCases))]),
    ])
}

pub fn view(app: &App) -> Html {
    let (context, judged, source) = (app.context(), &app.analysis().judge, app.settings().judge.source);
    let sources = [
        (JudgeSource::Labels, "Loaded labels"),
        (JudgeSource::Table, "Typed table"),
        (JudgeSource::Sliders, "Sliders"),
    ];
    let inputs = match (source, judged.truth) {
        (JudgeSource::Sliders, _) => sliders(app),
        (JudgeSource::Table, _) => group("pair", vec![typed_table(app), sampling(app)]),
        (_, Truth::Human(_)) => note("Every run is labelled, so it does not matter how the labels were chosen."),
        _ if app.summary().labels == 0 => missing(
            "No human labels are loaded. Add a human column beside the judge's verdict, or load a sheet of task and human label. Or type a table, above.",
            SAMPLE,
        ),
        _ => sampling(app),
    };
    let on_source = app.as_edit(JudgeEdit::ChooseSource);
    let switch = radios("segments", "_Where the judge's error rates come from", &sources, &source, on_source);
    let table = judge::confusion(context).filter(|_| source == JudgeSource::Labels);
    all(vec![
        blocks(app, judge::answer(context)),
        blocks(app, judge::notes(context)),
        card("The judge's error rates", vec![switch, inputs]),
        group(
            if table.is_some() { "lead" } else { "" },
            vec![blocks(app, judge::picture(context)), blocks(app, table)],
        ),
        how_computed(app, judge::method()),
    ])
}
