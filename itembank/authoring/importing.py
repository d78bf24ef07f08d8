"""From uploaded files to a proposed bank. Nothing is stored until the author confirms it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import sha256

from itembank import limits
from itembank.authoring.applying.networks import NetworkEdit, NodeChoice, NodeOffer
from itembank.authoring.applying.questions import QuestionEdit, SkillOffer
from itembank.authoring.applying.sheets import SheetEdit
from itembank.authoring.comparing import Section, compare
from itembank.authoring.images import split_off_images
from itembank.authoring.remaking import remake
from itembank.authoring.revising import Revision
from itembank.authoring.skills import drop_unsorted
from itembank.bank.checks import check_bank
from itembank.bank.schema import Bank, TaskSpec
from itembank.formats.bank_file import reading_bank
from itembank.formats.routing import File, UploadContents, read_upload, suffix_of
from itembank.formats.sheets.headings import ColumnOffer
from itembank.formats.sheets.reader import Sheets
from itembank.formats.text import WESTERN, Transcoder
from itembank.problems import BadInput, Problem, Problems, in_file
from scoring.errors import few_hints

BANK_FILES = (".yaml", ".yml", ".json")


@dataclass(frozen=True)
class Choices:
    """What the author confirms about other programs' files. Whatever is not said is guessed."""

    skills: Mapping[str, str] = field(default_factory=dict)  # By the labels of SkillOffer.
    nodes: Mapping[str, NodeChoice] = field(default_factory=dict)
    columns: Mapping[str, str] = field(default_factory=dict)  # By the sheet's own headings.
    code_page: str = WESTERN

    def fingerprint(self, base: Bank, files: Sequence[File]) -> str:
        """Changes if anything does between the preview and its confirmation."""
        digests = [(name, sha256(data).hexdigest()) for name, data in files]
        return sha256(f"{base.model_dump_json()}{self}{digests}".encode()).hexdigest()


@dataclass(frozen=True)
class Offers:
    """Every choice that there is to make, as it was made or guessed."""

    skills: Sequence[SkillOffer] = ()
    nodes: Sequence[NodeOffer] = ()
    columns: Sequence[ColumnOffer] = ()
    code_page: str = ""  # Empty if every file is Unicode.

    def __bool__(self) -> bool:
        return any(vars(self).values())

    @property
    def accepted(self) -> Choices:
        return Choices(
            {each.label: each.skill for each in self.skills},
            {each.node: NodeChoice(each.role, each.highest_first, each.id) for each in self.nodes},
            {each.heading: each.column for each in self.columns},
            self.code_page or WESTERN,
        )


class UnworkableChoices(BadInput):
    """Other choices might make a sound bank of the files."""

    def __init__(self, problems: Iterable[Problem], offers: Offers) -> None:
        super().__init__(problems)
        self.offers = offers


@dataclass(frozen=True)
class Proposal:
    base: Bank
    files: Sequence[File]
    bank: Bank
    lost: list[str]
    skipped: list[str]
    notes: Sequence[str] = ()  # How what comes in may differ from what the files say.
    offers: Offers = field(default_factory=Offers)

    @property
    def changed_questions(self) -> list[str]:
        """The ids of the tasks that are new or changed, and that pupils could be shown."""
        before = {task.id: task for task in self.base.tasks}
        return [
            task.id
            for task in self.bank.tasks
            if task.observables
            and all(part.question for part in task.observables)
            and not (task.id in before and _same(before[task.id], task))
        ]

    @property
    def sections(self) -> list[Section]:
        return compare(self.base, split_off_images(self.bank)[0])

    @cached_property
    def fingerprint(self) -> str:
        return self.offers.accepted.fingerprint(self.base, self.files)


def _same(old: TaskSpec, new: TaskSpec | None) -> bool:
    return old is new or (new is not None and old.plain() == new.plain())


