# Disks, tags and scaling.

- id: instance-inline-disks
  rule: inline-and-standalone
  type: aws_instance
  field: ebs_block_device
  other: {type: aws_volume_attachment}
  link: [self = instance_id]
  severity: error
  bites: drift
  symptom: >-
    The instance takes its inline disks for the whole set, so the attached volume looks like drift and can
    force a rebuild.
  source: https://registry.terraform.io/providers/hashicorp/aws/latest/docs/resources/instance
  example: |
    resource "aws_instance" "db" {
      ebs_block_device { device_name = "/dev/sdf" }
    }
    resource "aws_volume_attachment" "data" {
      instance_id = aws_instance.db.id
      device_name = "/dev/sdg"
    }

- id: instance-volume-tags
  rule: inline-and-standalone
  type: aws_instance
  field: volume_tags
  other: {type: aws_volume_attachment, when: {volume_id > aws_ebs_volume.tags: {set: true}}}
  link: [self = instance_id]
  # Merged maps cannot always be compared whole, so the same name counts as the same tags.
  unless: >-
    volume_tags | volume_tags.Name = volume_id > aws_ebs_volume.tags | volume_id > aws_ebs_volume.tags.Name
  severity: warning
  bites: drift
  symptom: >-
    The instance writes its volume tags to every attached volume. Wherever they differ from this volume's
    own, each apply undoes the other's version.
  message: "{this} writes its {field} to the volume that {other} attaches, which has tags of its own"
  advice: tag the root device and each volume on its own, instead of through {field}
  source: https://registry.terraform.io/providers/hashicorp/aws/latest/docs/resources/instance
  example: |
    resource "aws_instance" "db" { volume_tags = { Name = "db" } }
    resource "aws_ebs_volume" "data" { tags = { Name = "data" } }
    resource "aws_volume_attachment" "data" {
      instance_id = aws_instance.db.id
      volume_id   = aws_ebs_volume.data.id
    }

- id: instance-device-name-twice
  rule: duplicate-owner
  type: aws_volume_attachment
  key: [instance_id, device_name]
  severity: error
  bites: apply
  symptom: A device name holds one volume, so the second attachment is refused.
  advice: give each volume its own device name
  source: https://registry.terraform.io/providers/hashicorp/aws/latest/docs/resources/volume_attachment
  example: |
    resource "aws_instance" "db" {}
    resource "aws_volume_attachment" "data" {
      instance_id = aws_instance.db.id
      device_name = "/dev/sdf"
      volume_id   = "vol-0a1b2c3d"
    }
    resource "aws_volume_attachment" "logs" {
      instance_id = aws_instance.db.id
      device_name = "/dev/sdf"
      volume_id   = "vol-0e4f5a6b"
    }

- id: ec2-tag-on-managed-resource
  rule: inline-and-standalone
  type: [aws_vpc, aws_subnet, aws_security_group, aws_route_table, aws_instance, aws_ebs_volume, aws_eip,
      aws_internet_gateway, aws_nat_gateway, aws_network_interface, aws_ec2_transit_gateway]
  field: tags
  always: true
  other: {type: aws_ec2_tag}
  # Each account has its own tags on what is shared with it.
  link: [self = resource_id, "@account fits @account"]
  adds: [key, value]
  severity: warning
  bites: drift
  symptom: >-
    A resource owns all its tags. It removes the separate one, and the next apply puts it back, unless the
    provider is told to ignore that tag.
  source: https://registry.terraform.io/providers/hashicorp/aws/latest/docs/resources/ec2_tag
  example: |
    resource "aws_subnet" "app" { tags = { Name = "app" } }
    resource "aws_ec2_tag" "role" {
      resource_id = aws_subnet.app.id
      key         = "Role"
    }

- id: scaling-group-inline-tags
  rule: inline-and-standalone
  type: aws_autoscaling_group
  field: tag
  other: {type: aws_autoscaling_group_tag}
  link: [self = autoscaling_group_name]
  versions: ">=5"  # Earlier versions read back only the tags that the group lists.
  severity: warning
  bites: drift
  symptom: >-
    The group owns all its tags. It removes the separate one, and the next apply puts it back, unless the
    provider is told to ignore that tag.
  source: https://registry.terraform.io/providers/hashicorp/aws/latest/docs/resources/autoscaling_group_tag
  example: |
    resource "aws_autoscaling_group" "web" {
      tag { key = "Name" }
    }
    resource "aws_autoscaling_group_tag" "role" { autoscaling_group_name = aws_autoscaling_group.web.name }

