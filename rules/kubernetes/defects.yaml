# Bugs in the Kubernetes and Helm providers that break correct wiring.

- id: account-waits-for-absent-token
  rule: provider-defect
  type: [kubernetes_service_account, kubernetes_default_service_account]
  when:
    presumed:
      not:
        ? >-
          @provider > aws_eks_cluster.version | @provider > google_container_cluster.min_master_version
          | @provider > azurerm_kubernetes_cluster.kubernetes_version
        : {matches: '^1\.(1?[0-9]|2[0-3])\b'}
  severity: warning
  bites: create
  versions: "<2.13.0"
  symptom: On a current cluster the apply times out waiting for the default secret.
  message: this version of the provider waits for a token of {this}, which Kubernetes has not made since 1.24
  advice: upgrade the provider to 2.13.0 or later
  source: https://github.com/hashicorp/terraform-provider-kubernetes/blob/3a33fb6cc6/CHANGELOG.md
  example: |
    terraform {
      required_providers {
        kubernetes = { source = "hashicorp/kubernetes", version = "2.12.1" }
      }
    }
    resource "kubernetes_service_account" "app" {
      metadata { name = "app" }
    }

- id: token-read-before-it-is-filled
  rule: provider-defect
  type: kubernetes_secret
  when: {type: kubernetes.io/service-account-token}
  field: type
  severity: warning
  bites: create
  pedantic: true
  versions: "<2.14.0"
  languages: [terraform]
  symptom: Whatever reads the token in the same apply can get nothing.
  message: this version of the provider does not wait for Kubernetes to fill in the token of {this}
  advice: upgrade the provider to 2.14.0 or later
  source: https://github.com/hashicorp/terraform-provider-kubernetes/blob/3a33fb6cc6/CHANGELOG.md
  example: |
    terraform {
      required_providers {
        kubernetes = { source = "hashicorp/kubernetes", version = "2.13.1" }
      }
    }
    resource "kubernetes_secret" "this" { type = "kubernetes.io/service-account-token" }

- id: release-inconsistent-after-apply
  rule: provider-defect
  type: helm_release
  severity: warning
  bites: change
  pedantic: true
  versions: ">=3.0.0, <3.1.1"
  languages: [terraform]
  symptom: The apply ends in an inconsistent result, and what depends on the release is not applied.
  message: this version of the provider can lose track of {this} when it is upgraded
  advice: upgrade the provider to 3.1.1 or later
  source: https://github.com/hashicorp/terraform-provider-helm/blob/ecffae0774/CHANGELOG.md
  example: |
    terraform {
      required_providers {
        helm = { source = "hashicorp/helm", version = "3.1.0" }
      }
    }
    resource "helm_release" "app" {}
