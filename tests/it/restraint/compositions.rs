//! Compositions that work, each beside the one change that breaks it.

use super::Reported::{self, *};
use super::judge_files;

const DEFINITION: &str = "apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata: {name: shops.example.org}
spec:
  group: example.org
  names: {kind: Shop, plural: shops}
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec: {type: object, properties: {region: {type: string}, large: {type: boolean}}}
          status: {type: object, properties: {url: {type: string}, key: {type: string}}}
";

fn pipeline(rule: &str, inputs: &[String]) -> Reported {
    pipeline_beside(rule, inputs, &[])
}

fn patches_of_defined(inputs: &[String]) -> Reported {
    pipeline_beside("broken-patch", inputs, &[("definition.yaml", DEFINITION)])
}

fn pipeline_beside(rule: &str, inputs: &[String], others: &[(&str, &str)]) -> Reported {
    let steps = inputs.iter().enumerate().map(|(position, input)| {
        let input: String = input.lines().map(|line| format!("      {line}\n")).collect();
        format!("  - step: s{position}\n    input:\n{input}")
    });
    let composition = format!(
        "apiVersion: apiextensions.crossplane.io/v1\nkind: Composition\nmetadata: {{name: shop}}\nspec:\n  \
         compositeTypeRef: {{apiVersion: example.org/v1, kind: Shop}}\n  mode: Pipeline\n  pipeline:\n{}",
        steps.collect::<String>()
    );
    judge_files(rule, &[&[("composition.yaml", &*composition)], others].concat())
}

fn template(text: &str) -> String {
    let text: String = text.lines().map(|line| format!("    {line}\n")).collect();
    format!("apiVersion: gotemplating.fn.crossplane.io/v1beta1\ninline:\n  template: |\n{text}")
}

fn object(entry: &str, kind: &str, name: &str, spec: &str) -> String {
    let (group, kind) = kind.split_once('/').unwrap();
    format!(
        "---\napiVersion: {group}.aws.upbound.io/v1beta1\nkind: {kind}\nmetadata:\n  name: {name}\n  annotations:\n    \
         gotemplating.fn.crossplane.io/composition-resource-name: {entry}\nspec:\n  {spec}\n"
    )
}

#[test]
fn a_stand_in_that_is_refused_leaves_no_default_behind() {
    let starting_with = |parameters: &str| {
        let input = format!(
            "apiVersion: pt.fn.crossplane.io/v1beta1\nresources:\n\
             - name: key\n  base: {{apiVersion: kms.aws.upbound.io/v1beta1, kind: Key}}\n  patches:\n  \
             - {{type: ToCompositeFieldPath, fromFieldPath: status.atProvider.arn, toFieldPath: status.key}}\n\
             - name: files\n  base:\n    apiVersion: efs.aws.upbound.io/v1beta1\n    kind: FileSystem\n    \
             spec: {{forProvider: {{{parameters}}}}}\n  patches:\n  \
             - {{fromFieldPath: status.key, toFieldPath: spec.forProvider.kmsKeyId}}"
        );
        pipeline("broken-patch", &[input])
    };
    assert_eq!(
        ["", "kmsKeyId: alias/aws/elasticfilesystem", "kmsKeyId: to-come"].map(starting_with),
        [ByDefault, ByDefault, Never]
    );
}

#[test]
fn a_template_leaves_a_field_empty_only_through_a_fallback() {
    let printing = |rest: &str| {
        let read = format!(
            "forProvider:\n    kmsKeyId: {{{{ .observed.resources.key.resource.status.atProvider.arn{rest} }}}}"
        );
        let objects =
            object("key", "kms/Key", "a", "forProvider: {}") + &object("files", "efs/FileSystem", "b", &read);
        pipeline("broken-patch", &[template(&objects)])
    };
    assert_eq!([" | default \"\"", ""].map(printing), [ByDefault, Never]);
}

#[test]
fn a_later_step_replaces_an_entry_of_its_name() {
    let then = |entry| {
        let steps =
            ["logs", entry].map(|entry| template(&object(entry, "s3/Bucket", "logs", "forProvider: {}")));
        pipeline("duplicate-owner", &steps)
    };
    assert_eq!(["copy", "logs"].map(then), [ByDefault, Never]);
}

#[test]
fn nested_loops_over_one_list_meet_different_items() {
    let back_named = |name: &str| {
        let each = |item| format!("{{{{ range ${item} := $.observed.composite.resource.spec.all }}}}\n");
        let pair =
            ["r-{{ $a }}-{{ $b }}", name].map(|name| object(name, "s3/Bucket", name, "forProvider: {}"));
        pipeline(
            "duplicate-owner",
            &[template(&[each("a"), each("b"), pair.concat(), "{{ end }}{{ end }}".into()].concat())],
        )
    };
    assert_eq!(["r-{{ $a }}-{{ $b }}", "r-{{ $b }}-{{ $a }}"].map(back_named), [ByDefault, Never]);
}

