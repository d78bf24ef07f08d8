from typing import Any

from cat_app.demo.installing import remove_demo
from itembank.management.base import DatabaseCommand


class Command(DatabaseCommand):
    help = "Remove the demo: its example, teacher, classes and visitors. The maths course stays."

    def handle(self, *args: Any, **options: Any) -> None:
        remove_demo()
        self.stdout.write("The demo has been removed.")
