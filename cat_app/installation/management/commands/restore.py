from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.db import connection

from cat_app.installation.backups import automatic_backup_path, back_up, check_backup, restore
from itembank.management.base import FileCommand
from itembank.problems import BadInput


class Command(FileCommand):
    help = "Make this installation what a backup holds, on SQLite or PostgreSQL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--replace", action="store_true", help="replace what is there, after backing it up"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        check_backup(options["file"])
        if tables := connection.introspection.table_names():
            if "delivery_attempt" not in tables:
                raise BadInput(
                    "this database holds another program's tables; give Centiban its own"
                )
            if not options["replace"]:
                raise BadInput("this installation is not empty; add --replace to overwrite it")
            back_up(path := automatic_backup_path("before-restore"))
            self.stdout.write(f"What was there is backed up to {path}")
        restore(options["file"])
        self.stdout.write(f"Restored {options['file']}")