- id: scaling-group-inline-target-groups
  rule: inline-and-standalone
  type: aws_autoscaling_group
  field: target_group_arns
  other:
    type: [aws_autoscaling_attachment, aws_autoscaling_traffic_source_attachment]
    when: {elb: {set: false}, traffic_source.type: {is: elbv2, default: elbv2}}
  link: [self = autoscaling_group_name]
  unless: target_group_arns = lb_target_group_arn | alb_target_group_arn | traffic_source.identifier
  severity: error
  bites: drift
  symptom: >-
    The group owns its whole list of target groups. It detaches the separate one, and the next apply attaches
    it again.
  source: https://registry.terraform.io/providers/hashicorp/aws/latest/docs/resources/autoscaling_attachment
  example: |
    resource "aws_lb_target_group" "public" {}
    resource "aws_lb_target_group" "admin" {}
    resource "aws_autoscaling_group" "web" { target_group_arns = [aws_lb_target_group.public.arn] }
    resource "aws_autoscaling_attachment" "admin" {
      autoscaling_group_name = aws_autoscaling_group.web.id
      lb_target_group_arn    = aws_lb_target_group.admin.arn
    }

- id: scaling-group-inline-load-balancers
  rule: inline-and-standalone
  type: aws_autoscaling_group
  field: load_balancers
  other: {type: aws_autoscaling_attachment, when: {elb: {set: true}}}
  link: [self = autoscaling_group_name]
  unless: load_balancers = elb
  severity: error
  bites: drift
  symptom: >-
    The group owns its whole list of load balancers. It detaches the separate one, and the next apply attaches
    it again.
  source: https://registry.terraform.io/providers/hashicorp/aws/latest/docs/resources/autoscaling_attachment
  example: |
    resource "aws_autoscaling_group" "web" { load_balancers = ["public"] }
    resource "aws_autoscaling_attachment" "admin" {
      autoscaling_group_name = aws_autoscaling_group.web.id
      elb                    = "admin"
    }

- id: scaling-group-inline-traffic-sources
  rule: inline-and-standalone
  type: aws_autoscaling_group
  field: traffic_source
  other: {type: [aws_autoscaling_attachment, aws_autoscaling_traffic_source_attachment]}
  link: [self = autoscaling_group_name]
  unless: traffic_source.identifier = traffic_source.identifier | lb_target_group_arn | alb_target_group_arn | elb
  severity: error
  bites: drift
  symptom: >-
    The group owns its whole list of traffic sources. It detaches the separate one, and the next apply
    attaches it again.
  source: https://registry.terraform.io/providers/hashicorp/aws/latest/docs/resources/autoscaling_traffic_source_attachment
  example: |
    resource "aws_autoscaling_group" "web" {
      traffic_source { type = "elbv2" }
    }
    resource "aws_autoscaling_traffic_source_attachment" "admin" {
      autoscaling_group_name = aws_autoscaling_group.web.id
    }

- id: scaling-target-twice
  rule: duplicate-owner
  type: aws_appautoscaling_target
  key: [resource_id, scalable_dimension]
  severity: error
  bites: drift
  symptom: Both register the same target, so each overwrites the other's limits.
  source: https://registry.terraform.io/providers/hashicorp/aws/latest/docs/resources/appautoscaling_target
  example: |
    resource "aws_appautoscaling_target" "day" {
      resource_id        = "service/main/web"
      scalable_dimension = "ecs:service:DesiredCount"
    }
    resource "aws_appautoscaling_target" "night" {
      resource_id        = "service/main/web"
      scalable_dimension = "ecs:service:DesiredCount"
    }

- id: ecs-count-and-autoscaling
  rule: inline-and-standalone
  type: aws_ecs_service
  field: desired_count
  other: {type: aws_appautoscaling_target}
  link: ["service/{cluster}/{name} = resource_id"]
  severity: warning
  bites: drift
  pedantic: true
  symptom: Autoscaling changes the number of tasks, and every apply sets it back, even under load.
  advice: ignore changes to {field}
  source: https://registry.terraform.io/providers/hashicorp/aws/latest/docs/resources/ecs_service
  example: |
    resource "aws_ecs_service" "web" {
      cluster       = "main"
      name          = "web"
      desired_count = 2
    }
    resource "aws_appautoscaling_target" "web" { resource_id = "service/main/${aws_ecs_service.web.name}" }
