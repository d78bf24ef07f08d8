from argparse import ArgumentParser
from math import isnan
from pathlib import Path
from typing import Any

from itembank.analysis.banks import load_bank
from itembank.analysis.histories.tracking import Tracking, track
from itembank.formats.responses.history import read_history
from itembank.management.base import AnalysisCommand
from itembank.problems import in_file
from scoring.arrays import batches

_EXAMINEES_AT_ONCE = 500


class Command(AnalysisCommand):
    help = "Predict each answer in a history from the earlier ones, as a pupil's record does."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("bank", type=Path, help="a bank file")
        parser.add_argument("history", type=Path, help="a row for each answer, oldest first")
        parser.add_argument("--missing", default="", metavar="CODE,...", help="codes for no answer")
        super().add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        missing = [code.strip() for code in options["missing"].split(",") if code.strip()]
        with in_file(str(options["history"])):
            file = read_history(options["history"], missing)
        bank = load_bank(options["bank"])
        with in_file(str(options["history"])):
            found = track(bank, file, options["ignore_unknown"])
        if options["json"]:
            answers = [
                {"examinee": examinee, "task": task, "predicted": None if isnan(chance) else chance}
                for examinee, task, chance, _ in found.answers.rows()
            ]
            each = batches(len(found.examinees), _EXAMINEES_AT_ONCE)
            fields = {"measures": found.measures, "answers": answers}
            self.write_json(fields, (_records(found, rows) for rows in each))
            return
        self.stdout.write("The probability that each skill is mastered, at the end\n\n")
        rows = ([id, *(f"{each:.3f}" for each in own)] for id, *own in found.mastery.rows())
        self.write_table(list(found.mastery), rows, max(map(len, found.examinees)))
        self.stdout.write("\nHow well each answer was predicted\n\n")
        for name, value in found.measures.items():
            shown = "unavailable" if value is None else f"{round(value, 3):,}"
            self.stdout.write(f"{name.replace('_', ' '):<19}{shown}")


def _records(found: Tracking, rows: slice) -> list[dict[str, Any]]:
    marginals = zip(*(each[rows].tolist() for each in found.posteriors.values()), strict=True)
    return [
        {"id": id, "proficiencies": dict(zip(found.posteriors, own, strict=True))}
        for id, own in zip(found.examinees[rows], marginals, strict=True)
    ]
