//! Files that are loaded together with the same bytes, whatever they are called.

use crate::import::combine::file_stamp::FileStamp;
use crate::import::vocabulary::{is_model, run_of};
use crate::import::{Checkpoint, ImportError, InputFile, Source};
use crate::model::Role;
use std::collections::{BTreeSet, HashMap, HashSet};

/// What makes a file a run of its own, whatever it holds: its folder, its night, and the model, benchmark or repeat
/// that its name gives.
fn identity(source: &Source) -> (u64, Vec<String>) {
    let stamp = FileStamp::of(source);
    // A copy's name gains an ending, as in “gpt-4o (1)” and “gpt-4o copy”.
    let name = source.stem().split([' ', '(']).next().unwrap_or_default();
    let name = if run_of(source.stem()).is_some() {
        source.stem()
    } else if is_model(name) || run_of(name).is_some() {
        name
    } else {
        ""
    };
    let benchmark = stamp.values(Role::Benchmark).into_iter().min().unwrap_or_default();
    let marks = [source.folder.clone(), name.into(), benchmark.into()].into_iter();
    (source.size, marks.chain(stamp.date).chain(stamp.commit).collect())
}

/// Takes out all but the most plainly named of each set of copies. Returns the names of those taken out. A file that
/// had to be compared keeps its digest.
pub(super) async fn take_out(
    files: &mut Vec<(Source, InputFile)>,
    checkpoint: &dyn Checkpoint,
) -> Result<Vec<String>, ImportError> {
    let mut alike = HashMap::<_, Vec<usize>>::new();
    for (index, (source, _)) in
        files.iter().enumerate().filter(|(_, (source, _))| files.len() > 1 && source.mapping.kind().is_results())
    {
        alike.entry(identity(source)).or_default().push(index);
    }
    alike.retain(|_, places| places.len() > 1);
    // In the order given, in which a browser reads them side by side.
    for &index in alike.values().flatten().collect::<BTreeSet<_>>() {
        let (source, file) = &mut files[index];
        source.sha256 = Some(file.sha256(checkpoint).await?);
    }
    let mut is_copy = vec![false; files.len()];
    for places in alike.values_mut() {
        places.sort_by_key(|&index| (files[index].0.name.len(), files[index].0.path()));
        let mut seen = HashSet::new();
        for &index in places.iter() {
            is_copy[index] = !seen.insert(&files[index].0.sha256);
        }
    }
    let mut is_copy = is_copy.into_iter();
    Ok(files.extract_if(.., |_| is_copy.next() == Some(true)).map(|(source, _)| source.name).collect())
}
