"""Paths and shorthand that many tests share."""

import base64
import json
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command

from itembank.bank.assembly import find_assessment, prepare_selector
from itembank.bank.compiler import compile_bank
from itembank.bank.schema import Bank
from itembank.formats.bank_file import reading_bank

ROOT = Path(__file__).parent.parent
CASES = ROOT / "tests" / "cases"
PICTURE = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAADwAAAAUCAIAAABeYcl+AAAALklEQVR42u3OAQ0AMAgAIH0Pm5nLvK+h"
    "GyQgqyeueXGQtLS0tLS0tLS0tLT0fh8faQE3JW8FPwAAAABJRU5ErkJggg=="
)
SHARED = ROOT.parent / "shared"


def shared(*parts):
    """A file of the public reference data, which is not ours to ship."""
    path = SHARED.joinpath(*parts)
    if not path.exists():
        pytest.skip(f"the public reference data is not beside this clone ({'/'.join(parts)})")
    return path


def run(*arguments):
    output = StringIO()
    call_command(*map(str, arguments), stdout=output)
    return output.getvalue()


def run_json(*arguments):
    return json.loads(run(*arguments, "--json"))


def read_bank(source):
    """From a path, from YAML text, or from a dictionary that may leave out the format and id."""
    if isinstance(source, dict):
        source = json.dumps({"format": 1, "id": "bank"} | source)
    data = source.read_bytes() if isinstance(source, Path) else source.encode()
    with reading_bank(data, "bank.json" if data.startswith(b"{") else "bank.yaml") as bank:
        return bank


def compiled(source):
    return compile_bank(source if isinstance(source, Bank) else read_bank(source))


def selector_for(source, **assessment):
    bank = read_bank(source)
    if assessment:
        bank = Bank.checked(bank.plain() | {"assessments": [{"id": "test"} | assessment]})
    return prepare_selector(compile_bank(bank), find_assessment(bank, None))


def assert_close(ours, theirs, tolerance, place=""):
    """Everything in `theirs` is in `ours`, with numbers equal to the tolerance."""
    if isinstance(theirs, dict):
        for key, value in theirs.items():
            assert_close(ours[key], value, tolerance, f"{place}.{key}")
    elif isinstance(theirs, list):
        assert len(ours) == len(theirs), place
        for at, (one, other) in enumerate(zip(ours, theirs, strict=True)):
            assert_close(one, other, tolerance, f"{place}[{at}]")
    elif isinstance(theirs, str):
        assert ours == theirs, place
    else:
        assert ours == pytest.approx(theirs, abs=tolerance), place
