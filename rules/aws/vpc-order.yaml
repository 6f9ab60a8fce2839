# Gateways, attachments and address ranges that must be in place before they are used.

- id: nat-gateway-after-internet-gateway
  rule: missing-dependency
  type: aws_nat_gateway
  when: {connectivity_type: {is: public, default: public}}
  other: &internet-gateways {type: [aws_internet_gateway, aws_internet_gateway_attachment]}
  link: [subnet_id > aws_subnet.vpc_id | vpc_id = vpc_id]
  severity: warning
  bites: create
  pedantic: true
  symptom: >-
    A public NAT gateway fails in a VPC that has no internet gateway yet, and on destroy its address keeps
    that gateway from detaching.
  source: https://registry.terraform.io/providers/hashicorp/aws/latest/docs/resources/nat_gateway
  example: |
    resource "aws_vpc" "main" {}
    resource "aws_internet_gateway" "main" { vpc_id = aws_vpc.main.id }
    resource "aws_subnet" "public" { vpc_id = aws_vpc.main.id }
    resource "aws_nat_gateway" "main" { subnet_id = aws_subnet.public.id }

- id: elastic-ip-after-internet-gateway
  rule: missing-dependency
  type: [aws_eip, aws_eip_association]
  other: *internet-gateways
  link:
    - >-
      instance > aws_instance.subnet_id > aws_subnet.vpc_id
      | instance_id > aws_instance.subnet_id > aws_subnet.vpc_id
      | network_interface > aws_network_interface.subnet_id > aws_subnet.vpc_id
      | network_interface_id > aws_network_interface.subnet_id > aws_subnet.vpc_id = vpc_id
  severity: warning
  bites: create
  pedantic: true
  symptom: >-
    A public address cannot be associated in a VPC that has no internet gateway yet, and on destroy it keeps
    that gateway from detaching.
  source: https://registry.terraform.io/providers/hashicorp/aws/latest/docs/resources/eip
  example: |
    resource "aws_vpc" "main" {}
    resource "aws_internet_gateway" "main" { vpc_id = aws_vpc.main.id }
    resource "aws_subnet" "public" { vpc_id = aws_vpc.main.id }
    resource "aws_instance" "web" { subnet_id = aws_subnet.public.id }
    resource "aws_eip" "web" { instance = aws_instance.web.id }

- id: public-load-balancer-after-internet-gateway
  rule: missing-dependency
  type: [aws_lb, aws_elb]
  when: {internal: {is: false, default: false}, load_balancer_type: {is_not: gateway, default: application}}
  other: *internet-gateways
  link: [subnets > aws_subnet.vpc_id | subnet_mapping.subnet_id > aws_subnet.vpc_id = vpc_id]
  severity: warning
  bites: create
  pedantic: true
  symptom: An internet-facing load balancer is refused in a VPC that has no internet gateway yet.
  source: https://github.com/awsdocs/aws-cloudformation-user-guide/blob/6c68a17a/doc_source/aws-attribute-dependson.md
  example: |
    resource "aws_vpc" "main" {}
    resource "aws_internet_gateway" "main" { vpc_id = aws_vpc.main.id }
    resource "aws_subnet" "public" { vpc_id = aws_vpc.main.id }
    resource "aws_lb" "front" { subnets = [aws_subnet.public.id] }

- id: public-database-after-internet-gateway
  rule: missing-dependency
  type: aws_db_instance
  when: {publicly_accessible: true}
  other: *internet-gateways
  link: [db_subnet_group_name > aws_db_subnet_group.subnet_ids > aws_subnet.vpc_id = vpc_id]
  severity: warning
  bites: create
  pedantic: true
  symptom: A publicly accessible database is refused in a VPC that has no internet gateway yet.
  source: https://github.com/awsdocs/aws-cloudformation-user-guide/blob/6c68a17a/doc_source/aws-attribute-dependson.md
  example: |
    resource "aws_vpc" "main" {}
    resource "aws_internet_gateway" "main" { vpc_id = aws_vpc.main.id }
    resource "aws_subnet" "public" { vpc_id = aws_vpc.main.id }
    resource "aws_db_subnet_group" "main" { subnet_ids = [aws_subnet.public.id] }
    resource "aws_db_instance" "main" {
      publicly_accessible  = true
      db_subnet_group_name = aws_db_subnet_group.main.name
    }

