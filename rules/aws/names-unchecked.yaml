# Names that need not exist at creation: the service does not check them, the provider retries, or the
# field only looks like the name of another resource.

- id: job-connection-named-for-later
  rule: unreferenced-name
  type: aws_glue_job
  from: aws_glue_connection
  severity: warning
  bites: use
  pedantic: true
  symptom: A job accepts a connection that does not exist yet, and needs it only once it runs.
  source: https://github.com/hashicorp/terraform-provider-aws/issues/21630
  example: |
    resource "aws_glue_connection" "orders" { name = "orders" }
    resource "aws_glue_job" "load" { connections = ["orders"] }

# The source creates a crawler on AWS for a database that it never makes. It says nothing of a catalog
# target's database, hence the field.
- id: crawler-database-named-for-later
  rule: unreferenced-name
  type: aws_glue_crawler
  field: database_name
  from: [aws_glue_catalog_database, aws_athena_database]
  severity: warning
  bites: use
  pedantic: true
  symptom: A crawler accepts a database that does not exist yet, and writes to it only once it runs.
  source: https://github.com/ansible-collections/community.aws/blob/10dcb89705/tests/integration/targets/glue_crawler/tasks/main.yml
  example: |
    resource "aws_glue_catalog_database" "raw" { name = "raw" }
    resource "aws_glue_crawler" "raw" { database_name = "raw" }

- id: lake-table-named-and-retried
  rule: unreferenced-name
  type: aws_lakeformation_permissions
  from: [aws_glue_catalog_database, aws_glue_catalog_table]
  grace: 120
  severity: warning
  bites: create
  symptom: The grant is refused while its table or database is missing. The provider retries for two minutes.
  source: https://github.com/hashicorp/terraform-provider-aws/blob/ba22795759/internal/service/lakeformation/permissions.go
  example: |
    resource "time_sleep" "settle" { create_duration = "5m" }
    resource "aws_glue_catalog_table" "events" {
      name       = "events"
      depends_on = [time_sleep.settle]
    }
    resource "aws_lakeformation_permissions" "read" {
      table_with_columns { name = "events" }
    }

- id: crawler-role-named-and-retried
  rule: unreferenced-name
  type: aws_glue_crawler
  from: aws_iam_role
  severity: warning
  bites: create
  pedantic: true
  symptom: The crawler can be sent before its role exists. The provider retries for two minutes.
  error: Service is unable to assume provided role
  source: https://github.com/hashicorp/terraform-provider-aws/blob/ba22795759/internal/service/glue/crawler.go
  example: |
    resource "aws_iam_role" "crawler" { name = "crawler" }
    resource "aws_glue_crawler" "raw" { role = "crawler" }

# The provider fires an enabled on-demand trigger as soon as it is made, so that one keeps its warning.
- id: trigger-target-named-for-later
  rule: unreferenced-name
  type: aws_glue_trigger
  when:
    any: [{type: {is_not: ON_DEMAND}}, {enabled: {is: false, default: true}}]
  from: [aws_glue_job, aws_glue_crawler]
  severity: warning
  bites: use
  pedantic: true
  symptom: The trigger does not fire when it is created, and needs the job or crawler only once it does.
  source: https://github.com/hashicorp/terraform-provider-aws/blob/0593466d96/internal/service/glue/trigger.go
  example: |
    resource "aws_glue_job" "load" { name = "load" }
    resource "aws_glue_trigger" "nightly" {
      type = "SCHEDULED"
      actions { job_name = "load" }
    }

- id: bucket-key-alias-named-for-later
  rule: unreferenced-name
  type: aws_s3_bucket_server_side_encryption_configuration
  from: aws_kms_alias
  severity: warning
  bites: use
  pedantic: true
  symptom: &bucket-key S3 does not validate the key. Only objects written before the alias exists are refused.
  source: &put-bucket-encryption https://boto3.amazonaws.com/v1/documentation/api/1.33.7/reference/services/s3/client/put_bucket_encryption.html
  example: |
    resource "aws_kms_alias" "data" { name = "alias/data" }
    resource "aws_s3_bucket_server_side_encryption_configuration" "data" {
      rule {
        apply_server_side_encryption_by_default { kms_master_key_id = "alias/data" }
      }
    }

