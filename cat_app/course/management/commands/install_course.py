from typing import Any

from itembank.courses.installing import has_update, install_maths, installed_maths
from itembank.management.base import DatabaseCommand


class Command(DatabaseCommand):
    help = "Install the maths course, or update it and keep your edits. Then publish it."

    def handle(self, *args: Any, **options: Any) -> None:
        if (bank := installed_maths()) and not has_update():
            self.stdout.write(f"The maths course, the bank {bank.key}, is up to date.")
            return
        self.stdout.write(f"Published the maths course, as the bank {install_maths().key}.")
        self.stdout.write("A language model wrote it. It has not yet been tried on real pupils.")
