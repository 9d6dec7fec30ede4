//! What was read?

use super::by_hand;
use super::intake::intake;
use crate::import::{Change, Kind, Meaning, MetricReading};
use crate::model::{Role, Scale};
use crate::report::{Block, Entry, Severity, Table};
use crate::session::{Action, SourceSummary};
use crate::text::rich::strong;
use crate::text::{bytes, capitalised, count, counted, list, parse, places, trimmed};
use crate::ui::app::App;
use crate::ui::widgets::*;
use yew::prelude::*;

const SOURCES_SHOWN: usize = 30;
const SAMPLE: &str = "system,task,trial,outcome\nmodel-a,refund-policy,1,pass\nmodel-a,refund-policy,2,fail";

/// One source's controls, each of which sends a change to the worker.
struct Editor<'a> {
    app: &'a App,
    index: usize,
    source: &'a SourceSummary,
}

impl Editor<'_> {
    fn send<T: 'static>(&self, change: impl Fn(T) -> Change + 'static) -> Callback<T> {
        let index = self.index;
        self.app.on(move |app, value| app.act(Action::Change(index, change(value))))
    }

    fn preview(&self) -> Html {
        let source = self.source;
        let roles = || {
            [(None, "not used".to_string())]
                .into_iter()
                .chain(Role::GROUPS.iter().flat_map(|(_, roles)| *roles).map(|&role| (Some(role), role.label().into())))
        };
        let head = |column: &crate::session::ColumnSummary| {
            let (index, role) = (column.index, source.mapping.roles[column.index]);
            html! { <th scope="col" class={role.map(|_| "has-role")}>{select(&format!("_Role of {}", column.name), roles(), &role, self.send(move |role| Change::Role(index, role)))}<span>{&column.name}</span></th> }
        };
        let rows = source.columns.first().map_or(0, |column| column.preview.len());
        let field = |row: usize| move |column: &crate::session::ColumnSummary| html! { <td>{if column.dropped { "(not kept)" } else { &column.preview[row] }}</td> };
        let table = html! {
            <table class="preview">
                <thead><tr>{for source.columns.iter().map(head)}</tr></thead>
                <tbody>{for (0..rows).map(|row| html! { <tr>{for source.columns.iter().map(field(row))}</tr> })}</tbody>
            </table>
        };
        let hidden = source.mapping.roles.len() - source.columns.len();
        all(vec![
            scroller(&format!("First rows of {}", source.title), table),
            maybe(
                (hidden > 0).then(|| note(&format!("{} with no role are not shown.", counted(hidden, "more column")))),
            ),
        ])
    }

    fn switches(&self) -> Html {
        let (source, mapping) = (self.source, &self.source.mapping);
        let directions = [(false, "True means pass"), (true, "True means fail")];
        let scale = mapping
            .scale
            .map(|scale| format!("{} to {}", trimmed(scale.score(0.0), 6), trimmed(scale.score(1.0), 6)))
            .unwrap_or_default();
        let switches = [
            (source.sheets.len() > 1)
                .then(|| select_name("Sheet", &source.sheets, source.sheet.as_ref(), self.send(Change::Sheet))),
            (source.has_direction && mapping.has(Role::Outcome))
                .then(|| select("Outcome", directions, &mapping.true_is_failure, self.send(Change::TrueIsFailure))),
            (source.has_direction && mapping.has(Role::HumanLabel)).then(|| {
                select("Human label", directions, &mapping.human_true_is_failure, self.send(Change::HumanTrueIsFailure))
            }),
            (source.has_numbers || mapping.scale.is_some())
                .then(|| html! { <ScaleField {scale} on_scale={self.send(Change::Scale)}/> }),
            (mapping.columns(Role::Outcome).len() > 1).then(|| {
                select(
                    "The outcome columns are",
                    [(false, "systems"), (true, "repeats")],
                    &mapping.columns_are_repeats,
                    self.send(Change::ColumnsAreRepeats),
                )
            }),
            mapping
                .fill_down
                .then(|| checkbox("A blank id continues the row above", true, self.send(Change::FillDown))),
        ];
        let of_metric = |(name, own): (&String, &MetricReading)| {
            let (column, reading) = (name.clone(), own.clone());
            let flip = move |true_is_failure| {
                Change::Metric(column.clone(), MetricReading { true_is_failure, ..reading.clone() })
            };
            select(
                name,
                [(false, "True or high is good"), (true, "True or high is bad")],
                &own.true_is_failure,
                self.send(flip),
            )
        };
        group("controls", switches.into_iter().flatten().chain(mapping.metrics.iter().map(of_metric)).collect())
    }

    fn values(&self) -> Option<Html> {
        let meanings = [
            (Meaning::Pass, "pass"),
            (Meaning::Fail, "fail"),
            (Meaning::Half, "half marks"),
            (Meaning::Declined, "declined"),
            (Meaning::Unscored, "unscored"),
            (Meaning::NoTrial, "no trial"),
            (Meaning::NotApplicable, "does not apply"),
        ];
        let row = |value: &crate::session::ValueSummary| {
            let (word, chosen) =
                (value.text.clone(), self.source.mapping.words.get(&value.text.to_lowercase()).copied());
            let own = (None, if chosen.is_some() { "as Passband reads it".to_string() } else { value.reading.clone() });
            let options = [own].into_iter().chain(
                meanings
                    .into_iter()
                    .filter(|(_, label)| chosen.is_some() || *label != value.reading)
                    .map(|(meaning, label)| (Some(meaning), label.to_string())),
            );
            let reading = if value.is_word {
                select(
                    &format!("_Meaning of {word}"),
                    options,
                    &chosen,
                    self.send(move |meaning| Change::Word(word.clone(), meaning)),
                )
            } else {
                value.reading.as_str().into()
            };
            vec![value.text.as_str().into(), count(value.rows).into(), reading]
        };
        (!self.source.values.is_empty()).then(|| {
            group(
                "",
                vec![
                    heading("How the values are read"),
                    form_table("Values", &["Value", "Cells", "Read as"], self.source.values.iter().map(row).collect()),
                ],
            )
        })
    }

    fn receipt(&self) -> Html {
        let (receipt, unit) = (&self.source.receipt, &self.source.unit);
        let left_out = receipt.left_out.0.iter().map(|(reason, found)| {
            vec![
                format!("Left out: {}", crate::report::notes::left_out(reason)).into(),
                Entry::count(found.count),
                capitalised(&places(unit.noun(), &found.first, found.count as usize)).into(),
            ]
        });
        let rows = [vec!["Used".into(), Entry::count(receipt.used()), "".into()]]
            .into_iter()
            .chain(left_out)
            .chain([vec!["Read in all".into(), Entry::count(receipt.read), "".into()]]);
        let table =
            Table::new(format!("Receipt for {}", self.source.title), &["Rows", "Count", "Where"], rows.collect())
                .without_empty_columns();
        group(
            "",
            vec![
                heading("Receipt"),
                grid(self.app, &table, 0..100),
                all(self.source.totals.iter().map(|total| note(total)).collect()),
            ],
        )
    }

    fn card(&self) -> Html {
        let source = self.source;
        let kind = match source.kind {
            Kind::Trials => "trials",
            Kind::Counts => "counts",
            Kind::BareScores => "bare scores",
            Kind::Labels => "human labels",
            Kind::Risks => "an FMEA sheet",
            Kind::Unknown => "no outcomes",
        };
        let tool = source.tool.as_ref().map(|tool| format!("{tool} · ")).unwrap_or_default();
        html! {
            <section class="card">
                <div class="title">
                    <h2>{&source.title}{" "}{source.partial.then(|| html! { <span class="badge open">{"Partial"}</span> })}</h2>
                    {button_for("Remove", &source.title, self.send(|_| Change::Remove))}
                </div>
                {note(&format!("{tool}{} · {} · holds {kind}", source.format, bytes(source.size)))}
                {self.preview()}{self.switches()}{by_hand::controls(source, self.send(|change| change))}
                {group("pair", vec![maybe(self.values()), self.receipt()])}
            </section>
        }
    }
}

