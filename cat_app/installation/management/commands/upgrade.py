from argparse import ArgumentParser
from typing import Any

from cat_app.installation.setup import upgrade
from itembank.management.base import FileCommand


class Command(FileCommand):
    help = "Back up and migrate the database, and make the first administrator, without serving."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--demo", action="store_true", help="load the demo if there is nothing else"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        for line in upgrade(options["demo"]):
            self.stdout.write(line)
