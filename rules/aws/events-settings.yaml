# Event buses, their targets, and API Gateway.

- id: event-target-on-default-bus
  rule: setting-mismatch
  type: aws_cloudwatch_event_target
  when: {event_bus_name: {is: default, default: default}, rule: {from: aws_cloudwatch_event_rule}}
  field: rule
  other: {type: aws_cloudwatch_event_bus}
  link: [rule > aws_cloudwatch_event_rule.event_bus_name = self]
  severity: error
  bites: apply
  symptom: >-
    A target looks for its rule on its own bus, which is the default one unless it says otherwise, and does
    not find it.
  message: the rule of {this} is on {other}, but the target is on the default bus
  advice: set {event_bus_name} to the bus of the rule
  source: https://github.com/hashicorp/terraform-provider-aws/blob/ba22795759/website/docs/r/cloudwatch_event_target.html.markdown
  example: |
    resource "aws_cloudwatch_event_bus" "orders" {}
    resource "aws_cloudwatch_event_rule" "paid" { event_bus_name = aws_cloudwatch_event_bus.orders.name }
    resource "aws_cloudwatch_event_target" "this" { rule = aws_cloudwatch_event_rule.paid.name }

- id: event-rule-on-default-bus
  rule: setting-mismatch
  type: aws_cloudwatch_event_target
  when:
    rule: {from: aws_cloudwatch_event_rule}
    rule > aws_cloudwatch_event_rule.event_bus_name: {is: default, default: default}
  field: event_bus_name
  other: {type: aws_cloudwatch_event_bus}
  link: [event_bus_name = self]
  severity: error
  bites: apply
  symptom: >-
    A target looks for its rule on its own bus, which is the default one unless it says otherwise, and does
    not find it.
  message: "{this} is on {other}, but its rule is on the default bus"
  advice: put the rule and the target on one bus
  source: https://github.com/hashicorp/terraform-provider-aws/blob/ba22795759/website/docs/r/cloudwatch_event_target.html.markdown
  example: |
    resource "aws_cloudwatch_event_bus" "orders" {}
    resource "aws_cloudwatch_event_rule" "paid" {}
    resource "aws_cloudwatch_event_target" "this" {
      event_bus_name = aws_cloudwatch_event_bus.orders.name
      rule = aws_cloudwatch_event_rule.paid.name
    }

- id: event-target-on-other-bus
  rule: setting-mismatch
  type: aws_cloudwatch_event_target
  # An ARN and a name written out differ as text even when they mean one bus.
  when:
    rule: {from: aws_cloudwatch_event_rule}
    any:
      - event_bus_name | rule > aws_cloudwatch_event_rule.event_bus_name: {from: aws_cloudwatch_event_bus}
      - not:
          event_bus_name | rule > aws_cloudwatch_event_rule.event_bus_name: {starts_with: "arn:"}
  field: rule
  compare:
    left: event_bus_name
    must: equal
    right: rule > aws_cloudwatch_event_rule.event_bus_name
    left_default: default
    right_default: default
  severity: error
  bites: apply
  symptom: >-
    A target looks for its rule on its own bus, which is the default one unless it says otherwise, and does
    not find it.
  message: "{this} and its rule are on different buses"
  advice: set {event_bus_name} to the bus of the rule
  source: https://github.com/hashicorp/terraform-provider-aws/blob/ba22795759/website/docs/r/cloudwatch_event_target.html.markdown
  example: |
    resource "aws_cloudwatch_event_rule" "paid" { event_bus_name = "orders" }
    resource "aws_cloudwatch_event_target" "this" { rule = aws_cloudwatch_event_rule.paid.name }