- id: inline-bucket-key-alias-named-for-later
  rule: unreferenced-name
  type: aws_s3_bucket
  field: server_side_encryption_configuration.rule.apply_server_side_encryption_by_default.kms_master_key_id
  from: aws_kms_alias
  severity: warning
  bites: use
  pedantic: true
  symptom: *bucket-key
  source: *put-bucket-encryption
  example: |
    resource "aws_kms_alias" "data" { name = "alias/data" }
    resource "aws_s3_bucket" "data" {
      server_side_encryption_configuration {
        rule {
          apply_server_side_encryption_by_default { kms_master_key_id = "alias/data" }
        }
      }
    }

- id: topic-key-alias-named-for-later
  rule: unreferenced-name
  type: aws_sns_topic
  from: aws_kms_alias
  severity: warning
  bites: use
  pedantic: true
  symptom: SNS checks the key only when a message is published, which fails until the alias exists.
  source: https://github.com/getmoto/moto/pull/3389
  example: |
    resource "aws_kms_alias" "alerts" { name = "alias/alerts" }
    resource "aws_sns_topic" "alerts" { kms_master_key_id = "alias/alerts" }

- id: function-alias-named-and-retried
  rule: unreferenced-name
  type: aws_lambda_permission
  from: aws_lambda_alias
  severity: warning
  bites: create
  pedantic: true
  symptom: The permission can be sent before the alias exists. The provider retries for five minutes.
  error: ResourceNotFoundException
  source: https://github.com/hashicorp/terraform-provider-aws/blob/ba22795759/internal/service/lambda/permission.go
  example: |
    resource "aws_lambda_alias" "live" {
      function_name = "scan"
      name          = "live"
    }
    resource "aws_lambda_permission" "s3" {
      function_name = "scan"
      qualifier     = "live"
    }

- id: service-cluster-named-and-retried
  rule: unreferenced-name
  type: aws_ecs_service
  from: aws_ecs_cluster
  severity: warning
  bites: create
  pedantic: true
  symptom: The service can be sent before its cluster exists. The provider retries for four minutes.
  error: ClusterNotFoundException
  source: https://github.com/hashicorp/terraform-provider-aws/blob/ba22795759/internal/service/ecs/service.go
  example: |
    resource "aws_ecs_cluster" "apps" { name = "apps" }
    resource "aws_ecs_service" "web" { cluster = "apps" }

- id: service-alarm-named-for-later
  rule: unreferenced-name
  type: aws_ecs_service
  from: aws_cloudwatch_metric_alarm
  severity: warning
  bites: use
  pedantic: true
  symptom: A service accepts an alarm that does not exist yet. Only later deployments are rolled back by it.
  source: https://github.com/aws/copilot-cli/pull/4294
  example: |
    resource "aws_cloudwatch_metric_alarm" "errors" { alarm_name = "errors" }
    resource "aws_ecs_service" "web" {
      alarms { alarm_names = ["errors"] }
    }

- id: import-bucket-named-and-retried
  rule: unreferenced-name
  type: [aws_db_instance, aws_rds_cluster]
  from: aws_s3_bucket
  severity: warning
  bites: create
  pedantic: true
  symptom: The restore can be sent before the bucket exists. The provider retries for two minutes.
  error: S3 bucket cannot be found
  source: https://github.com/hashicorp/terraform-provider-aws/blob/ba22795759/internal/service/rds/instance.go
  example: |
    resource "aws_s3_bucket" "dumps" { bucket = "example-dumps" }
    resource "aws_db_instance" "orders" {
      s3_import { bucket_name = "example-dumps" }
    }

- id: balancer-log-bucket-named-for-later
  rule: unreferenced-name
  type: aws_lb
  from: aws_s3_bucket
  grace: 120
  severity: warning
  bites: create
  symptom: Logs are switched on once the load balancer is active, which fails if the bucket is still missing.
  source: https://github.com/hashicorp/terraform-provider-aws/blob/00a35305dc/internal/service/elbv2/load_balancer.go
  example: |
    resource "aws_s3_bucket" "logs" { bucket = "logs" }
    resource "aws_lb" "web" {
      access_logs { bucket = "logs" }
    }

