"""The `centiban` command, which `manage.py` also is."""

import os


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cat_app.settings")
    from django.core.management import execute_from_command_line

    execute_from_command_line()


if __name__ == "__main__":
    main()
