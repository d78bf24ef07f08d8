from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.db import DatabaseError, connection

from cat_app.installation.backups import (
    automatic_backup_path,
    back_up,
    check_backup,
    require_sole_use,
    restore,
    set_aside_sqlite,
)
from itembank.management.base import FileCommand
from itembank.problems import BadInput

_WAYS_ON = "stop the servers and add --replace, or restore into an empty database"


class Command(FileCommand):
    help = "Make this installation what a backup holds, on SQLite or PostgreSQL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--replace", action="store_true", help="replace what is there, after backing it up"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        check_backup(options["file"])
        try:
            self._keep_what_is_there(options["replace"])
        except DatabaseError as error:
            if connection.vendor != "sqlite" or "locked" in str(error) or not options["replace"]:
                raise BadInput(f"the database cannot be read ({error}); {_WAYS_ON}") from None
            self.stdout.write(f"The damaged database is kept as {set_aside_sqlite()}")
        restore(options["file"])
        self.stdout.write(f"Restored {options['file']}")

    def _keep_what_is_there(self, replace: bool) -> None:
        if not (tables := set(connection.introspection.table_names())):
            return
        if (
            not tables <= {*connection.introspection.django_table_names(), "django_migrations"}
            and "delivery_attempt" not in tables
        ):
            raise BadInput("this database holds another program's tables; give Centiban its own")
        if not replace:
            raise BadInput("this installation is not empty; add --replace to overwrite it")
        require_sole_use()
        if "delivery_attempt" in tables:  # Otherwise it is what an interrupted set-up left.
            back_up(path := automatic_backup_path("before-restore"))
            self.stdout.write(f"What was there is backed up to {path}")
