from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from itembank.formats.bank_file import reading_bank
from itembank.management.base import DatabaseCommand
from itembank.publishing import check_for_release, publish
from itembank.storage import import_bank


class Command(DatabaseCommand):
    help = "Store a bank file for editing in the admin. It is all or nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a bank file, in YAML or JSON")
        parser.add_argument(
            "--replace", action="store_true", help="overwrite a stored bank with the same id"
        )
        parser.add_argument("--publish", action="store_true", help="publish its assessments too")

    def handle(self, *args: Any, **options: Any) -> None:
        path = options["file"]
        with reading_bank(path.read_bytes(), str(path)) as bank:
            for spec in bank.assessments if options["publish"] else []:
                check_for_release(bank, spec.id)
            row = import_bank(bank, options["replace"])
        self.stdout.write(
            f"Stored {bank.id}: {len(bank.proficiencies):,} skills, {len(bank.tasks):,} tasks, "
            f"{len(bank.assessments)} assessments."
        )
        for assessment in row.assessments.all() if options["publish"] else []:
            self.stdout.write(f"Published {publish(assessment)}.")
