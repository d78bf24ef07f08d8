"""Read and write the bank file, in YAML or JSON. Every value is read as the text it was written."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import yaml
from yaml import YAMLError, events, nodes

from itembank import limits
from itembank.bank.schema import Bank
from itembank.bank.templates import with_generated_tasks
from itembank.formats.errors import on_line
from itembank.formats.text import decode
from itembank.problems import BadInput, Path, Problem, in_file


class _TextLoader(yaml.CBaseLoader):
    """Leaves every scalar as text, and refuses a repeated key, which would silently win."""

    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        if len(mapping := super().construct_mapping(node, deep)) < len(node.value):
            first = {key.value: key for key, _ in reversed(node.value)}
            again = next(key for key, _ in node.value if first[key.value] is not key)
            raise yaml.MarkedYAMLError(
                None, None, f"'{again.value}' appears twice", again.start_mark
            )
        return mapping


@contextmanager
def reading_bank(data: bytes, name: str) -> Iterator[Bank]:
    """Give the file's bank. Problems found in the block get the file's name and line too."""
    with in_file(name):
        text = decode(data)
        content = _load_json(text) if name.lower().endswith(".json") else load_yaml(text)
        if not isinstance(content, dict):
            raise BadInput("this is not a bank: it should start with keys such as format and id")
        try:
            yield with_generated_tasks(Bank.checked(content))
        except BadInput as error:
            raise BadInput(_with_lines(error.problems, text)) from None


def write_bank(bank: Bank, name: str) -> bytes:
    if name.lower().endswith(".json"):
        return (json.dumps(bank.plain(), indent=1, ensure_ascii=False) + "\n").encode()
    layout: dict[str, Any] = {"sort_keys": False, "default_flow_style": None, "width": 100}
    return yaml.dump(bank.plain(), Dumper=yaml.CSafeDumper, allow_unicode=True, **layout).encode()


def _load_json(text: str) -> Any:
    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(mapping := dict(pairs)) < len(pairs):
            [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
            raise BadInput(f"the key '{key}' appears twice in one object")
        return mapping

    try:
        return json.loads(text, parse_int=str, parse_float=str, object_pairs_hook=without_repeats)
    except json.JSONDecodeError as error:
        raise on_line(error.lineno, f"this is not valid JSON: {error.msg}", error.colno) from None
    except RecursionError:
        raise BadInput(f"it is nested more than {limits.NESTING} deep") from None


def load_yaml(text: str) -> Any:
    try:
        _check_size(text)
        return yaml.load(text, _TextLoader)
    except YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        cause = getattr(error, "problem", None) or str(error).splitlines()[0]
        place = f"line {mark.line + 1}, column {mark.column + 1}" if mark else ""
        raise BadInput([Problem(f"this is not valid YAML: {cause[:200]}", source=place)]) from None


def _check_size(text: str) -> None:
    """Refuse nesting that would overflow the parser's stack, and aliases that multiply."""
    open_sizes: list[tuple[str | None, int]] = []
    anchored: dict[str | None, int] = {}
    total = 0
    for event in yaml.parse(text, _TextLoader):
        total += anchored.get(event.anchor, 1) if isinstance(event, events.AliasEvent) else 1
        if isinstance(event, events.CollectionStartEvent):
            open_sizes.append((event.anchor, total))
            if event.anchor:
                anchored[event.anchor] = limits.FILE_VALUES  # Refuses an alias to itself.
        elif isinstance(event, events.CollectionEndEvent):
            anchor, start = open_sizes.pop()
            anchored[anchor] = total - start
        if len(open_sizes) > limits.NESTING:
            raise BadInput(f"it is nested more than {limits.NESTING} deep")
        if total > min(limits.FILE_VALUES, 1_000_000 + 50 * len(text)):
            raise BadInput("it holds too many values once its aliases are written out")


def _with_lines(problems: list[Problem], text: str) -> list[Problem]:
    try:
        _check_size(text)
        root = yaml.compose(text, _TextLoader)
    except (YAMLError, BadInput):
        return problems  # Some JSON is not YAML; its problems are still named by their ids.
    placed = [
        replace(each, source=f"line {_line(root, each.path)}") if each.path else each
        for each in problems[:100]
    ]
    return placed + problems[100:]


def _line(node: Any, path: Path) -> int:
    """The line of the deepest step of the path that the file has."""
    line = node.start_mark.line
    for step in path:
        if isinstance(node, nodes.MappingNode):
            found = [(key, value) for key, value in node.value if key.value == step]
        elif isinstance(node, nodes.SequenceNode):
            entries = list(enumerate(node.value, start=1))
            found = [(each, each) for _, each in entries if _id(each) == step]
            found = found or [(each, each) for number, each in entries if str(number) == step]
        else:
            break
        if not found:
            break
        start, node = found[-1]
        line = start.start_mark.line
    return int(line) + 1


def _id(node: Any) -> str | None:
    if not isinstance(node, nodes.MappingNode):
        return None
    return next((value.value for key, value in node.value if key.value == "id"), "answer")