#[derive(PartialEq, Properties)]
struct ScaleProps {
    scale: String,
    on_scale: Callback<Option<Scale>>,
}

/// Applied by a button, since "1 to 1" is on the way to "1 to 10".
#[function_component]
fn ScaleField(props: &ScaleProps) -> Html {
    let typed = use_state(|| None::<Scale>);
    let read = |text: &str| {
        let ends =
            text.split_once("to").and_then(|(lowest, highest)| Some([parse::number(lowest)?, parse::number(highest)?]));
        ends.and_then(|ends| Scale::try_from(ends).ok())
            .ok_or("Write the lowest and the highest score, such as 1 to 5.".to_string())
    };
    let (set_typed, scale, on_scale) = (typed.setter(), *typed, props.on_scale.clone());
    let value = scale.map_or(props.scale.clone(), |scale| {
        format!("{} to {}", trimmed(scale.score(0.0), 6), trimmed(scale.score(1.0), 6))
    });
    let apply = Callback::from(move |_| _ = scale.map(|scale| on_scale.emit(Some(scale))));
    all(vec![
        Typing {
            placeholder: "0 to 1",
            hint: (value != props.scale).then(|| "Not in use yet.".into()),
            ..Typing::new("Scale", "medium", value, read, Callback::from(move |scale| set_typed.set(Some(scale))))
        }
        .draw(),
        button("Use this scale", apply),
    ])
}