- id: schedule-on-custom-bus
  rule: setting-mismatch
  type: aws_cloudwatch_event_rule
  when: {schedule_expression: {set: true}}
  field: schedule_expression
  other: {type: aws_cloudwatch_event_bus}
  link: [event_bus_name = self]
  severity: error
  bites: apply
  symptom: EventBridge runs schedules only on the default bus.
  message: "{this} has a schedule, but is on the custom bus {other}"
  advice: put the rule on the default bus, or use EventBridge Scheduler
  source: https://github.com/hashicorp/terraform-provider-aws/blob/ba22795759/website/docs/r/cloudwatch_event_rule.html.markdown
  example: |
    resource "aws_cloudwatch_event_bus" "orders" {}
    resource "aws_cloudwatch_event_rule" "this" {
      schedule_expression = "rate(1 hour)"
      event_bus_name = aws_cloudwatch_event_bus.orders.name
    }

- id: event-target-without-role
  rule: setting-mismatch
  type: aws_cloudwatch_event_target
  when:
    arn:
      from:
        [aws_sfn_state_machine, aws_ecs_cluster, aws_kinesis_stream, aws_kinesis_firehose_delivery_stream,
         aws_codebuild_project, aws_codepipeline, aws_batch_job_queue, aws_cloudwatch_event_api_destination]
    role_arn: {set: false}
    rule > aws_cloudwatch_event_rule.role_arn: {set: false}
  field: arn
  severity: error
  bites: apply
  symptom: This kind of target has no resource policy for EventBridge, and is refused without a role.
  message: "{this} has no role with which to reach its target"
  advice: set {role_arn} to a role that EventBridge may assume
  source: https://github.com/hashicorp/terraform-provider-aws/blob/ba22795759/website/docs/r/cloudwatch_event_target.html.markdown
  example: |
    resource "aws_sfn_state_machine" "orders" {}
    resource "aws_cloudwatch_event_target" "this" { arn = aws_sfn_state_machine.orders.arn }

- id: event-target-cluster-without-task
  rule: setting-mismatch
  type: aws_cloudwatch_event_target
  when: {arn: {from: aws_ecs_cluster}, ecs_target: {set: false}}
  field: arn
  severity: error
  bites: apply
  symptom: EventBridge refuses a cluster as a target without the parameters of a task.
  message: "{this} targets a cluster, but names no task to run"
  advice: add {ecs_target} with the task definition
  source: https://github.com/hashicorp/terraform-provider-aws/blob/ba22795759/website/docs/r/cloudwatch_event_target.html.markdown
  example: |
    resource "aws_ecs_cluster" "main" {}
    resource "aws_iam_role" "events" {}
    resource "aws_cloudwatch_event_target" "this" {
      arn = aws_ecs_cluster.main.arn
      role_arn = aws_iam_role.events.arn
    }

- id: function-integration-method
  rule: setting-mismatch
  type: aws_api_gateway_integration
  when:
    uri: {from: [aws_lambda_function.invoke_arn, aws_lambda_alias.invoke_arn]}
    integration_http_method: {is: [GET, PUT, DELETE, PATCH, HEAD, OPTIONS]}
  field: integration_http_method
  set: {integration_http_method: POST}
  severity: error
  bites: use
  symptom: Lambda is invoked only by POST, so every request ends in a server error.
  message: "{this} calls a function with another method than POST"
  advice: set {field} to POST, whichever method the client uses
  source: https://github.com/hashicorp/terraform-provider-aws/blob/ba22795759/website/docs/r/api_gateway_integration.html.markdown
  example: |
    resource "aws_lambda_function" "api" {}
    resource "aws_api_gateway_integration" "this" {
      integration_http_method = "GET"
      uri = aws_lambda_function.api.invoke_arn
    }

- id: rest-resource-of-other-api
  rule: setting-mismatch
  type: [aws_api_gateway_method, aws_api_gateway_integration, aws_api_gateway_resource, aws_api_gateway_stage]
  field: [resource_id, parent_id, deployment_id]
  compare:
    left: rest_api_id
    must: equal
    right: resource_id > aws_api_gateway_resource.rest_api_id | parent_id > aws_api_gateway_resource.rest_api_id | deployment_id > aws_api_gateway_deployment.rest_api_id
  severity: error
  bites: apply
  symptom: API Gateway looks for it in the API that is named beside it, and does not find it.
  message: "{field} of {this} belongs to another API"
  advice: take both from one API
  source: https://github.com/hashicorp/terraform-provider-aws/blob/ba22795759/website/docs/r/api_gateway_method.html.markdown
  example: |
    resource "aws_api_gateway_rest_api" "one" {}
    resource "aws_api_gateway_rest_api" "two" {}
    resource "aws_api_gateway_resource" "items" { rest_api_id = aws_api_gateway_rest_api.one.id }
    resource "aws_api_gateway_method" "this" {
      resource_id = aws_api_gateway_resource.items.id
      rest_api_id = aws_api_gateway_rest_api.two.id
    }

