//! Things that look wired together, and belong to another project, vault, region or identity.

use super::Reported::*;
use super::judge;

#[test]
fn the_agents_of_another_project_exist_already() {
    let grant_to = |member: &str, project: &str| {
        let code = format!(
            r#"
            provider "google" {{ project = "shop" }}
            data "google_project" "it" {{ project_id = "{project}" }}
            resource "google_project_service" "build" {{ service = "cloudbuild.googleapis.com" }}
            resource "google_container_cluster" "main" {{ enable_autopilot = true }}
            resource "google_service_account_iam_member" "it" {{ member = "serviceAccount:{member}" }}"#
        );
        judge("missing-dependency", &code)
    };
    for member in [
        "${data.google_project.it.number}@cloudbuild.gserviceaccount.com",
        "${data.google_project.it.project_id}.svc.id.goog[ci/runner]",
    ] {
        assert_eq!([grant_to(member, "shop"), grant_to(member, "central")], [ByDefault, Never], "{member}");
    }
}

#[test]
fn a_lookup_elsewhere_finds_another_of_the_name() {
    let in_vault = |vault: &str| {
        let code = format!(
            r#"
            resource "azurerm_key_vault" "app" {{ name = "app" }}
            resource "azurerm_key_vault" "shared" {{ name = "shared" }}
            resource "azurerm_key_vault_secret" "db" {{
              name         = "db"
              key_vault_id = azurerm_key_vault.app.id
            }}
            data "azurerm_key_vault_secret" "db" {{
              name         = "db"
              key_vault_id = azurerm_key_vault.{vault}.id
            }}"#
        );
        judge("unreferenced-name", &code)
    };
    assert_eq!(["app", "shared"].map(in_vault), [ByDefault, Never]);

    let in_project = |project: &str| {
        let code = format!(
            r#"
            provider "google" {{ project = "shop" }}
            resource "google_secret_manager_secret" "db" {{ secret_id = "db" }}
            resource "google_secret_manager_secret_version" "db" {{ secret = google_secret_manager_secret.db.id }}
            data "google_secret_manager_secret_version" "db" {{
              project = "{project}"
              secret  = "db"
            }}"#
        );
        judge("missing-dependency", &code)
    };
    assert_eq!(["shop", "central"].map(in_project), [ByDefault, Never]);
}

#[test]
fn a_permission_for_another_bucket_is_no_prerequisite() {
    let admitting = |bucket: &str| {
        let code = format!(
            r#"
            resource "aws_s3_bucket" "uploads" {{ bucket = "uploads" }}
            resource "aws_lambda_permission" "scan" {{
              function_name = "scan"
              principal     = "s3.amazonaws.com"
              source_arn    = "arn:aws:s3:::{bucket}"
              depends_on    = [aws_s3_bucket.uploads]
            }}
            resource "aws_s3_bucket_notification" "uploads" {{
              bucket = aws_s3_bucket.uploads.id
              lambda_function {{ lambda_function_arn = "scan" }}
            }}"#
        );
        judge("missing-dependency", &code)
    };
    assert_eq!(["uploads", "partner"].map(admitting), [ByDefault, Never]);
}

#[test]
fn a_key_needs_only_the_grant_to_its_agent() {
    let bucket = |member: &str, waits_for: &str| {
        let code = format!(
            r#"
            variable "name" {{}}
            resource "google_kms_crypto_key" "data" {{}}
            resource "google_kms_key_ring_iam_member" "all" {{ role = "roles/cloudkms.cryptoKeyEncrypterDecrypter" }}
            resource "google_kms_crypto_key_iam_member" "one" {{
              crypto_key_id = google_kms_crypto_key.data.id
              role          = "roles/cloudkms.cryptoKeyEncrypterDecrypter"
              member        = "{member}:${{var.name}}"
            }}
            resource "google_storage_bucket" "data" {{
              encryption {{ default_kms_key_name = google_kms_crypto_key.data.id }}
              depends_on = [{waits_for}]
            }}"#
        );
        judge("missing-dependency", &code)
    };
    assert_eq!(bucket("serviceAccount", ""), ByDefault);
    assert_eq!(bucket("user", ""), Never);
    assert_eq!(bucket("serviceAccount", "google_kms_key_ring_iam_member.all"), Never);
}

#[test]
fn a_name_finds_the_twin_in_its_own_region() {
    let twin_named = |name: &str| {
        let code = format!(
            r#"
            provider "aws" {{ region = "eu-west-1" }}
            resource "aws_db_parameter_group" "near" {{ name = "app" }}
            resource "aws_db_parameter_group" "far" {{
              region = "us-east-1"
              name   = "{name}"
            }}
            resource "aws_db_instance" "far" {{
              region               = "us-east-1"
              parameter_group_name = aws_db_parameter_group.near.name
            }}"#
        );
        judge("region-mismatch", &code)
    };
    assert_eq!(["other", "app"].map(twin_named), [ByDefault, Never]);
}