@few_hints()
def propose(base: Bank, files: Sequence[File], choices: Choices | None = None) -> Proposal:
    """The bank as the files would leave it, checked in full."""
    problems, revision, choices = Problems(), Revision(base), choices or Choices()
    transcoder, sheets = Transcoder(choices.code_page), Sheets(choices.columns)
    contents = UploadContents(sheets=sheets, transcoder=transcoder)
    try:
        if any(suffix_of(name) in BANK_FILES for name, _ in files):
            return replace(_replacement(base, files, transcoder), offers=_reading_offers(contents))
        read_upload(contents, files, base.images)
    except BadInput as error:
        if offers := _reading_offers(contents):
            raise UnworkableChoices(error.problems, offers) from None
        raise
    revision.images |= contents.images
    network = NetworkEdit(revision, contents.network, choices.nodes)
    with problems.at():
        network.apply()
    questions = QuestionEdit(revision, choices.skills)
    with problems.at():
        questions.apply(contents.drafts)
    offers = replace(
        _reading_offers(contents), skills=questions.offers, nodes=list(network.offers.values())
    )
    if not problems:
        with problems.at():
            bank = _checked(revision, contents.sheets, [network.locate, questions.locate])
    if not problems and sheets.is_empty and not (questions.placed or network.offers):
        problems += [Problem(f"Left out: {line}") for line in revision.skipped]
        if not (problems or contents.images):
            problems.append(Problem("the upload has no rows of skills or questions"))
    if problems:
        raise UnworkableChoices(problems, offers) if offers else BadInput(problems)
    notes = contents.notes + network.notes + questions.notes
    return Proposal(base, files, bank, revision.lost, revision.skipped, notes, offers)


def _reading_offers(contents: UploadContents) -> Offers:
    code_page = contents.transcoder.code_page if contents.transcoder.was_needed else ""
    return Offers(columns=list(contents.sheets.offers.values()), code_page=code_page)


def _checked(
    revision: Revision, sheets: Sheets, locators: Sequence[Callable[[Problem], Problem]]
) -> Bank:
    """Sheets come last, so that a Q-matrix can give skills to questions uploaded with it."""
    rows = [*sheets.questions, *sheets.parameters]
    if len(revision.tasks.keys() | {row.cells["id"] for row in rows}) > limits.TASKS:
        raise BadInput(f"a bank holds at most {limits.TASKS:,} tasks")
    problems, edit = Problems(), SheetEdit(revision, sheets)
    with problems.at():
        edit.apply()
    drop_unsorted(revision)
    bank = revision.bank()
    if len(bank.proficiencies) > limits.SKILLS:
        raise BadInput(f"a bank holds at most {limits.SKILLS:,} skills")
    try:
        # Edits change tasks a key at a time, without validation, so validate the result.
        Bank.checked(vars(bank) | {"tasks": [vars(task) for task in bank.tasks]})
        check_bank(bank)
    except BadInput as error:
        # If a skill's row was refused, do not also report each task that needs that skill.
        found = [e for e in error.problems if not (problems and e.path[-1:] == ("parents",))]
        for locate in (edit.locate, *locators):
            found = [each if each.source else locate(each) for each in found]
        problems += found
    problems.raise_any()
    return bank


def _replacement(base: Bank, files: Sequence[File], transcoder: Transcoder) -> Proposal:
    if len(files) > 1:
        raise BadInput("a bank file holds the whole bank, so upload it on its own")
    [(name, data)] = files
    with in_file(name):
        data = transcoder.in_unicode(name, data)
    with reading_bank(data, name) as read:
        revision = Revision(read.with_(id=base.id, name=read.name or base.name))
        # An exported file lists a template's tasks, and its author may mend only the template.
        listed = [each.id for each in base.tasks if _same(each, revision.tasks.get(each.id))]
        revision.forget_rekeyed(base)
        remade = remake(revision, base, listed)
        bank = revision.bank()
        check_bank(bank)
        sections = compare(base, split_off_images(bank)[0])
    lost = [
        f"{section.title} that the file lacks are deleted: {len(section.removed):,}."
        for section in sections
        if section.removed
    ]
    replaced = {d.id for section in sections for d in section.differences if d.in_distribution}
    if replaced:
        lost.append(
            f"Distributions, calibrated or not, are replaced by the file's: {len(replaced):,}."
        )
    if remade:
        remade.append("To reach published tests, use “Correct after publishing” on the task model.")
    notes = [*transcoder.notes, *remade]
    return Proposal(base, files, bank, lost + revision.lost, [], notes)
