# What holds for all of a provider's resources. Two that are wired only by a name meet only in one place.
#
# account:   the provider's settings that choose the account or cluster
# inherited: fields that a resource takes from its provider unless it sets them
# regional:  `region` separates all of its resources that are not global
# region_in: captures the region in a literal identifier
# defaults:  what a field of any type means when it is left out
# hosts:     a block of addresses, and the real cloud's domains. With any other, curated rows are pedantic
# ignoring:  for a field of any type, the setting that hides some of its keys from the resource
# made_by:   for a type, a command that has the same effect, the field whose value it takes, the words in
#            which a manual asks for it, and for a value the others that bring it along
# named_only: Pulumi classes that are in no table, and are resources even when given nothing but a name
# removed:   types and arguments that a major version no longer has. Code with one runs on an earlier version
# without_0_11: the first major version that Terraform 0.11 does not install
aws:
  account: [access_key, allowed_account_ids, assume_role, assume_roles, assume_role_with_web_identity, endpoints,
            profile, shared_config_files, shared_credentials_files]
  inherited: [region]
  regional: true
  hosts: {endpoints: [amazonaws., .aws]}
  ignoring: {tags: ignore_tags, tag: ignore_tags}
  region_in: '^arn:aws[a-z-]*:[a-z0-9-]+:([a-z]{2}-[a-z-]+-[0-9]):'
  # https://registry.terraform.io/providers/hashicorp/aws/latest/docs/guides/version-3-upgrade
  without_0_11: 3
  # https://registry.terraform.io/providers/hashicorp/aws/latest/docs/guides/version-5-upgrade
  removed:
    - {in: 5, type: aws_autoscaling_attachment, argument: alb_target_group_arn}
    - {in: 5, type: data.aws_subnet_ids}
    - {in: 5, type: [aws_db_security_group, aws_elasticache_security_group, aws_redshift_security_group]}
    - {in: 5, type: data.aws_iam_policy_document, argument: [source_json, override_json]}
    - {in: 5, type: aws_db_instance, argument: name}
    - {in: 5, type: aws_ecs_cluster, argument: capacity_providers}
    - {in: 5, type: aws_elasticache_replication_group, argument: [number_cache_clusters, replication_group_description]}
    - {in: 5, type: aws_route, argument: instance_id}
    - {in: 5, type: [aws_vpc, aws_default_vpc], argument: [enable_classiclink, enable_classiclink_dns_support]}
awsx:
  named_only: [pulumi_awsx.ec2.Vpc, pulumi_awsx.ecr.Repository, pulumi_awsx.lb.ApplicationLoadBalancer]
azuread:
  # The guides under https://github.com/hashicorp/terraform-provider-azuread/tree/95a5bb9269/docs/guides
  removed:
    - {in: 2, type: [azuread_application, azuread_group, data.azuread_group], argument: name}
    - {in: 3, type: [azuread_service_principal, data.azuread_service_principal], argument: application_id}
azurerm:
  account: [subscription_id, tenant_id]
eks:
  named_only: pulumi_eks.Cluster
google:
  account: [project]
  inherited: [project, region]
  # https://registry.terraform.io/providers/hashicorp/google/latest/docs/guides/version_3_upgrade
  without_0_11: 3
  made_by:
    google_project_service:
      command: gcloud services enable
      field: service
      verb: enabl
      noun: api
      titles: {container.googleapis.com: kubernetesengine}
      # Google refuses to switch off the first while the second is on.
      comes_with: {compute.googleapis.com: [container.googleapis.com]}
kubernetes:
  defaults: {metadata.namespace: default}
  ignoring: {metadata.labels: ignore_labels, metadata.annotations: ignore_annotations}
"null":
  named_only: "*"
random:
  named_only: "*"