- id: route-authorizer-of-other-api
  rule: setting-mismatch
  type: aws_apigatewayv2_route
  field: authorizer_id
  compare: {left: api_id, must: equal, right: authorizer_id > aws_apigatewayv2_authorizer.api_id}
  severity: error
  bites: apply
  symptom: API Gateway looks for it in the API that is named beside it, and does not find it.
  message: "{field} of {this} belongs to another API"
  advice: take both from one API
  source: https://github.com/hashicorp/terraform-provider-aws/blob/ba22795759/website/docs/r/apigatewayv2_route.html.markdown
  example: |
    resource "aws_apigatewayv2_api" "one" {}
    resource "aws_apigatewayv2_api" "two" {}
    resource "aws_apigatewayv2_authorizer" "users" { api_id = aws_apigatewayv2_api.one.id }
    resource "aws_apigatewayv2_route" "this" {
      authorizer_id = aws_apigatewayv2_authorizer.users.id
      api_id = aws_apigatewayv2_api.two.id
    }

- id: authorization-rest-user-pool
  rule: setting-mismatch
  type: aws_api_gateway_method
  when: {authorization: {is_not: COGNITO_USER_POOLS}}
  field: [authorization, authorizer_id]
  other: {type: aws_api_gateway_authorizer, when: {type: {is: COGNITO_USER_POOLS}}}
  link: [authorizer_id = self]
  set: {authorization: COGNITO_USER_POOLS}
  severity: warning
  bites: use
  symptom: >-
    The kind of authorization must be that of the authorizer. Otherwise the authorizer is refused or ignored.
  message: "{authorization} of {this} does not fit its authorizer {other}"
  advice: set {authorization} to COGNITO_USER_POOLS
  source: https://github.com/hashicorp/terraform-provider-aws/blob/ba22795759/website/docs/r/api_gateway_method.html.markdown
  example: |
    resource "aws_api_gateway_authorizer" "users" { type = "COGNITO_USER_POOLS" }
    resource "aws_api_gateway_method" "this" {
      authorization = "NONE"
      authorizer_id = aws_api_gateway_authorizer.users.id
    }

- id: authorization-rest-function
  rule: setting-mismatch
  type: aws_api_gateway_method
  when: {authorization: {is_not: CUSTOM}}
  field: [authorization, authorizer_id]
  other: {type: aws_api_gateway_authorizer, when: {type: {is: [TOKEN, REQUEST], default: TOKEN}}}
  link: [authorizer_id = self]
  set: {authorization: CUSTOM}
  severity: warning
  bites: use
  symptom: >-
    The kind of authorization must be that of the authorizer. Otherwise the authorizer is refused or ignored.
  message: "{authorization} of {this} does not fit its authorizer {other}"
  advice: set {authorization} to CUSTOM
  source: https://github.com/hashicorp/terraform-provider-aws/blob/ba22795759/website/docs/r/api_gateway_method.html.markdown
  example: |
    resource "aws_api_gateway_authorizer" "users" { type = "TOKEN" }
    resource "aws_api_gateway_method" "this" {
      authorization = "NONE"
      authorizer_id = aws_api_gateway_authorizer.users.id
    }

