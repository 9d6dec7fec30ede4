//! Imports point one way: down the table in `docs/architecture.md`, and never both ways between two files.

use crate::support::root;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use syn::visit::Visit;

/// From the top. Modules on one line may use each other, except on the last.
const LAYERS: [&[&str]; 9] = [
    &["ui", "api", "main", "cli"],
    &["worker"],
    &["session"],
    &["project"],
    &["report"],
    &["chart"],
    &["analysis"],
    &["import"],
    &["model", "stats", "text"],
];

/// The stages of `import/`, from the first. None uses a later one.
const STAGES: [&str; 8] = ["vocabulary", "recipe", "read", "tools", "guess", "assemble", "combine", "excerpt"];

type Name = Vec<String>;

/// What one file refers to, and what it passes on under its own name.
#[derive(Default)]
struct File {
    paths: Vec<Name>,
    /// Each re-export's name, or `*`, with its path.
    reexports: Vec<(String, Name)>,
    defines: BTreeSet<String>,
}

fn leaves(tree: &syn::UseTree, before: &[String]) -> Vec<Name> {
    let with = |last: String| [before, &[last]].concat();
    match tree {
        syn::UseTree::Path(path) => leaves(&path.tree, &with(path.ident.to_string())),
        syn::UseTree::Name(name) if name.ident == "self" => vec![before.to_vec()],
        syn::UseTree::Name(name) => vec![with(name.ident.to_string())],
        syn::UseTree::Rename(name) => vec![with(name.ident.to_string())],
        syn::UseTree::Glob(_) => vec![with("*".into())],
        syn::UseTree::Group(group) => group.items.iter().flat_map(|item| leaves(item, before)).collect(),
    }
}

impl Visit<'_> for File {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        let paths = leaves(&item.tree, &[]).into_iter();
        match item.vis {
            syn::Visibility::Inherited => self.paths.extend(paths),
            _ => self.reexports.extend(paths.map(|path| (path[path.len() - 1].clone(), path))),
        }
    }

    fn visit_item(&mut self, item: &syn::Item) {
        let name = match item {
            syn::Item::Mod(module) if module.ident == "tests" => return,
            syn::Item::Fn(item) => Some(&item.sig.ident),
            syn::Item::Struct(item) => Some(&item.ident),
            syn::Item::Enum(item) => Some(&item.ident),
            syn::Item::Const(item) => Some(&item.ident),
            syn::Item::Trait(item) => Some(&item.ident),
            syn::Item::Type(item) => Some(&item.ident),
            _ => None,
        };
        self.defines.extend(name.map(ToString::to_string));
        syn::visit::visit_item(self, item);
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        self.paths.extend(
            (path.segments.len() > 1).then(|| path.segments.iter().map(|part| part.ident.to_string()).collect()),
        );
        syn::visit::visit_path(self, path);
    }

    /// A macro's body is not parsed, so its `a::b` paths are picked from its text.
    fn visit_macro(&mut self, call: &syn::Macro) {
        let text = call.tokens.to_string().replace(" :: ", "::");
        let words = text.split(|letter: char| !letter.is_alphanumeric() && !"_:".contains(letter));
        self.paths
            .extend(words.filter(|word| word.contains("::")).map(|word| word.split("::").map(String::from).collect()));
    }
}

struct Crate(BTreeMap<Name, File>);

