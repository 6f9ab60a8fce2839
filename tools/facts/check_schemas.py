"""Holds every type and field in the curated rows and the provider tables to the providers' schemas.

The first run needs `terraform` on PATH, to dump the pinned providers' schemas.
"""

import argparse
import fnmatch
import re
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import inputs
import rows
import schema
import tables
from rows import Curated, listed

#: table -> (columns of types, columns of the first type's fields)
TABLE_COLUMNS = {
    "aliases": (["type"], []),
    "attributes": (["type", "of"], ["attribute", "same_as"]),
    "arguments": (["type", "names"], ["field"]),
    "types": (["type"], ["name_field", "within"]),
    "owners": (["type"], ["key"]),
}
#: A type, and perhaps a path in it.
TYPED = re.compile(r"((?:data\.)?[\w*]+)(?:\.(.*))?")
NOT_FIELDS = ("", "*", "self", "region", "project")
#: Fields that the pinned schemas lack: those of azurerm 5, one of aws 4, and one of Pulumi's own Helm release.
UNPINNED = {
    ("azurerm_private_dns_zone_virtual_network_link", "private_dns_zone_id"),
    ("azurerm_subnet", "service_endpoint.service"),
    ("aws_autoscaling_attachment", "alb_target_group_arn"),
    ("helm_release", "skip_await"),
}
#: Types that only a beta provider has.
BETA_TYPES = {"google_project_service_identity"}
#: Where a path starts: the types, and the block that the row repeats over.
Scope = tuple[list[str], str]


@cache
def _all_types() -> dict[str, schema.Fields]:
    return {kind: fields for name in inputs.PROVIDERS for kind, fields in schema.types(name).items()}


@cache
def _matching(pattern: str) -> list[str]:
    if "*" in pattern:
        return fnmatch.filter(_all_types(), pattern)
    return [pattern] if pattern in _all_types() else []


def _is_foreign(pattern: str) -> bool:
    """A Crossplane kind, or a type of a provider whose schema is not pinned."""
    is_pinned = schema.provider_of(pattern) in (*inputs.PROVIDERS, "*") and pattern not in BETA_TYPES
    return "/" in pattern or not is_pinned


def check_types(patterns: list[str]) -> Iterator[str]:
    for pattern in patterns:
        if not _is_foreign(pattern) and not _matching(pattern):
            yield f"no type is called {pattern}"


def check_field(patterns: list[str], path: str) -> Iterator[str]:
    """One of the types must have the field."""
    kinds = [kind for pattern in patterns for kind in _matching(pattern)]
    plain = re.sub(r"\[[^\]]*\]", ".key", path)
    if path in NOT_FIELDS or path.startswith("@") or not kinds or any(map(_is_foreign, patterns)):
        return
    if not any((kind, plain) in UNPINNED or schema.has_field(_all_types()[kind], plain) for kind in kinds):
        yield f"{path} is not a field of {' or '.join(patterns)}"


def check_path(scope: Scope, text: str) -> Iterator[str]:
    kinds, blocks = scope
    for hole in re.findall(r"\{(.*?)\}", text) or [text]:
        for path in hole.split("|"):
            first, *hops = re.split(r" [<>] ", path.strip())
            inside = blocks and not first.startswith(("/", "@")) and first != "self"
            starts = [f"{block.strip()}.{first}" for block in blocks.split("|")]
            found = [list(check_field(kinds, at)) for at in (starts if inside else [first.removeprefix("/")])]
            # One of the blocks must have it.
            yield from min(found, key=len)
            for hop in hops:
                yield from check_typed(hop)


def check_typed(text: str) -> Iterator[str]:
    """A type, or `type.field`."""
    if typed := TYPED.fullmatch(text):
        yield from check_types([typed[1]])
        yield from check_field([typed[1]], typed[2] or "")


def check_conditions(scope: Scope, when: dict[str, Any]) -> Iterator[str]:
    for path, test in when.items():
        if path in ("any", "all", "not", "presumed"):
            for inner in listed(test):
                yield from check_conditions(scope, inner)
            continue
        yield from check_path(scope, path)
        for source in listed(test.get("from")) if isinstance(test, dict) else []:
            yield from check_source(source)
        if isinstance(test, dict) and "same_as" in test:
            yield from check_path(scope, test["same_as"])


