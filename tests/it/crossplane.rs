//! What a fixture cannot show: targets, the summary, and the text of fixes.

use crate::support::{Project, repository};

fn fixture(case: &str) -> Project {
    Project::copy_of(&repository().join("fixtures/crossplane").join(case))
}

#[test]
fn a_selector_becomes_a_patch_pair_and_a_status_field() {
    let project = fixture("selector-yields-key-id/bad");
    let definition = project.read("definition.yaml");
    let without_status = definition.split("            status:").next().unwrap();
    project.write("definition.yaml", without_status.replace('\n', "\r\n"));

    assert_eq!(project.run(&["--fix", "--unsafe-fixes"]).code, 0);
    let composition = project.read("composition.yaml");
    assert!(!composition.contains("kmsKeyIdSelector"));
    for line in [
        "fromFieldPath: status.atProvider.arn",
        "toFieldPath: spec.forProvider.kmsKeyId",
        "fromFieldPath: Required",
    ] {
        assert!(composition.contains(line), "{line} is not in\n{composition}");
    }
    let declared = definition.replace("keyArn: {type: string}", "keyArn:\n                  type: string");
    assert_eq!(project.read("definition.yaml"), declared.replace('\n', "\r\n"));
}

#[test]
fn a_definition_as_the_target_brings_in_its_compositions() {
    let source = fixture("cluster-kind-in-namespaced-composite/bad");
    let project = Project::new(&[
        ("apis/definition.yaml", &source.read("definition.yaml")),
        ("compositions/aws.yaml", &source.read("composition.yaml")),
    ]);
    let found = project.found(&["apis/definition.yaml"]);
    assert!(
        matches!(&found[..], [only] if only.starts_with("compositions/aws.yaml:") && only.ends_with("scope-mismatch")),
        "{found:?}"
    );
}

#[test]
fn an_unknown_step_is_listed_as_skipped() {
    let project = fixture("unknown-step-may-compose-it/good");
    let report = project.report(&[]);
    assert_eq!(report["summary"]["partly_analysed"], 1);
    assert!(report["skipped"][0]["reason"].as_str().unwrap().contains("function-kcl"));

    let composition = project.read("composition.yaml");
    project.write("composition.yaml", composition.split("    - step: patch").next().unwrap());
    assert_eq!(project.report(&[])["summary"]["unsupported"], 1);
}

#[test]
fn a_template_cut_off_anywhere_is_no_failure() {
    let source = fixture("template-branches-and-inserted-labels/good").read("composition.yaml");
    let project = Project::new(&[]);
    for end in (source.find("template: |").unwrap()..source.len()).step_by(7) {
        project.write(&format!("{end}/composition.yaml"), &source[..end]);
    }
    let run = project.run(&[]);
    assert!(run.code < 2, "{}", run.stderr);
}

#[test]
fn a_composition_with_no_pipeline_is_for_a_crossplane_without_scopes() {
    let project = fixture("cluster-kind-in-namespaced-composite/bad");
    let pipeline = project.read("composition.yaml");
    let (head, _) = pipeline.split_once("  mode: Pipeline").unwrap();
    let topic =
        "  resources:\n  - name: topic\n    base: {apiVersion: sns.aws.upbound.io/v1beta1, kind: Topic}\n";
    assert_eq!(project.found(&[]).len(), 1);
    project.write("composition.yaml", [head, topic].concat());
    assert_eq!(project.found(&[]), [""; 0]);
}
