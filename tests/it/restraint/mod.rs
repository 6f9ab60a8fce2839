//! Faults that seldom bite are pedantic. Each test changes one thing in code that is reported.

mod aws_limits;
mod cloud_limits;
mod compositions;
mod exceptions;
mod grants;
mod guesses;
mod head_starts;
mod idioms;
mod manifests;
mod order;
mod order_facts;
mod other_languages;
mod other_places;
mod owners;
mod python;
mod runbooks;
mod unknown_parts;
mod values;
mod variable_files;

use crate::support::Project;

#[derive(Debug, PartialEq)]
enum Reported {
    ByDefault,
    IfPedantic,
    Never,
}
use Reported::*;

fn judge_files(rule: &str, files: &[(&str, &str)]) -> Reported {
    let findings = Project::new(files).findings(&["--pedantic"]);
    assert!(findings.iter().all(|finding| finding["rule"] != "syntax-error"), "{findings:?}");
    let own = findings.iter().filter(|finding| finding["rule"] == rule && finding["severity"] != "note");
    match own.map(|finding| finding["pedantic"] == true).min() {
        Some(false) => ByDefault,
        Some(true) => IfPedantic,
        None => Never,
    }
}

fn judge(rule: &str, code: &str) -> Reported {
    judge_files(rule, &[("main.tf", code)])
}
