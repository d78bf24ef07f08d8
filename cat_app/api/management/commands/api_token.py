from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.models import User

from cat_app.api.models import Token
from itembank.management.base import DatabaseCommand
from itembank.problems import BadInput
from scoring.errors import unknown


class Command(DatabaseCommand):
    help = "Make, list or revoke an account's API tokens. A new token is printed once."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("action", choices=["make", "list", "revoke"])
        parser.add_argument("username")
        parser.add_argument("name", nargs="?", default="", help="what the token is for")

    def handle(self, *args: Any, action: str, username: str, name: str, **options: Any) -> None:
        if not (user := User.objects.filter(username=username).first()):
            usernames = list(User.objects.values_list("username", flat=True))
            raise BadInput(unknown("account", username, usernames))
        tokens = {token.name: token for token in Token.objects.filter(user=user)}
        if action == "make":
            self.stdout.write(Token.objects.issue(user, name))
        elif action == "list":
            for token in tokens.values():
                use = f"last used {token.last_used.date()}" if token.last_used else "never used"
                self.stdout.write(f"{token}: made {token.created.date()}, {use}")
        elif name in tokens:
            tokens[name].delete()
            self.stdout.write(f"Revoked {name}.")
        else:
            raise BadInput(unknown("token", name, tokens))