#[test]
fn a_block_may_have_a_region_of_its_own() {
    let block_with = |setting: &str| {
        let code = format!(
            r#"
            provider "aws" {{ region = "eu-west-1" }}
            resource "aws_vpc" "far" {{ region = "us-east-1" }}
            resource "aws_vpc_ipam_pool" "all" {{
              source_resource {{
                resource_id = aws_vpc.far.id
                {setting}
              }}
            }}"#
        );
        judge("region-mismatch", &code)
    };
    assert_eq!(["", r#"resource_region = "us-east-1""#].map(block_with), [ByDefault, Never]);
}

#[test]
fn a_mirrored_secret_is_in_other_namespaces_too() {
    let annotated = |key: &str| {
        let code = format!(
            r#"
            resource "kubernetes_secret" "registry" {{
              metadata {{
                namespace   = "tools"
                annotations = {{ "{key}" = "true" }}
              }}
            }}
            resource "kubernetes_job" "migrate" {{
              spec {{
                template {{
                  spec {{
                    volume {{
                      secret {{ secret_name = kubernetes_secret.registry.metadata[0].name }}
                    }}
                  }}
                }}
              }}
            }}"#
        );
        judge("setting-mismatch", &code)
    };
    assert_eq!(
        ["team", "reflector.v1.k8s.emberstack.com/reflection-allowed"].map(annotated),
        [ByDefault, Never]
    );
}

#[test]
fn a_security_group_can_serve_a_second_network() {
    let associating = |group: &str| {
        let code = format!(
            r#"
            resource "aws_vpc" "one" {{}}
            resource "aws_vpc" "two" {{}}
            resource "aws_security_group" "web" {{ vpc_id = aws_vpc.one.id }}
            resource "aws_security_group" "mail" {{ vpc_id = aws_vpc.one.id }}
            resource "aws_vpc_security_group_vpc_association" "two" {{
              security_group_id = aws_security_group.{group}.id
            }}
            resource "aws_subnet" "app" {{ vpc_id = aws_vpc.two.id }}
            resource "aws_instance" "web" {{
              vpc_security_group_ids = [aws_security_group.web.id]
              subnet_id              = aws_subnet.app.id
            }}"#
        );
        judge("setting-mismatch", &code)
    };
    assert_eq!(["mail", "web"].map(associating), [ByDefault, Never]);
}

#[test]
fn each_account_has_its_own_tags() {
    let tagged_as = |profile: &str| {
        let code = format!(
            r#"
            provider "aws" {{ profile = "network" }}
            provider "aws" {{
              alias   = "other"
              profile = "{profile}"
            }}
            resource "aws_subnet" "shared" {{}}
            resource "aws_ec2_tag" "cluster" {{
              provider    = aws.other
              resource_id = aws_subnet.shared.id
            }}"#
        );
        judge("inline-and-standalone", &code)
    };
    assert_eq!(["network", "shop"].map(tagged_as), [ByDefault, Never]);
}

#[test]
fn a_provider_may_give_the_zone() {
    let second_in = |zone: &str| {
        let code = format!(
            r#"
            provider "google" {{
              project = "shop"
              zone    = "us-east1-b"
            }}
            provider "google" {{
              alias   = "other"
              project = "shop"
              zone    = "{zone}"
            }}
            resource "google_compute_instance" "first" {{ name = "web" }}
            resource "google_compute_instance" "second" {{
              provider = google.other
              name     = "web"
            }}"#
        );
        judge("duplicate-owner", &code)
    };
    assert_eq!(["us-east1-b", "europe-west1-b"].map(second_in), [ByDefault, IfPedantic]);
}

#[test]
fn a_secret_may_hold_the_scope() {
    let scope = |field: &str| {
        let code = format!(
            r#"
            data "azurerm_key_vault_secret" "hub" {{}}
            resource "azurerm_role_assignment" "reader" {{ scope = data.azurerm_key_vault_secret.hub.{field} }}"#
        );
        judge("identifier-form", &code)
    };
    assert_eq!(["id", "value", "key_vault_id"].map(scope), [ByDefault, Never, Never]);
}

#[test]
fn a_lookup_in_another_region_finds_a_replica() {
    let looked_up_by = |provider: &str| {
        let code = format!(
            r#"
            provider "aws" {{ region = "us-east-1" }}
            provider "aws" {{
              alias  = "ohio"
              region = "us-east-2"
            }}
            resource "aws_dynamodb_table" "orders" {{ name = "orders" }}
            data "aws_dynamodb_table" "replica" {{
              provider = {provider}
              name     = aws_dynamodb_table.orders.id
            }}
            resource "aws_lambda_event_source_mapping" "ohio" {{
              provider         = aws.ohio
              event_source_arn = data.aws_dynamodb_table.replica.stream_arn
            }}"#
        );
        judge("region-mismatch", &code)
    };
    assert_eq!(["aws.ohio", "aws"].map(looked_up_by), [Never, ByDefault]);
}
