//! Values as people type them by hand.

use crate::support::*;

#[test]
fn names_that_differ_in_case_or_a_full_stop_are_one_with_a_warning() {
    for odd in ["ALPHA", "Alpha", "alpha."] {
        let output = json(format!("model,task,passed\n{odd},a,1\nalpha,b,0\nalpha,c,1\n"));
        assert_eq!((names(&output), totals(&output)), (vec!["alpha"], vec![[3, 3, 2, 0]]));
        assert_says(&notices(&output), &[&format!("The system “{odd}” on line 2 differs from “alpha”"), "read as one"]);
    }
    let output = json("task,condition,passed\na,Stale,1\na,stale,0\nb,stale,1\nb,stale,1\n");
    assert_close(&curve(&output["systems"][0], "pass_all"), &[0.75, 0.5], 1e-12);
}

#[test]
fn task_ids_that_differ_in_case_stay_apart_with_a_warning() {
    let output = json("task,passed\naB,1\nAb,0\nAb,0\n");
    assert_eq!(totals(&output), [[2, 3, 1, 0]]);
    assert_says(&notices(&output), &["The task “aB” on line 2 differs from “Ab”", "read as two"]);
}

#[test]
fn full_width_letters_are_their_ascii_twins() {
    let output = json("model,task,outcome\nａｌｐｈａ,ｔ１,ｐａｓｓ\nalpha,t1,fail\n");
    assert_eq!((names(&output), totals(&output)), (vec!["alpha"], vec![[1, 2, 1, 0]]));
}

#[test]
fn counts_may_group_their_thousands_in_any_way() {
    for separator in [" ", "\u{a0}", "\u{202f}", "'", "’", ","] {
        let output = json(format!("model\tpasses\ttrials\nm\t1{separator}800\t2{separator}100\n"));
        assert_eq!(totals(&output), [[2100, 2100, 1800, 0]], "{separator:?}");
    }
}

#[test]
fn systems_named_by_letters_are_not_fmea_ratings() {
    let lettered = json("task,A,B,C,D\nt1,1,0,1,1\nt2,1,1,0,1\n");
    assert_eq!(totals(&lettered), [[2, 2, 2, 0], [2, 2, 1, 0], [2, 2, 1, 0], [2, 2, 2, 0]]);
    assert_eq!(names(&json("task,s,o,d\nt1,pass,fail,pass\nt2,fail,pass,pass\n")), ["d", "o", "s"]);
}

#[test]
fn ratings_with_no_failure_mode_are_still_risks() {
    for sheet in ["Severity,Occurrence,Detection\n8,2,3\n2,2,2\n", "Failure mode,S,O,D\n,8,2,3\n,2,2,2\n"] {
        let output = json(sheet);
        let risks = output["risks"].as_array().unwrap();
        assert_eq!(risks.iter().map(|risk| risk["rpn"].as_u64().unwrap()).collect::<Vec<_>>(), [48, 8]);
        assert_eq!((&risks[0]["mode"], names(&output).len()), (&"Unnamed, line 2".into(), 0));
        assert_says(&notices(&output), &["no failure mode on lines 2 and 3"]);
    }
}
