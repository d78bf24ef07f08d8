"""A course of 360 templates, from its file to a published release. Times are of the processor."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import yaml
from django.core.management import call_command

from itembank.authoring.storing import import_bank
from itembank.formats.bank_file import reading_bank
from itembank.releases.publishing import publish

EXAMPLE = Path(__file__).parent.parent / "docs/examples/course.yaml"
COPIES = 40


def course_file() -> bytes:
    """The example's three skills, forty times over. Each copy has its own words and numbers, as
    texts that were all alike would be parsed only once.
    """
    skills: list[Any] = []
    models: list[Any] = []
    for copy in range(COPIES):
        example = yaml.load(EXAMPLE.read_text(encoding="utf-8"), yaml.CBaseLoader)
        for skill in example["proficiencies"]:
            earlier = {"usually_requires": f"{skill['id']}{copy - 1}"} if copy else {}
            skills.append(skill | {"id": f"{skill['id']}{copy}", "stage": 4 + copy // 8} | earlier)
        for model in example["task_models"]:
            [part] = model["template"]["task"]["observables"]
            part["parents"] += str(copy)
            for key in ("prompt", "hint", "solution"):
                text = part["question"][key].replace("\n```\n", f"\ntitle Set {copy}\n```\n")
                part["question"][key] = f"Set {copy}.\n\n{text}"
            models.append(model | {"id": f"{model['id']}{copy}"})
    return yaml.dump(example | {"proficiencies": skills, "task_models": models}).encode()


@contextmanager
def timed(step: str) -> Iterator[None]:
    start = time.process_time()
    yield
    print(f"| {step} | {time.process_time() - start:.1f} s |")


def main() -> None:
    call_command("migrate", verbosity=0)
    data = course_file()
    print("\n| Step | Time |\n|---|---|")
    with timed("In all"):
        with timed("Read the file and make its tasks"), reading_bank(data, "course.yaml") as bank:
            pass
        with timed(f"Check and store {len(bank.tasks):,} tasks"):
            stored = import_bank(bank)
        with timed("Publish"):
            publish(stored.assessments.get())