- id: route-after-gateway-attachment
  rule: missing-dependency
  type: [aws_route, aws_route_table]
  other:
    # A gateway that names its VPC attaches itself, so waiting for it is enough.
    type: [aws_internet_gateway_attachment, aws_vpn_gateway_attachment, aws_internet_gateway, aws_vpn_gateway]
    when: {vpc_id | internet_gateway_id | vpn_gateway_id: {set: true}}
  link: [gateway_id | route.gateway_id = internet_gateway_id | vpn_gateway_id | self]
  first_request: true
  severity: warning
  bites: create
  symptom: A route table cannot use a gateway until that is attached to its VPC.
  source: https://github.com/awsdocs/aws-cloudformation-user-guide/blob/6c68a17a/doc_source/aws-resource-ec2-vpn-gatewayrouteprop.md
  example: |
    resource "aws_vpn_gateway" "office" {}
    resource "aws_vpn_gateway_attachment" "office" { vpn_gateway_id = aws_vpn_gateway.office.id }
    resource "aws_route" "office" { gateway_id = aws_vpn_gateway.office.id }

- id: propagation-after-gateway-attachment
  rule: missing-dependency
  type: [aws_route_table, aws_vpn_gateway_route_propagation]
  other:
    type: [aws_vpn_gateway_attachment, aws_vpn_gateway]
    when: {vpc_id | vpn_gateway_id: {set: true}}
  link: [vpn_gateway_id | propagating_vgws = vpn_gateway_id | self]
  grace: 120
  severity: warning
  bites: create
  symptom: A gateway cannot propagate routes until it is attached to the VPC, and the provider retries only so long.
  error: Gateway.NotAttached
  source: https://github.com/awsdocs/aws-cloudformation-user-guide/blob/6c68a17a/doc_source/aws-resource-ec2-vpn-gatewayrouteprop.md
  example: |
    resource "aws_vpn_gateway" "office" {}
    resource "aws_vpn_gateway_attachment" "office" { vpn_gateway_id = aws_vpn_gateway.office.id }
    resource "aws_vpn_gateway_route_propagation" "office" { vpn_gateway_id = aws_vpn_gateway.office.id }

- id: route-after-transit-gateway-attachment
  rule: missing-dependency
  type: [aws_route, aws_route_table]
  other: {type: aws_ec2_transit_gateway_vpc_attachment}
  link:
    - transit_gateway_id | route.transit_gateway_id = transit_gateway_id
    - route_table_id > aws_route_table.vpc_id | route_table_id > aws_vpc.self | vpc_id = vpc_id
  grace: 300
  severity: warning
  bites: create
  symptom: >-
    A route table cannot use a transit gateway until that is attached to its VPC, which can outlast the
    provider's retries.
  error: InvalidTransitGatewayID.NotFound
  source: https://github.com/hashicorp/terraform-provider-aws/issues/10025
  example: |
    resource "aws_vpc" "main" {}
    resource "aws_ec2_transit_gateway" "hub" {}
    resource "aws_ec2_transit_gateway_vpc_attachment" "main" {
      vpc_id = aws_vpc.main.id
      transit_gateway_id = aws_ec2_transit_gateway.hub.id
    }
    resource "aws_route" "this" {
      route_table_id = aws_vpc.main.main_route_table_id
      transit_gateway_id = aws_ec2_transit_gateway.hub.id
    }

- id: transit-attachment-after-share-accepter
  rule: missing-dependency
  type: aws_ec2_transit_gateway_vpc_attachment
  when: {transit_gateway_id < aws_ram_resource_association.resource_arn: {set: true}}
  other: {type: aws_ram_resource_share_accepter}
  severity: warning
  bites: create
  symptom: An account cannot see a shared transit gateway until it has accepted the share.
  error: InvalidTransitGatewayID.NotFound
  source: https://github.com/terraform-aws-modules/terraform-aws-transit-gateway/pull/144
  example: |
    resource "aws_ec2_transit_gateway" "hub" {}
    resource "aws_ram_resource_association" "hub" { resource_arn = aws_ec2_transit_gateway.hub.arn }
    resource "aws_ram_resource_share_accepter" "hub" {}
    resource "aws_ec2_transit_gateway_vpc_attachment" "app" {
      transit_gateway_id = aws_ec2_transit_gateway.hub.id
    }

