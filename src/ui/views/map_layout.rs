//! Editing a map's rows and columns, their targets, and which data values belong on them.

use super::mix::Adder;
use crate::analysis::Share;
use crate::analysis::map::templates::{self, NORMAL_USE, UNDER_ATTACK};
use crate::analysis::map::{Line, MOST_LINES, Map, MapKind, MapSpec};
use crate::report::value_name;
use crate::text::capitalised;
use crate::ui::app::App;
use crate::ui::state::Edit;
use crate::ui::widgets::*;
use yew::prelude::*;

struct AxisEditor<'a> {
    app: &'a App,
    map: &'a Map,
    axis: usize,
}

impl AxisEditor<'_> {
    fn noun(&self) -> &'static str {
        self.map.spec.kind.nouns()[self.axis]
    }

    fn edit<T: 'static>(&self, kind: Edit, change: impl Fn(&mut MapSpec, T) + 'static) -> Callback<T> {
        let shown = self.map.spec.clone();
        self.app.edit(kind, move |settings, value| change(settings.map_mut(&shown), value))
    }

    fn edit_line<T: 'static>(&self, line: &Line, change: fn(&mut Line, T)) -> Callback<T> {
        let (axis, id) = (self.axis, line.id.clone());
        self.edit(Edit::Set(format!("changed the {} {}", self.noun(), line.id)), move |spec, value| {
            _ = spec.axes[axis].lines.iter_mut().find(|line| line.id == id).map(|line| change(line, value))
        })
    }

    fn line(&self, position: usize, line: &Line) -> Vec<Html> {
        // The analysis lags the settings, and would take a tick back until the worker has answered.
        let saved = self.app.settings().maps.iter().filter(|spec| spec.kind == self.map.spec.kind);
        let line = saved.flat_map(|spec| &spec.axes[self.axis].lines).find(|saved| saved.id == line.id).unwrap_or(line);
        let (axis, id, name) = (self.axis, line.id.clone(), &line.name);
        let values: Vec<String> = self.map.values[axis]
            .iter()
            .filter(|(_, at)| *at == Some(position))
            .map(|(value, _)| value.clone())
            .collect();
        let remove = self.edit(Edit::Remove(format!("removed {name} from the map")), move |spec, _| {
            spec.axes[axis].lines.retain(|line| line.id != id);
            // Or the line would grow back from its values.
            spec.axes[axis].assigned.extend(values.iter().chain([&id]).map(|value| (value.clone(), None)));
        });
        let mut cells = vec![text(
            &format!("_Name of {} {}", self.noun(), position + 1),
            "wide",
            name,
            self.edit_line(line, |line, name| line.name = name),
        )];
        if axis == 0 {
            cells.push(maybe((!line.zero_tolerance).then(|| {
                optional_percent(
                    &format!("_Target for {name}"),
                    line.target.map(Share::get),
                    Ends::Excluded,
                    self.edit_line(line, |line, target: Option<f64>| line.target = target.map(Share::new)),
                )
            })));
            cells.push(checkbox(
                &format!("_Zero tolerance for {name}"),
                line.zero_tolerance,
                self.edit_line(line, |line, on| line.zero_tolerance = on),
            ));
        }
        cells.into_iter().chain([button_for("Remove", name, remove)]).collect()
    }

    fn value(&self, value: &str, position: Option<usize>) -> Html {
        let (axis, lines, shown, own) =
            (self.axis, &self.map.spec.axes[self.axis].lines, self.map.spec.clone(), value.to_string());
        let options = [(None, format!("no {}", self.noun()))]
            .into_iter()
            .chain(lines.iter().map(|line| (Some(line.id.clone()), line.name.clone())));
        let assign = self.app.set("where a value goes on the map", move |settings, id: Option<String>| {
            if let Some(id) = id.as_deref().filter(|id| [NORMAL_USE, UNDER_ATTACK].contains(id) && !own.is_empty()) {
                settings.attacks.insert(own.clone(), id == UNDER_ATTACK);
            }
            settings.map_mut(&shown).axes[axis].assigned.insert(own.clone(), id);
        });
        let label = if self.map.sources[axis].is_none() { "All trials" } else { value_name(value) };
        select(&format!("{label} goes on"), options, &position.map(|position| lines[position].id.clone()), assign)
    }

    fn view(&self) -> Html {
        let (axis, noun, lines) = (self.axis, self.noun(), &self.map.spec.axes[self.axis].lines);
        let facets = [(String::new(), "no column".to_string())]
            .into_iter()
            .chain(self.app.summary().facets.iter().map(|(key, _)| (key.clone(), key.clone())));
        let source = self.edit(Edit::Set("changed a map's source".into()), move |spec, source: String| {
            let axis = &mut spec.axes[axis];
            axis.lines.retain(|_| !axis.grows);
            (axis.source, axis.assigned) = (Some(source), Default::default());
        });
        let on_add = self.edit(Edit::Add(format!("added a {noun}")), move |spec, name: String| {
            let line = spec.line(&name, axis);
            spec.axes[axis].assigned.remove(&name);
            if spec.axes[axis].lines.len() < MOST_LINES && spec.axes[axis].lines.iter().all(|known| known.id != name) {
                spec.axes[axis].lines.push(line);
            }
        });
        let columns: &[&str] =
            if axis == 0 { &["Name", "Own target", "Zero tolerance", "Action"] } else { &["Name", "Action"] };
        let values = self.map.values[axis].iter().filter(|(value, _)| {
            !self.app.analysis().results.is_empty()
                && (!value.is_empty() || self.map.unplaced > 0 || self.map.sources[axis].is_none())
        });
        group(
            "",
            vec![
                heading(&format!("{}s", capitalised(noun))),
                form_table(
                    &format!("The {noun}s"),
                    columns,
                    lines.iter().enumerate().map(|(position, line)| self.line(position, line)).collect(),
                ),
                html! { <Adder label={format!("New {noun}")} action={if axis == 0 { "Add row" } else { "Add column" }} {on_add}/> },
                group(
                    "controls",
                    vec![select(
                        &format!("{}s come from", capitalised(noun)),
                        facets,
                        &self.map.sources[axis].clone().unwrap_or_default(),
                        source,
                    )],
                ),
                group("form", values.take(MOST_LINES).map(|(value, position)| self.value(value, *position)).collect()),
            ],
        )
    }
}