fn answer(app: &App) -> String {
    let summary = app.summary();
    let (read, used) = summary
        .sources
        .iter()
        .fold((0, 0), |sums, source| (sums.0 + source.receipt.read, sums.1 + source.receipt.used()));
    let risks: u64 =
        summary.sources.iter().filter(|source| source.kind == Kind::Risks).map(|source| source.receipt.used()).sum();
    let found = [(summary.systems.len() as u64, "system"), (summary.labels as u64, "human label"), (risks, "FMEA row")];
    let found: Vec<String> =
        found.into_iter().filter(|(number, _)| *number > 0).map(|(number, noun)| counted(number, noun)).collect();
    let holds = if found.is_empty() { String::new() } else { format!(" They hold {}.", list(&found)) };
    let rest = if read > used {
        format!("; the receipt accounts for the other {}", count(read - used))
    } else {
        String::new()
    };
    format!(
        "{} of {} in {} are used{rest}.{holds}",
        strong(count(used)),
        counted(read, "row"),
        counted(summary.sources.len(), "file")
    )
}

pub fn view(app: &App) -> Html {
    let summary = app.summary();
    let formats = "CSV, TSV, a pasted or printed table, JSON, JSON Lines, Parquet, workbooks, gzip and zip; the exports of Inspect AI, promptfoo, Harbor, lm-eval, SWE-bench, JUnit and more; human-label sheets, FMEA sheets and Passband projects.";
    let adding = card("Add data", vec![intake(app, "3"), note(formats)]);
    if summary.sources.is_empty() {
        return all(vec![
            block(app, Block::Answer("Nothing is loaded yet.".into())),
            adding,
            missing("One row per trial is enough. Only the outcome column is required.", SAMPLE),
        ]);
    }
    let shown = app.clone();
    let draw = move |index: usize| Editor { app: &shown, index, source: &shown.summary().sources[index] }.card();
    let notices = summary.notices.iter().filter(|found| {
        found.level != Severity::Question
            && !summary
                .sources
                .iter()
                .flat_map(|source| &source.totals)
                .any(|total| found.level == Severity::Info && found.message.ends_with(total))
    });
    all(vec![
        block(app, Block::Answer(answer(app))),
        all(notices.take(60).map(|found| notice(app, found)).collect()),
        adding,
        html! { <Paged items={summary.sources.len()} per_page={SOURCES_SHOWN} draw={Callback::from(draw)}/> },
    ])
}
