//! Is one system better?

use crate::analysis::{Share, Tally};
use crate::report::{Block, compare, ranking};
use crate::text::trimmed;
use crate::ui::app::App;
use crate::ui::widgets::*;
use yew::prelude::*;

const SAMPLE: &str = "system,task,outcome\nold,refund-policy,fail\nnew,refund-policy,pass";

fn first_counts() -> Option<[Tally; 2]> {
    Some([[80, 100].try_into().ok()?, [180, 200].try_into().ok()?])
}

fn controls(app: &App) -> Html {
    let (settings, found) = (&app.settings().compare, &app.analysis().compare);
    let systems: Vec<String> =
        app.analysis().results.iter().filter(|result| result.tasks > 0).map(|result| result.name.clone()).collect();
    let mut controls = Vec::new();
    for (side, label) in ["Baseline", "Candidate"].into_iter().enumerate() {
        if let Some(typed) = settings.typed {
            let set = app.set("the typed counts", move |settings, counts: Option<Tally>| {
                _ = settings.compare.typed.as_mut().zip(counts).map(|(typed, counts)| typed[side] = counts)
            });
            controls.push(tally(label, Some(typed[side]), set));
        } else if let Some(names) = found.names.clone().filter(|_| !found.is_typed) {
            let chosen = names[side].clone();
            controls.push(select_name(
                label,
                &systems,
                Some(&chosen),
                app.choose(move |settings, name: String| {
                    // Choosing the other side's system swaps the two.
                    let other = if name == names[1 - side] { &names[side] } else { &names[1 - side] };
                    let pair = if side == 0 { (name, other.clone()) } else { (other.clone(), name) };
                    (settings.compare.baseline, settings.compare.candidate) = (Some(pair.0), Some(pair.1));
                }),
            ));
        }
    }
    if found.names.is_some() {
        let k = settings.k.unwrap_or(1).clamp(1, found.longest_k.max(1));
        controls.extend((found.longest_k > 1).then(|| {
            slider(
                "k",
                [1.0, found.longest_k.into(), 1.0],
                k.into(),
                &k.to_string(),
                app.choose(|settings, k: f64| settings.compare.k = Some(k as u32)),
            )
        }));
        let margin = settings.margin.and_then(|margin| trimmed(margin.get() * 100.0, 8).parse().ok());
        controls.push(optional_number(
            "Margin, in points",
            margin,
            [0.0, 100.0],
            app.set("the margin", |settings, points: Option<f64>| {
                settings.compare.margin = points.map(|points| Share::new(points / 100.0))
            }),
        ));
        let facets: Vec<String> = app
            .summary()
            .facets
            .iter()
            .filter(|(key, values)| (2..60).contains(&values.len()) && key != "failure category")
            .map(|(key, _)| key.clone())
            .collect();
        controls.extend((!facets.is_empty() && !found.is_typed).then(|| {
            select_name(
                "Break down by",
                &facets,
                found.by.as_ref(),
                app.choose(|settings, by| settings.compare.by = Some(by)),
            )
        }));
    }
    controls.push(checkbox(
        "Type counts in place of data",
        settings.typed.is_some(),
        app.choose(|settings, on: bool| settings.compare.typed = first_counts().filter(|_| on)),
    ));
    group("card controls", controls)
}

pub fn view(app: &App) -> Html {
    let context = app.context();
    let lacking = app.analysis().compare.names.is_none().then(|| missing("A comparison needs two systems: a system column, a column for each system, or two files. Run both on the same tasks if you can.", SAMPLE));
    let mut leaders = ranking::answer(context);
    if !leaders.is_empty() {
        leaders.push(Block::Heading("Two systems in detail".into()));
    }
    all(vec![
        maybe(lacking),
        blocks(app, leaders),
        blocks(app, compare::answer(context)),
        controls(app),
        blocks(app, compare::differences(context)),
        blocks(app, ranking::every_pair(context)),
        how_computed(app, compare::method()),
    ])
}
