"""Run with `python3 -m unittest discover tools/facts`. Needs the pinned providers' schemas."""

import tempfile
import unittest
from pathlib import Path
from typing import Any

import check_schemas
import seeds
from hcl_text import Module

TRAIL = {"type": "aws_cloudtrail", "other": {"type": "aws_s3_bucket_policy"}}


class CheckSchemas(unittest.TestCase):
    def test_accepts_every_kind_of_path(self) -> None:
        row = TRAIL | {
            "link": ["s3_bucket_name = bucket", "arn:{name} in policy.Statement.Resource"],
            "when": {"any": [{"tags[a.b/c]": "x"}, {"kms_key_id > aws_kms_key.policy | self": "x"}]},
        }
        self.assertEqual(list(check_schemas.check_row(row)), [])

    def test_finds_a_misspelling_wherever_it_is(self) -> None:
        changes: list[dict[str, Any]] = [
            {"type": "aws_typo"},
            {"other": {"type": "data.aws_typo"}},
            {"other": {"type": "aws_s3_bucket_policy", "when": {"typo": True}}},
            {"field": ["name", "typo"]},
            {"each": "event_selector", "field": "typo"},
            {"link": ["typo = bucket"]},
            {"link": ["name = /aws/{typo}"]},
            {"when": {"not": {"kms_key_id > aws_kms_key.typo": True}}},
            {"when": {"name": {"from": ["aws_kms_key.typo"]}}},
            {"when": {"presumed": {"typo": True}}},
            {"link": ["name = /aws/{bucket | typo}"]},
            {"each": "event_selector | insight_selector", "field": "typo"},
            {"compare": {"left": "name", "right": "typo"}},
            {"set": {"typo": 1}},
        ]
        for change in changes:
            with self.subTest(change):
                (problem,) = check_schemas.check_row(TRAIL | change)
                self.assertIn("typo", problem)

    def test_refuses_a_default_for_a_required_field_that_is_at_fault(self) -> None:
        def problems(field: str) -> list[str]:
            return list(check_schemas.check_row(TRAIL | {"field": field, "when": {field: {"default": "x"}}}))

        self.assertEqual(problems("name"), ["name is required, and has no default"])
        self.assertEqual(problems("s3_key_prefix"), [])


class Seeds(unittest.TestCase):
    def dropped(self, extra: str) -> list[str]:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "main.tf").write_text(
                'resource "aws_vpc" "a" {\n}\n'
                "locals {\n  vpc = aws_vpc.a.id\n}\n"
                f'resource "aws_eip" "b" {{\n  {extra}\n  depends_on = [aws_vpc.a]\n}}\n'
            )
            return [seed.what for seed in seeds.dropped_depends_on(Module(Path(folder)))]

    def test_an_edge_is_dropped_only_where_it_is_the_last_path(self) -> None:
        self.assertEqual(self.dropped("# aws_vpc.a.id"), ["depends_on <- aws_vpc"])
        self.assertEqual(self.dropped("tags = { vpc = local.vpc }"), [])

    def test_a_brace_in_a_heredoc_does_not_end_the_block(self) -> None:
        self.assertEqual(self.dropped("address = <<END\n{\n}\nEND"), ["depends_on <- aws_vpc"])
