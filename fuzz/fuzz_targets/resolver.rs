//! Bytes pick a table's names and cells from words that the rules know, and then the answers to its questions.
#![no_main]

use passband::session::Options;

libfuzzer_sys::fuzz_target!(init: passband_fuzz::use_one_thread(), |bytes: &[u8]| {
    let Some((&[width, ref answers @ ..], picks)) = bytes.split_first_chunk::<4>() else { return };
    let (_, table) = passband_fuzz::tables::table(width, picks);
    let (mut options, mut answers) = (Options::default(), answers.iter());
    while let Some((workspace, settings)) = passband_fuzz::open(table.clone().into(), &options) {
        let Some((ask, &pick)) = workspace.questions().into_iter().next().zip(answers.next()) else {
            // The report takes most of the time, so only some tables get one.
            if width < 32 {
                passband_fuzz::report(&workspace, &settings);
            }
            return passband_fuzz::save_and_reopen(&workspace, &settings);
        };
        let answer = &ask.options[pick as usize % ask.options.len()];
        options.answers.insert(ask.id, answer.choice.clone());
    }
});
