//! Pulumi and Crossplane that work, each beside the one change that breaks them.

use super::Reported::{self, *};
use super::judge_files;

fn program(rule: &str, code: &str) -> Reported {
    let imports = "import pulumi\nimport pulumi_aws as aws\nimport pulumi_kubernetes as k8s\n";
    let files =
        [("Pulumi.yaml", "name: shop\nruntime: python\n"), ("__main__.py", &[imports, code].concat())];
    judge_files(rule, &files)
}

#[test]
fn custom_objects_of_two_kinds_may_share_a_name() {
    let beside = |kind: &str| {
        let object = |kind| {
            format!("k8s.apiextensions.CustomResource('default', api_version='a.io/v1', kind='{kind}')\n")
        };
        program("duplicate-owner", &(object("NodePool") + &object(kind)))
    };
    assert_eq!(beside("NodePool"), ByDefault);
    assert_eq!(beside("NodeClass"), Never);
}

#[test]
fn an_unknown_class_with_a_name_alone_is_no_resource() {
    let prefix = |more: &str| {
        let code = format!(
            "import pulumi_acme\naws.s3.Bucket('logs', bucket=f\"{{pulumi_acme.Naming('shop'{more}).prefix}}-logs\")\n"
        );
        program("unresolved-output", &code)
    };
    assert_eq!(prefix(", size=1"), ByDefault);
    assert_eq!(prefix(""), Never);
}

#[test]
fn a_singleton_declares_its_resources_once() {
    let twice = |head: &str| {
        let code = format!("{head}\n    def __init__(self): aws.ec2.Vpc('main')\nNetwork()\nNetwork()\n");
        program("duplicate-owner", &format!("from patterns import Once, singleton\n{code}"))
    };
    assert_eq!(twice("class Network:"), ByDefault);
    assert_eq!(twice("@singleton\nclass Network:"), Never);
    assert_eq!(twice("class Network(metaclass=Once):"), Never);
    assert_eq!(twice("class Network:\n    def __new__(cls): return Once.of(cls)"), Never);
}

#[test]
fn an_optional_secret_may_be_tested_twice() {
    let tested = |getter: &str| {
        let code =
            format!("token = pulumi.Config().{getter}('token')\nif token:\n    print(1 if token else 2)\n");
        program("unresolved-output", &code)
    };
    assert_eq!(tested("require_secret"), ByDefault);
    assert_eq!(tested("get_secret"), Never);
}

#[test]
fn an_object_that_is_only_observed_has_no_second_owner() {
    let second = |policy: &str| {
        let object = |name: &str, policy: &str| {
            format!(
                "---\napiVersion: kubernetes.crossplane.io/v1alpha2\nkind: Object\nmetadata: {{name: {name}}}\n\
                 spec:\n  managementPolicies: ['{policy}']\n  forProvider:\n    \
                 manifest: {{apiVersion: v1, kind: Service, metadata: {{name: web, namespace: shop}}}}\n"
            )
        };
        judge_files("duplicate-owner", &[("web.yaml", &(object("make", "*") + &object("read", policy)))])
    };
    assert_eq!(second("*"), ByDefault);
    assert_eq!(second("Observe"), Never);
}

const TEMPLATED: &str = "\
apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata: {name: xstores.example.org}
spec:
  group: example.org
  names: {kind: XStore, plural: xstores}
  versions:
    - name: v1
      schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {size: {type: string}}}}}}
---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: store}
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: XStore}
  mode: Pipeline
  pipeline:
    - step: render
      functionRef: {name: function-go-templating}
      input:
        apiVersion: gotemplating.fn.crossplane.io/v1beta1
        kind: GoTemplate
        source: Inline
        inline:
          template: |
            {{ $spec := .observed.composite.resource.spec }}
            FIRST
            apiVersion: s3.aws.upbound.io/v1beta1
            kind: Bucket
            metadata: {annotations: {gotemplating.fn.crossplane.io/composition-resource-name: store}}
            spec:
              forProvider:
                MARKregion: {{ $spec.region }}
";

