"""From uploaded files to a proposed bank. Nothing is stored until the author confirms it."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from pathlib import PurePath

from itembank import limits
from itembank.bank.checks import check_bank
from itembank.bank.schema import Bank
from itembank.comparison import Section, compare
from itembank.formats.bank_file import reading_bank
from itembank.formats.sheet_edits import SheetEdit
from itembank.formats.sheet_reader import Sheets
from itembank.images import image_spec, split_off_images
from itembank.problems import BadInput, Problems, in_file
from itembank.revision import Revision

File = tuple[str, bytes]  # Its name and its contents.

BANK_FILES = (".yaml", ".yml", ".json")
IMAGES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")


@dataclass(frozen=True)
class Proposal:
    base: Bank
    bank: Bank
    lost: list[str]
    skipped: list[str]

    @property
    def sections(self) -> list[Section]:
        return compare(self.base, split_off_images(self.bank)[0])

    @property
    def fingerprint(self) -> str:
        """Changes if someone edits the bank between the preview and its confirmation."""
        return sha256(self.base.model_dump_json().encode()).hexdigest()


def propose(base: Bank, files: Sequence[File]) -> Proposal:
    """The bank as the files would leave it, checked in full."""
    if any(_suffix(name) in BANK_FILES for name, _ in files):
        return _replacement(base, files)
    problems, revision, sheets = Problems(), Revision(base), Sheets()
    for name, data in files:
        with problems.at():
            if _suffix(name) in IMAGES:
                with in_file(name):
                    revision.images[name] = image_spec(name, data)
            else:
                sheets.read(name, data)
    problems.raise_any()
    if len(revision.tasks.keys() | {row.cells["id"] for row in sheets.questions}) > limits.TASKS:
        raise BadInput(f"a bank holds at most {limits.TASKS:,} tasks")
    edit = SheetEdit(revision, sheets)
    with problems.at():
        edit.apply()
    bank = revision.bank()
    if len(bank.proficiencies) > limits.SKILLS:
        raise BadInput(f"a bank holds at most {limits.SKILLS:,} skills")
    try:
        check_bank(bank)
    except BadInput as error:
        # A skill whose row was refused is missing, and its tasks need not each say so.
        echoes = [each for each in error.problems if problems and "parents" in each.path]
        problems += [edit.locate(each) for each in error.problems if each not in echoes]
    problems.raise_any()
    return Proposal(base, bank, revision.lost, revision.skipped)


def _replacement(base: Bank, files: Sequence[File]) -> Proposal:
    if len(files) > 1:
        raise BadInput("a bank file holds the whole bank, so upload it on its own")
    [(name, data)] = files
    with reading_bank(data, name) as read:
        bank = read.with_(id=base.id, name=read.name or base.name)
        check_bank(bank)
        sections = compare(base, split_off_images(bank)[0])
    lost = [
        f"{section.title} that the file lacks are deleted: {len(section.removed):,}."
        for section in sections
        if section.removed
    ]
    replaced = {
        d.id for section in sections for d in section.differences if "distribution" in d.key
    }
    if replaced:
        lost.append(
            f"Distributions, calibrated or not, are replaced by the file's: {len(replaced):,}."
        )
    return Proposal(base, bank, lost, [])


def _suffix(name: str) -> str:
    return PurePath(name).suffix.lower()