- id: transit-routing-after-accepter
  rule: missing-dependency
  type: [aws_ec2_transit_gateway_route, aws_ec2_transit_gateway_route_table_association,
      aws_ec2_transit_gateway_route_table_propagation]
  other: {type: [aws_ec2_transit_gateway_vpc_attachment_accepter,
      aws_ec2_transit_gateway_peering_attachment_accepter]}
  link: [transit_gateway_attachment_id = transit_gateway_attachment_id]
  severity: warning
  bites: create
  symptom: An attachment cannot carry routes until the other side has accepted it.
  source: https://github.com/hashicorp/terraform-provider-aws/issues/14228
  example: |
    resource "aws_ec2_transit_gateway_peering_attachment" "west" {}
    resource "aws_ec2_transit_gateway_peering_attachment_accepter" "west" {
      transit_gateway_attachment_id = aws_ec2_transit_gateway_peering_attachment.west.id
    }
    resource "aws_ec2_transit_gateway_route" "west" {
      transit_gateway_attachment_id = aws_ec2_transit_gateway_peering_attachment.west.id
    }

- id: peering-options-after-accepter
  rule: missing-dependency
  type: aws_vpc_peering_connection_options
  other:
    # A connection that accepts itself is active once it is made.
    type: [aws_vpc_peering_connection_accepter, aws_vpc_peering_connection]
    when: {any: [{vpc_peering_connection_id: {set: true}}, {auto_accept: true}]}
  link: [vpc_peering_connection_id = vpc_peering_connection_id | self]
  severity: warning
  bites: create
  symptom: Options cannot be set on a peering connection until it has been accepted.
  source: https://registry.terraform.io/providers/hashicorp/aws/latest/docs/resources/vpc_peering_connection_options
  example: |
    resource "aws_vpc_peering_connection" "tools" {}
    resource "aws_vpc_peering_connection_accepter" "tools" {
      vpc_peering_connection_id = aws_vpc_peering_connection.tools.id
    }
    resource "aws_vpc_peering_connection_options" "tools" {
      vpc_peering_connection_id = aws_vpc_peering_connection.tools.id
    }

- id: subnet-after-secondary-range
  rule: missing-dependency
  type: aws_subnet
  other: {type: aws_vpc_ipv4_cidr_block_association}
  link: [vpc_id = vpc_id, cidr_block within cidr_block]
  severity: warning
  bites: create
  symptom: >-
    The subnet lies in a secondary range, and is refused until that range belongs to the VPC. On destroy it
    keeps the range from being removed.
  source: https://registry.terraform.io/providers/hashicorp/aws/latest/docs/resources/subnet
  example: |
    resource "aws_vpc" "main" { cidr_block = "10.0.0.0/16" }
    resource "aws_vpc_ipv4_cidr_block_association" "pods" {
      vpc_id     = aws_vpc.main.id
      cidr_block = "100.64.0.0/16"
    }
    resource "aws_subnet" "pods" {
      vpc_id     = aws_vpc.main.id
      cidr_block = "100.64.0.0/20"
    }

- id: allocation-after-pool-range
  rule: missing-dependency
  type: [aws_vpc, aws_vpc_ipv4_cidr_block_association, aws_vpc_ipam_pool_cidr_allocation,
      aws_vpc_ipam_preview_next_cidr, data.aws_vpc_ipam_preview_next_cidr]
  other: {type: aws_vpc_ipam_pool_cidr}
  link: [ipv4_ipam_pool_id | ipv6_ipam_pool_id | ipam_pool_id = ipam_pool_id]
  severity: warning
  bites: create
  symptom: An address pool has nothing to hand out until a range has been provisioned in it.
  source: https://registry.terraform.io/providers/hashicorp/aws/latest/docs/resources/vpc
  example: |
    resource "aws_vpc_ipam_pool" "main" {}
    resource "aws_vpc_ipam_pool_cidr" "main" { ipam_pool_id = aws_vpc_ipam_pool.main.id }
    resource "aws_vpc" "main" { ipv4_ipam_pool_id = aws_vpc_ipam_pool.main.id }