impl Crate {
    fn of<'a>(sources: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let parse = |(path, text): (&str, &str)| {
            let mut file = File::default();
            file.visit_file(&syn::parse_file(text).unwrap());
            let parts = path.trim_end_matches(".rs").split('/').filter(|part| !["mod", "lib"].contains(part));
            (parts.map(String::from).collect(), file)
        };
        Self(sources.into_iter().map(parse).collect())
    }

    /// The file that defines what `path` names, as seen from `from`; `None` for another crate's.
    fn owner(&self, from: &Name, path: &[String]) -> Option<Name> {
        let (first, rest) = path.split_first()?;
        let child = [from.as_slice(), std::slice::from_ref(first)].concat();
        match first.as_str() {
            "crate" => self.inside(&Vec::new(), rest),
            "self" => self.inside(from, rest),
            "super" => self.inside(&from[..from.len() - 1].to_vec(), rest),
            _ if self.0.contains_key(&child) => self.inside(&child, rest),
            _ => None,
        }
    }

    fn inside(&self, module: &Name, path: &[String]) -> Option<Name> {
        let passed_on = || {
            let name = path.first()?;
            self.0[module].reexports.iter().find_map(|(exported, target)| match exported.as_str() {
                "*" => self
                    .owner(module, &[&target[..target.len() - 1], path].concat())
                    .filter(|owner| self.0[owner].defines.contains(name)),
                _ => (exported == name).then(|| self.owner(module, target))?,
            })
        };
        self.owner(module, path).or_else(passed_on).or(Some(module.clone()))
    }

    fn faults(&self) -> Vec<String> {
        let uses = |(name, file): (&Name, &File)| -> Vec<(Name, Name)> {
            file.paths.iter().filter_map(|path| self.owner(name, path)).map(|owner| (name.clone(), owner)).collect()
        };
        let edges: BTreeSet<(Name, Name)> =
            self.0.iter().flat_map(uses).filter(|(from, to)| from != to && !to.is_empty()).collect();
        let layer = |name: &Name| {
            LAYERS.iter().position(|layer| layer.contains(&name[0].as_str())).expect("every module has a layer")
        };
        let stage = |name: &Name| {
            STAGES.iter().position(|stage| name[0] == "import" && name.get(1).is_some_and(|own| own == stage))
        };
        let fault = |(from, to): &(Name, Name)| {
            let points_up = match from[0] == to[0] {
                true => stage(from).zip(stage(to)).is_some_and(|(from, to)| from < to),
                false => layer(to) < layer(from) || layer(from) == LAYERS.len() - 1,
            };
            let is_mutual = from < to && edges.contains(&(to.clone(), from.clone()));
            let (from, to) = (from.join("/"), to.join("/"));
            (points_up.then(|| format!("{from} imports {to}, which is not below it")))
                .or(is_mutual.then(|| format!("{from} and {to} import each other")))
        };
        edges.iter().filter_map(fault).collect()
    }
}

fn sources(folder: &Path, prefix: &str) -> Vec<(String, String)> {
    let read = |path: std::path::PathBuf| {
        let name = format!("{prefix}{}", path.file_name().unwrap().to_string_lossy());
        match path.is_dir() {
            true => sources(&path, &format!("{name}/")),
            false if name.ends_with(".rs") && !name.ends_with("tests.rs") => {
                vec![(name, std::fs::read_to_string(&path).unwrap())]
            }
            false => Vec::new(),
        }
    };
    folder.read_dir().unwrap().flat_map(|entry| read(entry.unwrap().path())).collect()
}

#[test]
fn imports_point_one_way() {
    let files = sources(&root().join("src"), "");
    let faults = Crate::of(files.iter().map(|(path, text)| (path.as_str(), text.as_str()))).faults();
    assert!(files.len() > 100 && faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn an_import_that_points_up_or_both_ways_is_found() {
    let files = [
        ("lib.rs", ""),
        ("import/mod.rs", ""),
        ("import/read.rs", "use super::guess::G;"),
        ("import/guess.rs", "pub struct G;"),
        ("report/mod.rs", "mod a; mod b; pub use a::A; pub use b::*;"),
        ("report/a.rs", "use super::B; pub struct A;"),
        ("report/b.rs", "pub struct B; fn f() { show!(crate::report::A); }"),
        ("stats/mod.rs", "fn f() { crate::report::A::new(); }"),
    ];
    assert_eq!(
        Crate::of(files).faults(),
        [
            "import/read imports import/guess, which is not below it",
            "report/a and report/b import each other",
            "stats imports report/a, which is not below it"
        ]
    );
}

#[test]
fn only_the_analysis_holds_an_interval_to_a_target() {
    let decides = |(path, text): &(String, String)| {
        let is_above = !path.starts_with("analysis/") && !path.starts_with("stats/");
        // A typed tally is no run, and its own `against` is in the analysis.
        is_above && text.replace("tally.against(", "").contains(".against(")
    };
    let files: Vec<String> = sources(&root().join("src"), "").into_iter().filter(decides).map(|file| file.0).collect();
    assert!(files.is_empty(), "{files:?}");
}
