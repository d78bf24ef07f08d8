from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from cat_app.analysis.documents import plain_figure
from itembank.analysis.banks import load_bank
from itembank.analysis.simulation import (
    DEPARTURES,
    MOST_SIMULEES,
    TARGET_MEASURES,
    checked_departures,
    overall_measures,
    replay_figures,
    simulate_examinees,
    simulation_figures,
)
from itembank.bank.assembly import find_assessment, prepare_selector
from itembank.formats.responses.sources import load_responses
from itembank.management.base import AnalysisCommand
from itembank.problems import BadInput, in_file


class Command(AnalysisCommand):
    help = "Run an assessment on simulated examinees, or on real people's recorded answers."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("bank", type=Path, help="a bank file")
        parser.add_argument("--assessment", help="its id; needed if the bank has several")
        parser.add_argument("--examinees", type=int, default=1000, help="default: 1000")
        parser.add_argument("--seed", type=int, default=0, help="default: 0")
        parser.add_argument("--consistency", action="store_true", help="have everyone sit it twice")
        parser.add_argument("--replay", type=Path, metavar="RESPONSES", help="use these answers")
        for name, (least, most, meaning) in DEPARTURES.items():
            words = f"{meaning} ({least} to {most}; default: 0)"
            parser.add_argument(f"--{name}", type=float, default=0.0, metavar="X", help=words)
        super().add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        count, seed = options["examinees"], options["seed"]
        if not 1 <= count <= MOST_SIMULEES:
            raise BadInput(f"--examinees must be from 1 to {MOST_SIMULEES:,}")
        departures = checked_departures(**{name: options[name] for name in DEPARTURES})
        if options["replay"] and (given := [name for name in DEPARTURES if options[name]]):
            raise BadInput(f"--{given[0]} is for simulated examinees, so not for --replay")
        bank = load_bank(options["bank"])
        with in_file(str(options["bank"])):
            selector = prepare_selector(bank, find_assessment(bank.bank, options["assessment"]))
        if options["replay"]:
            responses = load_responses(options["replay"], bank, options["ignore_unknown"])
            with in_file(str(options["replay"])):
                figures = replay_figures(selector, responses, seed)
        else:
            summary = simulate_examinees(selector, count, seed, options["consistency"], departures)
            figures = simulation_figures(selector, summary)
        if options["json"]:
            self.write_json(figures)
        else:
            self._write_tables(figures)

    def _write_tables(self, figures: dict[str, Any]) -> None:
        plain = overall_measures(figures)
        rows = [[name.replace("_", " "), plain_figure(value)] for name, value in plain.items()]
        self.write_table(["measure", "value"], rows, max(len(name) for name, _ in rows))
        if targets := figures.get("targets"):
            rows = [
                [name, *(plain_figure(each[c]) for c in TARGET_MEASURES)]
                for name, each in targets.items()
            ]
            self.stdout.write("\n")
            self.write_table(["target", *TARGET_MEASURES], rows, max(map(len, targets)))