def check_default(row: Curated, path: str) -> Iterator[str]:
    """Code that leaves out a required argument does not validate, so a default cannot be its fault."""
    test = row.get("when", {}).get(path)
    if isinstance(test, dict) and "default" in test and "each" not in row and "." not in path:
        fields = [_all_types()[kind].get(path) for name in listed(row["type"]) for kind in _matching(name)]
        if fields and all(field and field.required for field in fields):
            yield f"{path} is required, and has no default"


def check_side(side: Curated) -> Iterator[str]:
    """What a row and its `other` have in common."""
    kinds = listed(side.get("type"))
    yield from check_types(kinds)
    if "each" in side:
        yield from check_path((kinds, ""), side["each"])
    yield from check_conditions(_scope(side), side.get("when", {}))


def _scope(side: Curated) -> Scope:
    return listed(side.get("type")), side.get("each", "")


def check_source(text: str) -> Iterator[str]:
    """In `from`, a type stands for its data source too."""
    if any(check_typed(schema.DATA + schema.managed(text))):
        yield from check_typed(text)


def check_exception(patterns: list[str], name: str) -> Iterator[str]:
    """A type, or a field at any depth."""
    if not _is_foreign(name):
        yield from check_types([name])
        return
    paths = (path for pattern in patterns for kind in _matching(pattern) for path in _all_types()[kind])
    if not any(f".{path}".endswith(f".{name}") for path in paths):
        yield from check_field(patterns, name)


def check_fix(row: Curated) -> Iterator[str]:
    this, other = _scope(row), _scope(row.get("other", row))
    for path in [*listed(row.get("merge")), *listed(row.get("use"))]:
        yield from check_path(this, path)
    for path in row.get("set", {}):
        yield from check_path(other if path.startswith("other.") else this, path.removeprefix("other."))
    if "move_to" in row:
        parent, dot, _ = listed(row["field"])[0].partition(" ")[0].rpartition(".")
        yield from check_path(this, parent + dot + row["move_to"])


def check_row(row: Curated) -> Iterator[str]:
    this, other = _scope(row), _scope(row.get("other", row))
    either = list(dict.fromkeys([*this[0], *other[0]]))
    yield from check_side(row)
    yield from check_side(row.get("other", {}))
    yield from check_side(row.get("met_by", {}))
    yield from check_fix(row)
    for path in listed(row.get("field")):
        yield from check_path(this, path)
        yield from check_default(row, path)
    for path in listed(row.get("key")):
        yield from check_path((either, this[1]), path)
    for source in [*listed(row.get("from")), *listed(row.get("not_from"))]:
        yield from check_source(source)
    # Beside `inside`, the exceptions are pieces of text.
    for left_out in [] if "inside" in row else listed(row.get("except")):
        yield from check_exception(either, left_out)
    yield from check_types(listed(row.get("excused_by")))
    links = [*listed(row.get("link")), *listed(row.get("unless"))]
    pairs = [re.split(r" (?:=|in|within|lacks|fits) ", link, maxsplit=1) for link in links]
    if compare := row.get("compare"):
        pairs.append([compare["left"], compare.get("right", "")])
    for pair in pairs:
        for scope, path in zip((this, other), pair, strict=False):
            yield from check_path(scope, path)


def problems(rules: Path) -> Iterator[str]:
    for table, (type_columns, field_columns) in TABLE_COLUMNS.items():
        for line in tables.read(table, rules / "generated"):
            found = [p for column in type_columns for p in check_types(tables.items(line[column]))]
            for path in (path for column in field_columns for path in tables.items(line[column])):
                found += check_field([line["type"]], path)
            yield from (f"{rules / 'generated' / table}.tsv: {problem}" for problem in found)
    for file, row in rows.read(rules):
        # A row for old releases alone may name what has since been removed.
        if not _is_for_old_releases(row):
            yield from (f"{file}: {row['id']}: {problem}" for problem in dict.fromkeys(check_row(row)))


def _is_for_old_releases(row: Curated) -> bool:
    """Whether its versions end at or before the start of the pinned major version."""
    limit = re.search(r"<\s*([\d.]+)", str(row.get("versions", "")))
    pinned = inputs.PROVIDERS.get(schema.provider_of(listed(row["type"])[0]))
    if not limit or not pinned:
        return False
    return tuple(map(int, limit[1].split("."))) <= (int(pinned.partition(".")[0]), 0, 0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="?", type=Path, default=inputs.ROOT / "rules")
    found = list(problems(parser.parse_args().rules))
    print("\n".join(found) or "every type and field is in its provider's schema")
    sys.exit(bool(found))


if __name__ == "__main__":
    main()