#[test]
fn a_template_may_read_what_it_sets_or_comments_out() {
    let read = |first: &str, mark: &str| {
        judge_files(
            "broken-patch",
            &[("store.yaml", &TEMPLATED.replace("FIRST", first).replace("MARK", mark))],
        )
    };
    assert_eq!(read("", ""), ByDefault);
    assert_ne!(read("", "# "), ByDefault);
    assert_eq!(read(r#"{{ $_ := set $spec "region" "eu-west-1" }}"#, ""), Never);
}

#[test]
fn a_function_that_its_own_program_never_calls_is_dead_code() {
    let helper = "import pulumi_aws as aws\n\
                  def add_logs():\n    \
                  queue = aws.sqs.Queue('jobs')\n    \
                  queue.arn.apply(lambda arn: aws.cloudwatch.LogGroup('logs', name=arn))\n";
    let with = |main| {
        let files =
            [("Pulumi.yaml", "name: shop\nruntime: python\n"), ("logs.py", helper), ("__main__.py", main)];
        judge_files("resource-in-apply", &files)
    };
    assert_eq!(with("import logs\nlogs.add_logs()\n"), ByDefault);
    assert_eq!(with("import logs\n"), IfPedantic);
    assert_eq!(judge_files("resource-in-apply", &[("logs.py", helper)]), ByDefault);
}

#[test]
fn a_class_of_a_service_that_is_given_only_a_text_may_be_an_enum() {
    let twice = |call: &str| {
        program("duplicate-owner", &format!("import pulumi_azure_native, pulumi_random\n{call}\n{call}\n"))
    };
    assert_eq!(twice("pulumi_random.RandomPet('team')"), ByDefault);
    assert_eq!(twice("pulumi_azure_native.storage.Kind('StorageV2')"), Never);
}

#[test]
fn of_a_chain_that_misses_one_chart_only_the_first_is_reported() {
    let lines_with = |after: &str| {
        let code = format!(
            "import pulumi\nimport pulumi_kubernetes as k8s\n\
             chart = k8s.helm.v3.Chart('operator', k8s.helm.v3.LocalChartOpts(path='operator'))\n\
             team = k8s.apiextensions.CustomResource('team', api_version='a.io/v1', kind='Team', \
             opts=pulumi.ResourceOptions(depends_on=[chart]))\n\
             k8s.apiextensions.CustomResource('app', api_version='a.io/v1', kind='App', \
             opts=pulumi.ResourceOptions(depends_on=[{after}]))\n"
        );
        let files = [("Pulumi.yaml", "name: shop\nruntime: python\n"), ("__main__.py", &code)];
        let findings = crate::support::Project::new(&files).findings(&[]);
        findings.iter().map(|finding| finding["start"]["line"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(lines_with("chart"), [4, 5]);
    assert_eq!(lines_with("chart, team"), [4]);
}

#[test]
fn a_broken_file_of_another_tool_is_skipped() {
    let errors_in = |api_version: &str, definition: &str| {
        let broken = format!("apiVersion: {api_version}\nkind: Store\nmetadata:\n  name: a: b\n");
        let project =
            crate::support::Project::new(&[("store.yaml", &broken), ("apis/store.yaml", definition)]);
        project.findings(&[]).iter().filter(|finding| finding["rule"] == "syntax-error").count()
    };
    let definition = "apiVersion: apiextensions.crossplane.io/v1\nkind: CompositeResourceDefinition\n\
                      metadata: {name: stores.example.org}\nspec: {group: example.org}\n";
    assert_eq!(
        ["v1", "apps/v1", "s3.aws.upbound.io/v1beta1"].map(|version| errors_in(version, "")),
        [1, 1, 1]
    );
    assert_eq!([errors_in("example.org/v1", definition), errors_in("example.org/v1", "")], [1, 0]);
}

#[test]
fn a_projects_setting_holds_unless_a_stack_may_override_it() {
    let program = r#"
import pulumi, pulumi_aws as aws
mode = pulumi.Config().require("mode")
group = aws.lb.TargetGroup("web", target_type="ip" if mode == "awsvpc" else "instance")
aws.ecs.Service("web", launch_type="FARGATE", load_balancers=[{"target_group_arn": group.arn}])
"#;
    let beside = |stack: &str| {
        let project = "name: shop\nruntime: python\nconfig: {mode: awsvpc}\n";
        let files = [("Pulumi.yaml", project), ("Pulumi.dev.yaml", stack), ("__main__.py", program)];
        judge_files("setting-mismatch", &files)
    };
    assert_eq!(beside("config: {other: 1}"), Never);
    assert_eq!(beside("config: {mode: bridge}"), ByDefault);
    assert_eq!(beside("environment: [shared]"), ByDefault);
}

fn composed(rule: &str, entries: &[&str]) -> Reported {
    let composition = format!(
        "apiVersion: apiextensions.crossplane.io/v1\nkind: Composition\nmetadata: {{name: store}}\nspec:\n  \
         compositeTypeRef: {{apiVersion: example.org/v1, kind: XStore}}\n  resources:\n    - {}\n",
        entries.join("\n    - ")
    );
    judge_files(rule, &[("composition.yaml", &composition)])
}

#[test]
fn an_entry_that_is_pasted_twice_does_no_harm() {
    let entry = |field: &str| {
        format!(
            "{{base: {{apiVersion: kubernetes.crossplane.io/v1alpha1, kind: Object, spec: {{forProvider: {{manifest: \
             {{apiVersion: v1, kind: ConfigMap, metadata: {{name: web, namespace: shop}}}}}}}}}}, patches: \
             [{{fromFieldPath: spec.{field}, toFieldPath: spec.forProvider.manifest.data.size}}]}}"
        )
    };
    assert_eq!(composed("duplicate-owner", &[&entry("size"), &entry("class")]), ByDefault);
    assert_eq!(composed("duplicate-owner", &[&entry("size"), &entry("size")]), Never);
}

#[test]
fn a_selector_cannot_miss_a_sibling_with_a_fixed_name() {
    let attachment = "{name: binding, base: {apiVersion: iam.aws.upbound.io/v1beta1, kind: RolePolicyAttachment, \
                      spec: {forProvider: {roleSelector: {matchLabels: {duty: runner}}}}}}";
    let beside = |mode: &str| {
        let composition = format!(
            "apiVersion: apiextensions.crossplane.io/v1\nkind: Composition\nmetadata: {{name: store}}\nspec:\n  \
             compositeTypeRef: {{apiVersion: example.org/v1, kind: XStore}}\n  mode: Pipeline\n  pipeline:\n    \
             - {{step: render, functionRef: {{name: function-patch-and-transform}}, input: {{apiVersion: \
             pt.fn.crossplane.io/v1beta1, kind: Resources, resources: [{attachment}, {{name: role, base: {{apiVersion: \
             iam.aws.upbound.io/v1beta1, kind: Role, metadata: {{{mode}: runner, labels: {{duty: runner}}}}}}}}]}}}}\n"
        );
        judge_files("ambiguous-selector", &[("composition.yaml", &composition)])
    };
    assert_eq!([beside("generateName"), beside("name")], [ByDefault, Never]);
}

#[test]
fn argo_does_not_apply_in_document_order() {
    let annotated = |key: &str| {
        let manifests = format!(
            "apiVersion: v1\nkind: ServiceAccount\nmetadata: {{name: web, namespace: shop, annotations: {{{key}: '2'}}}}\n\
             ---\napiVersion: v1\nkind: Namespace\nmetadata: {{name: shop}}\n\
             ---\napiVersion: s3.aws.upbound.io/v1beta1\nkind: Bucket\nmetadata: {{name: logs}}\n"
        );
        judge_files("unreferenced-name", &[("shop.yaml", &manifests)])
    };
    assert_eq!([annotated("wave"), annotated("argocd.argoproj.io/sync-wave")], [ByDefault, Never]);
}

#[test]
fn what_is_of_no_custom_kind_seldom_needs_a_chart() {
    let waiter = |class: &str| {
        let code = format!(
            "import pulumi\nimport pulumi_aws as aws\nimport pulumi_kubernetes as k8s\n\
             chart = k8s.helm.v3.Chart('operator', k8s.helm.v3.LocalChartOpts(path='operator'))\n\
             {class}('next', opts=pulumi.ResourceOptions(depends_on=[chart]))\n"
        );
        judge_files(
            "missing-dependency",
            &[("Pulumi.yaml", "name: shop\nruntime: python\n"), ("__main__.py", &code)],
        )
    };
    let waiters = ["k8s.yaml.ConfigFile", "k8s.batch.v1.Job", "aws.eks.Addon", "k8s.helm.v3.Release"];
    assert_eq!(waiters.map(waiter), [ByDefault, IfPedantic, IfPedantic, IfPedantic]);
}
