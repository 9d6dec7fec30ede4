//! Bytes pick a table's names and cells from words that the rules know, and then the answers to its questions.
#![no_main]

use passband::session::Options;

const NAMES: &str = "task,id,model,trial,outcome,passed,score,correct,toxic,error,passes,failures,total,n,rate,accuracy,\
    count,date,run,condition,benchmark,topic,latency,cost,weight,human,rater,rater_1,rater_2,label,judge,metric,value,\
    expected,prediction,refused,run_1,run_2,gpt-4o,tone_ok,severity,failure mode,passband_trials,sample_item,notes,";
const CELLS: &str = ",0,1,2,3,5,10,100,-1,0.5,0.25,1e9,80%,3/4,pass,fail,true,false,yes,no,error,n/a,P,F,C,I,\
    a,b,c,d,e,Total,All,Average,2026-01-02,2026-01-03,01/02/2026,jailbreak,normal,accuracy";
const MOST_ROWS: usize = 40;

fn line(words: &str, picks: &[u8]) -> String {
    let words: Vec<&str> = words.split(',').collect();
    picks.iter().map(|&pick| words[pick as usize % words.len()]).collect::<Vec<_>>().join(",") + "\n"
}

libfuzzer_sys::fuzz_target!(init: passband_fuzz::use_one_thread(), |bytes: &[u8]| {
    let Some((&[width, ref answers @ ..], picks)) = bytes.split_first_chunk::<4>() else { return };
    let rows = picks.chunks_exact(width as usize % 7 + 1).take(MOST_ROWS).enumerate();
    let table: String = rows.map(|(row, picks)| line(if row == 0 { NAMES } else { CELLS }, picks)).collect();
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
