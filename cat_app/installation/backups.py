"""Back up and restore everything, as one file that either kind of database can read.

Images and uploads are rows too, so the database is all there is.
"""

import json
import os
import shutil
from base64 import b64decode, b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, is_zipfile
from zlib import error as DamagedData

from django.apps import apps as installed_apps
from django.conf import settings
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import OperationalError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import BinaryField

from itembank.problems import BadInput

_MANIFEST = "manifest.json"
_IN_USE = "the database is in use; stop the servers, the workers and any other client of it"

Migration = tuple[str, str]


def automatic_backup_path(occasion: str) -> Path:
    return settings.DATA_DIR / "backups" / f"{datetime.now(UTC):%Y%m%d-%H%M%S}-{occasion}.zip"


def back_up(path: Path) -> None:
    """Safe while serving: it reads one snapshot and takes no lock."""
    if path.exists() and path.stat().st_size and not _is_backup(path):
        raise BadInput(f"{path} is not a backup, and would be lost; choose another name")
    applied = sorted(MigrationRecorder(connection).applied_migrations())
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    draft.touch(mode=0o600)
    try:
        with _snapshot(), ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            for model in _models(applied):
                with archive.open(_member(model), "w", force_zip64=True) as member:
                    rows = model._base_manager.order_by().values_list(*_columns(model))
                    batches = rows.iterator(_rows_at_once(model))
                    member.writelines(
                        json.dumps(row, default=_as_text).encode() + b"\n" for row in batches
                    )
            archive.writestr(_MANIFEST, json.dumps({"migrations": applied}))
        with draft.open("ab") as written:
            os.fsync(written.fileno())  # A migration may follow at once, and rely on it.
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def check_backup(path: Path) -> list[Migration]:
    """The migrations that it was made at. Raises BadInput unless this version can restore it."""
    try:
        with ZipFile(path) as archive:
            if archive.testzip():
                raise BadInput(f"{path} is damaged")
            applied = [
                (app, name) for app, name in json.loads(archive.read(_MANIFEST))["migrations"]
            ]
    except (BadZipFile, KeyError, ValueError, DamagedData):
        raise BadInput(f"{path} is damaged, or is not a Centiban backup") from None
    if not set(applied) <= set(MigrationLoader(None).graph.nodes):
        raise BadInput(f"{path} was made by a later version of Centiban; upgrade first")
    return applied


def require_sole_use() -> None:
    """A running server would accept answers that no backup holds, or write by an older schema."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() "
                "AND backend_type = 'client backend' AND pid <> pg_backend_pid()"
            )
            if cursor.fetchone():
                raise BadInput(_IN_USE)
            return
        # Every open connection to a WAL database holds a shared lock, even while it is idle.
        # The exclusive one lasts until this connection closes.
        cursor.execute("PRAGMA busy_timeout = 1000")
        cursor.execute("PRAGMA locking_mode = EXCLUSIVE")
        try:
            cursor.execute("BEGIN EXCLUSIVE")
        except OperationalError as error:
            raise (BadInput(_IN_USE) if "locked" in str(error) else error) from None
        cursor.execute("COMMIT")


def restore(path: Path) -> None:
    """Replace the whole database or none of it: build the backup's own schema, and fill it."""
    applied = check_backup(path)
    models = _models(applied)
    # SQLite can change its schema only with foreign keys off, which no transaction can turn off.
    with connection.constraint_checks_disabled(), transaction.atomic():
        with connection.schema_editor() as editor:
            for table in connection.introspection.table_names():
                editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})
        MigrationExecutor(connection).migrate(sorted(dict(applied).items()))
        with ZipFile(path) as archive, connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                cursor.execute("SET CONSTRAINTS ALL DEFERRED")  # Migrations made some immediate.
            for model in models:
                with archive.open(_member(model)) as member:
                    _fill(model, (json.loads(line) for line in member))
            for statement in connection.ops.sequence_reset_sql(no_style(), models):
                cursor.execute(statement)
        connection.check_constraints()
    installed_apps.get_model("contenttypes", "ContentType").objects.clear_cache()
    call_command("migrate", verbosity=0)


def set_aside_sqlite() -> Path:
    """Move a database that cannot even be backed up, with its journal, out of the way."""
    connection.close()
    kept = automatic_backup_path("damaged").with_suffix(".sqlite3")
    kept.parent.mkdir(exist_ok=True)
    for suffix in ("", "-wal", "-shm"):
        if (file := Path(f"{connection.settings_dict['NAME']}{suffix}")).exists():
            shutil.move(file, f"{kept}{suffix}")
    return kept


def _is_backup(path: Path) -> bool:
    if not is_zipfile(path):
        return False
    with ZipFile(path) as archive:
        return _MANIFEST in archive.namelist()


def _models(applied: list[Migration]) -> list[Any]:
    """As they were at those migrations, so that this works before an upgrade as well as after."""
    state = MigrationLoader(None).project_state(applied)
    found = state.apps.get_models(include_auto_created=True)
    return [model for model in found if model._meta.managed and not model._meta.proxy]


def _columns(model: Any) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields]


def _member(model: Any) -> str:
    return f"{model._meta.db_table}.jsonl"


def _rows_at_once(model: Any) -> int:
    holds_files = any(isinstance(field, BinaryField) for field in model._meta.concrete_fields)
    return 10 if holds_files else 2_000


def _as_text(value: Any) -> str:
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def _fill(model: Any, rows: Iterator[list[Any]]) -> None:
    fields = model._meta.concrete_fields
    for field in fields:
        field.auto_now_add = field.auto_now = False  # These classes are throwaway copies.

    def instance(row: list[Any]) -> Any:
        pairs = zip(fields, row, strict=True)
        return model(
            *(b64decode(value) if isinstance(f, BinaryField) else value for f, value in pairs)
        )

    while batch := list(islice(rows, _rows_at_once(model))):
        model._base_manager.bulk_create(map(instance, batch))


@contextmanager
def _snapshot() -> Iterator[None]:
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
                yield
            return
        # Django's own transactions take SQLite's write lock, which would hold up every answer.
        cursor.execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
