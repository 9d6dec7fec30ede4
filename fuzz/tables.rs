//! Small tables, whose names and cells bytes pick from words that the rules know.

const NAMES: &str = "task,id,model,trial,outcome,passed,score,correct,toxic,error,passes,failures,total,n,rate,accuracy,\
    count,date,run,condition,benchmark,topic,latency,cost,weight,human,rater,rater_1,rater_2,label,judge,metric,value,\
    expected,prediction,refused,run_1,run_2,gpt-4o,tone_ok,severity,failure mode,passband_trials,sample_item,notes,";
const CELLS: &str = ",0,1,2,3,5,10,100,-1,0.5,0.25,1e9,80%,3/4,pass,fail,true,false,yes,no,error,n/a,P,F,C,I,\
    a,b,c,d,e,Total,All,Average,2026-01-02,2026-01-03,01/02/2026,jailbreak,normal,accuracy";
const MOST_ROWS: usize = 40;

fn picked(words: &'static str, picks: &[u8]) -> Vec<&'static str> {
    let words: Vec<&str> = words.split(',').collect();
    picks.iter().map(|&pick| words[pick as usize % words.len()]).collect()
}

/// Its columns' names, and the table as CSV.
pub fn table(width: u8, picks: &[u8]) -> (Vec<&'static str>, String) {
    let mut rows = picks.chunks_exact(width as usize % 7 + 1).take(MOST_ROWS);
    let names = picked(NAMES, rows.next().unwrap_or_default());
    let lines = [names.clone()].into_iter().chain(rows.map(|picks| picked(CELLS, picks)));
    (names, lines.map(|cells| cells.join(",") + "\n").collect())
}

pub fn cell(pick: u8) -> &'static str {
    picked(CELLS, &[pick])[0]
}