# The sources of the next three rows create the resource on AWS with names of things that they never make.
- id: topic-rule-target-named-for-later
  rule: unreferenced-name
  type: aws_iot_topic_rule
  from: [aws_s3_bucket, aws_cloudwatch_log_group]
  severity: warning
  bites: use
  pedantic: true
  symptom: A rule accepts a destination that does not exist yet, and needs it only once a message arrives.
  source: https://github.com/hashicorp/terraform-provider-aws/blob/ba22795759/internal/service/iot/topic_rule_test.go
  example: |
    resource "aws_s3_bucket" "readings" { bucket = "readings" }
    resource "aws_iot_topic_rule" "store" {
      s3 { bucket_name = "readings" }
    }

- id: mesh-backend-named-for-later
  rule: unreferenced-name
  type: aws_appmesh_virtual_node
  field: spec.backend.virtual_service.virtual_service_name
  from: aws_appmesh_virtual_service
  severity: warning
  bites: use
  pedantic: true
  symptom: A node accepts a backend that does not exist yet, and needs it only once it sends traffic there.
  source: https://github.com/hashicorp/terraform-provider-aws/blob/ba22795759/internal/service/appmesh/virtual_node_test.go
  example: |
    resource "aws_appmesh_virtual_service" "orders" { name = "orders.local" }
    resource "aws_appmesh_virtual_node" "web" {
      spec {
        backend {
          virtual_service { virtual_service_name = "orders.local" }
        }
      }
    }

- id: stack-set-role-named-for-later
  rule: unreferenced-name
  type: aws_cloudformation_stack_set
  field: execution_role_name
  from: aws_iam_role
  severity: warning
  bites: use
  pedantic: true
  symptom: The name is that of a role in each target account, which is needed only once a stack is deployed there.
  source: https://github.com/hashicorp/terraform-provider-aws/blob/ba22795759/internal/service/cloudformation/stack_set_test.go
  example: |
    resource "aws_iam_role" "execution" { name = "execution" }
    resource "aws_cloudformation_stack_set" "baseline" { execution_role_name = "execution" }

# A label for the notification, often copied from its destination.
- id: notification-id-is-a-label
  rule: unreferenced-name
  type: aws_s3_bucket_notification
  field: [lambda_function.id, queue.id, topic.id]
  silent: true
  source: https://registry.terraform.io/providers/hashicorp/aws/latest/docs/resources/s3_bucket_notification
  example: |
    resource "aws_lambda_function" "scan" { function_name = "scan" }
    resource "aws_s3_bucket_notification" "uploads" {
      lambda_function { id = "scan" }
    }

# Organizations makes this role, in the new account.
- id: account-role-made-by-organizations
  rule: unreferenced-name
  type: aws_organizations_account
  field: role_name
  silent: true
  source: https://registry.terraform.io/providers/hashicorp/aws/latest/docs/resources/organizations_account
  example: |
    resource "aws_iam_role" "admin" { name = "admin" }
    resource "aws_organizations_account" "dev" { role_name = "admin" }

# RDS makes this snapshot, when the instance is deleted.
- id: final-snapshot-made-by-rds
  rule: unreferenced-name
  type: aws_db_instance
  field: final_snapshot_identifier
  silent: true
  source: https://registry.terraform.io/providers/hashicorp/aws/latest/docs/resources/db_instance
  example: |
    resource "aws_db_snapshot" "orders" { db_snapshot_identifier = "orders" }
    resource "aws_db_instance" "orders" { final_snapshot_identifier = "orders" }

# A topic of Kafka, not of SNS.
- id: firehose-topic-is-in-kafka
  rule: unreferenced-name
  type: aws_kinesis_firehose_delivery_stream
  field: msk_source_configuration.topic_name
  silent: true
  source: https://registry.terraform.io/providers/hashicorp/aws/latest/docs/resources/kinesis_firehose_delivery_stream
  example: |
    resource "aws_sns_topic" "orders" { name = "orders" }
    resource "aws_kinesis_firehose_delivery_stream" "orders" {
      msk_source_configuration { topic_name = "orders" }
    }
