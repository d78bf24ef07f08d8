from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from itembank.formats.bank_file import write_bank
from itembank.images import with_image_data
from itembank.management.base import DatabaseCommand
from itembank.models import ItemBank
from itembank.problems import BadInput
from itembank.storage import load_bank
from scoring.errors import unknown


class Command(DatabaseCommand):
    help = "Write a stored bank as a bank file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("bank", help="the bank's id")
        parser.add_argument(
            "file", nargs="?", type=Path, help="a .yaml or .json file; YAML is printed without one"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        banks = ItemBank.objects.in_bulk(field_name="key")
        if options["bank"] not in banks:
            raise BadInput(unknown("bank", options["bank"], banks))
        bank, path = with_image_data(load_bank(banks[options["bank"]])), options["file"]
        if path:
            path.write_bytes(write_bank(bank, path.name))
        else:
            self.stdout.write(write_bank(bank, ".yaml").decode(), ending="")