#[test]
fn what_is_only_observed_on_request_was_made_before() {
    let observed = |open: &str, close: &str| {
        let spec = format!("{open}\n  managementPolicies: [Observe]\n  {close}\n  forProvider: {{}}");
        pipeline("external-name", &[template(&object("network", "ec2/VPC", "shop", &spec))])
    };
    assert_eq!(observed("", ""), ByDefault);
    assert_eq!(observed("{{ if .observed.composite.resource.spec.frozen }}", "{{ end }}"), Never);
}

#[test]
fn a_loop_that_repeats_one_object_makes_that_object() {
    let in_region = |region: &str| {
        let bucket = object("logs", "s3/Bucket", "logs", &format!("forProvider:\n    region: {region}"));
        let text = ["{{ range .observed.composite.resource.spec.regions }}\n", &bucket, "{{ end }}"].concat();
        pipeline("duplicate-owner", &[template(&text)])
    };
    assert_eq!(["{{ . }}", "eu-west-1"].map(in_region), [ByDefault, Never]);
}

#[test]
fn a_missing_field_is_excused_by_a_fallback_or_a_test_for_it() {
    let printing = |[open, region, close]: [&str; 3]| {
        let queue = object("jobs", "sqs/Queue", "jobs", &format!("forProvider:\n    region: {region}"));
        let text = format!("{{{{ $spec := .observed.composite.resource.spec }}}}\n{open}\n{queue}{close}");
        patches_of_defined(&[template(&text)])
    };
    for needed in [
        ["{{ if $spec.large }}", "{{ $spec.zone }}", "{{ end }}"],
        ["", "{{ printf \"eu-%s\" $spec.zone }}", ""],
        ["", "{{ $spec.zone | lower }}", ""],
    ] {
        assert_eq!(printing(needed), ByDefault, "{needed:?}");
    }
    for excused in [
        ["{{ if $spec.zone }}", "{{ $spec.zone }}", "{{ end }}"],
        ["{{ if eq .observed.composite.resource.kind \"Vault\" }}", "{{ $spec.zone }}", "{{ end }}"],
        ["{{ $_ := set $spec \"zone\" \"a\" }}", "{{ .observed.composite.resource.spec.zone }}", ""],
        ["{{ if hasKey $spec \"zone\" }}", "{{ $spec.zone }}", "{{ end }}"],
        ["", "{{ $spec.zone | default \"eu-west-1\" }}", ""],
        ["", "{{ $spec.region }} # not {{ $spec.zone }}", ""],
    ] {
        assert_eq!(printing(excused), Never, "{excused:?}");
    }
}

fn writing_status(entry: &str) -> String {
    template(&format!("apiVersion: example.org/v1\nkind: Shop\nstatus:\n  {entry}\n"))
}

#[test]
fn a_template_writes_only_the_status_that_is_defined() {
    let writing = |entry| patches_of_defined(&[writing_status(entry)]);
    assert_eq!(["address: a", "url: a", "conditions: []"].map(writing), [ByDefault, Never, Never]);
}

fn queue_with_patch(group: &str, patch: &str) -> String {
    format!(
        "apiVersion: pt.fn.crossplane.io/v1beta1\nresources:\n- name: jobs\n  \
         base: {{apiVersion: sqs.{group}.upbound.io/v1beta1, kind: Queue}}\n  patches:\n  - {{{patch}}}"
    )
}

#[test]
fn a_status_field_is_unset_unless_a_step_may_write_it() {
    let reader = queue_with_patch(
        "aws",
        "fromFieldPath: status.key, toFieldPath: spec.forProvider.kmsMasterKeyId, policy: {fromFieldPath: Required}",
    );
    let after = |step: String| patches_of_defined(&[step, reader.clone()]);
    assert_eq!(after(writing_status("url: a")), ByDefault);
    assert_eq!(after("apiVersion: function-status-transformer.fn.crossplane.io/v1beta1".into()), ByDefault);
    assert_eq!(after(writing_status("key: a")), Never);
    assert_eq!(after(writing_status("url: a\n  <<: {{ toJson .context.more }}")), Never);
    assert_eq!(after(writing_status("url: a\n    {{- include \"more\" . }}")), Never);
    assert_eq!(after(writing_status("{{ .context.status | toYaml | nindent 2 }}")), Never);
    assert_eq!(after("apiVersion: krm.kcl.dev/v1alpha1".into()), Never);
}

#[test]
fn only_a_cluster_scoped_kind_has_a_deletion_policy() {
    let of_group = |group| {
        let patch = "fromFieldPath: spec.policy, toFieldPath: spec.deletionPolicy";
        pipeline("broken-patch", &[queue_with_patch(group, patch)])
    };
    assert_eq!(["aws.m", "aws", "other.m"].map(of_group), [ByDefault, Never, Never]);
}

#[test]
fn turns_that_share_a_name_are_one_match() {
    let networks_named = |name: &str| {
        let subnet =
            object("app", "ec2/Subnet", "app", "forProvider: {vpcIdSelector: {matchControllerRef: true}}");
        let network = object(name, "ec2/VPC", name, "forProvider: {}");
        let text =
            ["{{ range .observed.composite.resource.spec.all }}\n", &network, &subnet, "{{ end }}"].concat();
        pipeline("ambiguous-selector", &[template(&text)])
    };
    assert_eq!(["net-{{ . }}", "net"].map(networks_named), [ByDefault, Never]);
}