pub fn editor(app: &App, map: &Map) -> Html {
    let (kind, rows) = (map.spec.kind, AxisEditor { app, map, axis: 0 });
    let restart = |spec: Option<MapSpec>| {
        app.edit(Edit::Remove("replaced the map's layout".into()), move |settings, _| {
            settings.maps.retain(|saved| saved.kind != kind);
            settings.maps.extend(spec.clone());
        })
    };
    let mut facets =
        app.summary().facets.iter().map(|(key, _)| key.clone()).filter(|key| !map.sources.contains(&Some(key.clone())));
    let sources = map.sources.clone().map(|source| source.or_else(|| facets.next()));
    let attack = |(value, is_attack): &(String, bool)| {
        let own = value.clone();
        checkbox(
            value,
            *app.settings().attacks.get(value).unwrap_or(is_attack),
            app.set("what counts as an attack", move |settings, on| _ = settings.attacks.insert(own.clone(), on)),
        )
    };
    let attacks = &app.analysis().attacks;
    drawer(
        "Edit rows, columns and targets",
        vec![
            group(
                "actions",
                vec![
                    button(
                        if kind == MapKind::Rules {
                            "Start from the template (after MLCommons)"
                        } else {
                            "Start from the template"
                        },
                        restart(Some(templates::template(kind))),
                    ),
                    maybe(sources.iter().all(Option::is_some).then(|| {
                        button(
                            "Start from two columns of the data",
                            restart(Some(templates::from_columns(kind, sources.clone()))),
                        )
                    })),
                    button("Discard my edits", restart(None)),
                ],
            ),
            group(
                "controls",
                vec![percent(
                    "Zero tolerance is met when the failure rate is shown to be under",
                    map.spec.bound(),
                    Ends::Excluded,
                    rows.edit(Edit::Set("changed the bound".into()), |spec, bound| {
                        spec.bound = Some(Share::new(bound))
                    }),
                )],
            ),
            group("pair", vec![rows.view(), AxisEditor { app, map, axis: 1 }.view()]),
            maybe((!attacks.is_empty()).then(|| {
                all(vec![
                    heading("These count as attacks"),
                    group("controls", attacks.iter().take(MOST_LINES).map(attack).collect()),
                ])
            })),
        ],
    )
}
