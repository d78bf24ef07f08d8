from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from itembank.analysis.banks import load_bank
from itembank.analysis.explanation import json_number
from itembank.formats.responses.sources import load_responses
from itembank.management.base import AnalysisCommand
from itembank.problems import in_file
from scoring.arrays import batches
from scoring.library.scores import Scores, score


class Command(AnalysisCommand):
    help = "Give each examinee's probabilities for every proficiency."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("bank", type=Path, help="a bank file")
        parser.add_argument("responses", type=Path, help="a response file")
        super().add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        bank = load_bank(options["bank"])
        responses = load_responses(options["responses"], bank, options["ignore_unknown"])
        with in_file(str(options["bank"])):
            model = bank.model(responses.answers)
        # Each batch is printed as soon as it is scored, so that a large file needs little memory.
        examinees, answers = responses.examinees, responses.answers
        scored = (
            score(model, examinees[rows], {id: each[rows] for id, each in answers.items()})
            for rows in batches(len(examinees), model.batch_size)
        )
        if options["json"]:
            self.write_json({}, map(_records, scored))
            return
        self.stdout.write("The probability that each skill is mastered\n\n")
        header = ["examinee", *model.skills, "log-likelihood"]
        widest = max(map(len, examinees), default=0)
        self.write_table(header, (row for batch in scored for row in _rows(batch)), widest)


def _records(scores: Scores) -> list[dict[str, Any]]:
    marginals = zip(*(each.tolist() for each in scores.posteriors.values()), strict=True)
    columns = (scores.most_likely.rows(), scores.log_likelihood.tolist(), marginals)
    return [
        {
            "id": id,
            "log_likelihood": json_number(log_likelihood),
            "proficiencies": dict(zip(scores.variables, marginal, strict=True)),
            "most_likely": dict(zip(scores.variables, profile, strict=True)),
        }
        for (id, *profile), log_likelihood, marginal in zip(*columns, strict=True)
    ]


def _rows(scores: Scores) -> Iterator[list[str]]:
    columns = (scores.mastery.rows(), scores.log_likelihood.tolist())
    for (id, *mastery), log_likelihood in zip(*columns, strict=True):
        yield [id, *(f"{number:.3f}" for number in (*mastery, log_likelihood))]