- id: child-pool-range-after-parent-range
  rule: missing-dependency
  type: aws_vpc_ipam_pool_cidr
  other: {type: aws_vpc_ipam_pool_cidr}
  link: [ipam_pool_id > aws_vpc_ipam_pool.source_ipam_pool_id = ipam_pool_id]
  severity: warning
  bites: create
  symptom: >-
    A nested pool takes its range from its parent, which has none to give until its own is provisioned.
  source: https://registry.terraform.io/providers/hashicorp/aws/latest/docs/resources/vpc_ipam_pool
  example: |
    resource "aws_vpc_ipam_pool" "top" {}
    resource "aws_vpc_ipam_pool_cidr" "top" { ipam_pool_id = aws_vpc_ipam_pool.top.id }
    resource "aws_vpc_ipam_pool" "west" { source_ipam_pool_id = aws_vpc_ipam_pool.top.id }
    resource "aws_vpc_ipam_pool_cidr" "west" { ipam_pool_id = aws_vpc_ipam_pool.west.id }

- id: client-vpn-route-after-association
  rule: missing-dependency
  type: aws_ec2_client_vpn_route
  other: {type: aws_ec2_client_vpn_network_association}
  link: [client_vpn_endpoint_id = client_vpn_endpoint_id, target_vpc_subnet_id = subnet_id]
  severity: warning
  bites: create
  symptom: >-
    A route can go only through a subnet that is already associated with the endpoint, which takes minutes.
  source: https://github.com/awsdocs/aws-cloudformation-user-guide/blob/6c68a17a/doc_source/aws-resource-ec2-clientvpnroute.md
  example: |
    resource "aws_ec2_client_vpn_endpoint" "staff" {}
    resource "aws_ec2_client_vpn_network_association" "a" {
      client_vpn_endpoint_id = aws_ec2_client_vpn_endpoint.staff.id
      subnet_id              = "subnet-0a1b2c3d"
    }
    resource "aws_ec2_client_vpn_route" "all" {
      client_vpn_endpoint_id = aws_ec2_client_vpn_endpoint.staff.id
      target_vpc_subnet_id   = "subnet-0a1b2c3d"
    }

- id: core-network-user-after-accepter
  rule: missing-dependency
  type: [aws_networkmanager_connect_attachment, aws_networkmanager_connect_peer]
  other: {type: aws_networkmanager_attachment_accepter}
  link: [transport_attachment_id | connect_attachment_id = attachment_id]
  severity: warning
  bites: create
  symptom: An attachment cannot be built upon until it has been accepted.
  source: https://registry.terraform.io/providers/hashicorp/aws/latest/docs/resources/networkmanager_connect_attachment
  example: |
    resource "aws_networkmanager_vpc_attachment" "main" {}
    resource "aws_networkmanager_attachment_accepter" "main" {
      attachment_id = aws_networkmanager_vpc_attachment.main.id
    }
    resource "aws_networkmanager_connect_attachment" "main" {
      transport_attachment_id = aws_networkmanager_vpc_attachment.main.id
    }

- id: datasync-location-after-mount-target
  rule: missing-dependency
  type: aws_datasync_location_efs
  other: {type: aws_efs_mount_target}
  link: [efs_file_system_arn = file_system_id]
  severity: warning
  bites: create
  symptom: DataSync refuses a file system that has no mount target yet.
  source: https://registry.terraform.io/providers/hashicorp/aws/latest/docs/resources/datasync_location_efs
  example: |
    resource "aws_efs_file_system" "data" {}
    resource "aws_efs_mount_target" "a" { file_system_id = aws_efs_file_system.data.id }
    resource "aws_datasync_location_efs" "data" { efs_file_system_arn = aws_efs_file_system.data.arn }
