//! Each line as a `--pass` rule, through to the verdict on a small run.
#![no_main]

use passband::analysis::Share;
use passband::import::recipe::PassWhen;
use passband::session::{self, gate};

const RUN: &str = "model,task,passed,score,wer,stars,grade,latency\n\
    m,a,1,0.9,0.05,5,A,2\nm,a,0,0.4,1.5,1,C,3\nm,b,1,80%,0,4,b,1\nm,b,,error,,n/a,,9\n";

libfuzzer_sys::fuzz_target!(init: passband_fuzz::use_one_thread(), |text: &str| {
    let rules: Vec<PassWhen> = text.lines().take(4).filter_map(|line| line.parse().ok()).collect();
    for rule in &rules {
        assert_eq!(rule.to_string().parse().as_ref(), Ok(rule), "a rule is saved as its text");
    }
    if rules.is_empty() {
        return;
    }
    let files = passband_fuzz::as_files(RUN.into());
    let mut request = gate::GateRequest { files, target: Some(Share::new(0.5)), ..gate::GateRequest::default() };
    request.options.insert("pass".into(), rules.iter().map(PassWhen::to_string).collect());
    if let Ok(gate) = session::run(async |checkpoint| gate::open(&request, checkpoint).await)
        && gate.can_be_checked().is_ok()
    {
        gate.statement();
        passband_fuzz::save_and_reopen(&gate.workspace, &gate.settings);
    }
});