- id: authorization-http-token
  rule: setting-mismatch
  type: aws_apigatewayv2_route
  when: {authorization_type: {is_not: JWT, default: NONE}}
  field: [authorization_type, authorizer_id]
  other: {type: aws_apigatewayv2_authorizer, when: {authorizer_type: {is: JWT}}}
  link: [authorizer_id = self]
  set: {authorization_type: JWT}
  severity: warning
  bites: use
  symptom: >-
    The kind of authorization must be that of the authorizer. Otherwise the authorizer is refused or ignored.
  message: "{authorization_type} of {this} does not fit its authorizer {other}"
  advice: set {authorization_type} to JWT
  source: https://github.com/hashicorp/terraform-provider-aws/blob/ba22795759/website/docs/r/apigatewayv2_route.html.markdown
  example: |
    resource "aws_apigatewayv2_authorizer" "users" { authorizer_type = "JWT" }
    resource "aws_apigatewayv2_route" "this" {
      authorization_type = "NONE"
      authorizer_id = aws_apigatewayv2_authorizer.users.id
    }

- id: authorization-http-function
  rule: setting-mismatch
  type: aws_apigatewayv2_route
  when: {authorization_type: {is_not: CUSTOM, default: NONE}}
  field: [authorization_type, authorizer_id]
  other: {type: aws_apigatewayv2_authorizer, when: {authorizer_type: {is: REQUEST}}}
  link: [authorizer_id = self]
  set: {authorization_type: CUSTOM}
  severity: warning
  bites: use
  symptom: >-
    The kind of authorization must be that of the authorizer. Otherwise the authorizer is refused or ignored.
  message: "{authorization_type} of {this} does not fit its authorizer {other}"
  advice: set {authorization_type} to CUSTOM
  source: https://github.com/hashicorp/terraform-provider-aws/blob/ba22795759/website/docs/r/apigatewayv2_route.html.markdown
  example: |
    resource "aws_apigatewayv2_authorizer" "users" { authorizer_type = "REQUEST" }
    resource "aws_apigatewayv2_route" "this" {
      authorization_type = "NONE"
      authorizer_id = aws_apigatewayv2_authorizer.users.id
    }

- id: domain-certificate-for-edge
  rule: setting-mismatch
  type: aws_api_gateway_domain_name
  when:
    endpoint_configuration.types: REGIONAL
    certificate_arn: {set: true}
    regional_certificate_arn: {set: false}
  field: certificate_arn
  severity: error
  bites: apply
  symptom: API Gateway keeps the certificates of the two kinds of endpoint apart, and refuses the domain.
  message: "{this} is regional, but its certificate is given as that of an edge domain"
  advice: give the certificate to {regional_certificate_arn}
  source: https://github.com/hashicorp/terraform-provider-aws/blob/ba22795759/website/docs/r/api_gateway_domain_name.html.markdown
  example: |
    resource "aws_acm_certificate" "api" {}
    resource "aws_api_gateway_domain_name" "this" {
      certificate_arn = aws_acm_certificate.api.arn
      endpoint_configuration { types = ["REGIONAL"] }
    }

- id: bucket-events-switched-off
  rule: setting-mismatch
  type: aws_cloudwatch_event_rule
  when: {event_pattern.source: aws.s3}
  field: event_pattern.detail.bucket.name
  other: {type: aws_s3_bucket_notification, when: {eventbridge: {is: false, default: false}}}
  link: [event_pattern.detail.bucket.name = bucket]
  set: {other.eventbridge: true}
  severity: warning
  bites: use
  symptom: >-
    A bucket sends nothing to EventBridge until that is switched on, so the rule never fires for it.
  message: "{this} waits for events of a bucket, but {other} does not send them to EventBridge"
  advice: "set {other.eventbridge} to true on {other}"
  source: https://github.com/hashicorp/terraform-provider-aws/blob/ba22795759/website/docs/r/s3_bucket_notification.html.markdown
  example: |
    resource "aws_s3_bucket" "data" {}
    resource "aws_s3_bucket_notification" "data" { bucket = aws_s3_bucket.data.id }
    resource "aws_cloudwatch_event_rule" "this" {
      event_pattern = jsonencode({
        source = ["aws.s3"]
        detail = {
          bucket = {
            name = [aws_s3_bucket.data.id]
          }
        }
      })
    }
