"""Between a bank as plain values and the rows that authors edit."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping
from typing import Any

from django.db import models, transaction

from itembank.bank.checks import check_bank
from itembank.bank.schema import FORMAT, Bank
from itembank.images import split_off_images
from itembank.models import (
    Assessment,
    Constraint,
    EvidenceModel,
    Image,
    ImageFile,
    ItemBank,
    Local,
    Observable,
    Proficiency,
    ProficiencyModel,
    Target,
    Task,
    TaskModel,
)
from itembank.problems import BadInput

Entry = dict[str, Any]
Row = Any  # A model class; django-stubs cannot follow one that is passed as a value.

_FRAGMENT_LISTS: dict[str, Row] = {"locals": Local, "observables": Observable}
_ASSESSMENT_LISTS: dict[str, Row] = {"targets": Target, "constraints": Constraint}
_BATCH = 500


def load_bank(bank: ItemBank, tasks: Collection[str] | None = None) -> Bank:
    """With `tasks`, only those and no assessments: enough to check or show them quickly."""
    own_tasks = Task.objects.filter(bank=bank)
    if tasks is not None:
        own_tasks = own_tasks.filter(key__in=tasks)
    assessments = Assessment.objects.filter(bank=bank)
    links = {"task_model": "task_model__key", "evidence_model": "evidence_model__key"}
    return Bank.checked(
        {
            "format": FORMAT,
            "id": bank.key,
            "name": bank.name,
            "proficiencies": proficiency_entries(bank.proficiency_model_id),
            "task_models": _entries(TaskModel.objects.filter(bank=bank)),
            "evidence_models": _entries(
                EvidenceModel.objects.filter(bank=bank), "evidence_model", _FRAGMENT_LISTS
            ),
            "tasks": _entries(own_tasks, "task", _FRAGMENT_LISTS, links),
            "assessments": _entries(
                assessments if tasks is None else assessments.none(),
                "assessment",
                _ASSESSMENT_LISTS,
            ),
            "images": _entries(Image.objects.filter(bank=bank), links={"digest": "file_id"}),
        }
    )


def proficiency_entries(model_id: int) -> list[Entry]:
    return _entries(Proficiency.objects.filter(model_id=model_id))


def import_bank(bank: Bank, replace: bool = False) -> ItemBank:
    """Check a bank and store it. A different one under the same id is kept unless `replace`."""
    check_bank(bank)
    existing = ItemBank.objects.filter(key=bank.id).first()
    if existing and not replace and load_bank(existing) != split_off_images(bank)[0]:
        raise BadInput(
            f"a different bank with the id {bank.id} is already stored, and its edits would be "
            "lost; change the id, or ask to replace it (in the command, --replace)"
        )
    return store_bank(bank)


def store_bank(bank: Bank) -> ItemBank:
    """Make the rows say what a checked bank says. Rows that already do are not written."""
    bank, files = split_off_images(bank)
    plain = defaultdict(list, bank.plain())
    with transaction.atomic():
        row = _bank_row(bank)
        ImageFile.objects.bulk_create(files, ignore_conflicts=True)
        images = [{"name": each["name"], "file_id": each["digest"]} for each in plain["images"]]
        _sync(Image, "bank", {row.pk: images}, {"bank": row}, identity="name")
        skills = {row.proficiency_model_id: plain["proficiencies"]}
        _sync(Proficiency, "model", skills, {"model": row.proficiency_model})

        def sync(model: Row, entries: list[Entry], **options: Any) -> dict[Hashable, int]:
            stored = _sync(model, "bank", {row.pk: entries}, {"bank": row}, **options)
            return {key: pk for (_, key), pk in stored.items()}

        # Models go in before the tasks that name them, and come out after.
        task_models = sync(TaskModel, plain["task_models"], delete=False)
        evidence_models = sync(EvidenceModel, plain["evidence_models"], delete=False)
        for task in plain["tasks"]:
            task["task_model_id"] = task_models.get(task.get("task_model"))
            task["evidence_model_id"] = evidence_models.get(task.get("evidence_model"))
        owners = [
            ("evidence_model", evidence_models, _FRAGMENT_LISTS),
            ("task", sync(Task, plain["tasks"]), _FRAGMENT_LISTS),
            ("assessment", sync(Assessment, plain["assessments"]), _ASSESSMENT_LISTS),
        ]
        for owner, pks, lists in owners:
            for name, model in lists.items():
                entries = {pks[each["id"]]: each.get(name, []) for each in plain[f"{owner}s"]}
                _sync(model, owner, entries, {f"{owner}__bank": row}, identity="position")
        row.task_models.exclude(pk__in=task_models.values()).delete()
        row.evidence_models.exclude(pk__in=evidence_models.values()).delete()
    return row


def _bank_row(bank: Bank) -> ItemBank:
    row = ItemBank.objects.select_for_update().filter(key=bank.id).first() or ItemBank(key=bank.id)
    shared = row.pk and row.proficiency_model.banks.count() > 1
    # Another bank's skills must not change because this one was imported.
    if not row.pk or (shared and load_bank(row, tasks=[]).proficiencies != bank.proficiencies):
        row.proficiency_model = ProficiencyModel.objects.create(name=bank.label)
    row.name = bank.name or ""
    row.save()
    return row


def _value_columns(model: Row) -> list[str]:
    fields = model._meta.concrete_fields
    return [f.name for f in fields if not f.is_relation and f.name not in ("id", "position")]


def _entries(
    rows: models.QuerySet[Any],
    owner: str = "",
    lists: Mapping[str, Row] = {},
    links: Mapping[str, str] = {},
) -> list[Entry]:
    entries = dict(_read(rows, "pk", links))
    for name, model in lists.items():
        for pk, entry in _read(model.objects.filter(**{f"{owner}__in": rows}), owner):
            # A row added since the owners were read belongs to a later state of the bank.
            entries.get(pk, {}).setdefault(name, []).append(entry)
    return list(entries.values())


def _read(
    rows: models.QuerySet[Any], first: str, links: Mapping[str, str] = {}
) -> Iterable[tuple[int, Entry]]:
    columns = _value_columns(rows.model)
    keys = ["id" if column == "key" else column for column in columns] + list(links)
    for pk, *values in rows.values_list(first, *columns, *links.values()):
        yield pk, dict(zip(keys, values, strict=True))


def _sync(
    model: Row,
    owner: str,
    entries: Mapping[int, list[Entry]],
    scope: Mapping[str, Any],
    identity: str = "key",
    delete: bool = True,
) -> dict[tuple[int, Hashable], int]:
    """Make the rows in `scope` be the entries, which are listed by their owner's primary key."""
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    names, blank = [f.attname for f in fields], [f.get_default() for f in fields]
    owner_at, identity_at = names.index(f"{owner}_id"), names.index(identity)
    rows = list(model.objects.filter(**scope).values_list("pk", *names))
    existing = {(values[owner_at], values[identity_at]): (pk, values) for pk, *values in rows}
    pks, new, changed = {}, {}, []
    for owner_pk, listed in entries.items():
        for position, entry in enumerate(listed):
            said = entry | {f"{owner}_id": owner_pk, "position": position}
            said |= {"key": entry["id"]} if "id" in entry else {}
            values = [said.get(name, default) for name, default in zip(names, blank, strict=True)]
            place = (owner_pk, values[identity_at])
            pk, stored = existing.get(place, (None, None))
            if pk is None:
                new[place] = model(None, *values)
                continue
            pks[place] = pk
            if stored != values:
                changed.append(model(pk, *values))
    stale = sorted({row[0] for row in rows} - set(pks.values())) if delete else []
    for start in range(0, len(stale), _BATCH):
        model.objects.filter(pk__in=stale[start : start + _BATCH]).delete()
    model.objects.bulk_create(
        changed, _BATCH, update_conflicts=True, update_fields=names, unique_fields=["pk"]
    )
    model.objects.bulk_create(new.values(), _BATCH)
    return pks | {place: row.pk for place, row in new.items()}
