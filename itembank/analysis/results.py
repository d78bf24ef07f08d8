"""A notebook's view, as tables, of the figures that the commands print as JSON."""

from collections.abc import Mapping
from typing import Any

from itembank.analysis.simulation import TARGET_MEASURES, overall_measures
from scoring.library.tables import ResultTable


class Explanation:
    """Balance sheets for one hypothesis. `records` is what `explain --json` prints."""

    def __init__(self, hypothesis: str, records: list[dict[str, Any]]) -> None:
        self.hypothesis, self.records = hypothesis, records

    def __repr__(self) -> str:
        return f"<Explanation of {self.hypothesis}: examinees {len(self.records):,}>"

    @property
    def examinees(self) -> ResultTable:
        """The hypothesis's probability before any answers, and after all of them."""
        rows = (
            {"examinee": each["id"], "prior": each["prior"], "probability": each["prior"]}
            | (each["steps"][-1] if each["steps"] else {})
            for each in self.records
        )
        return ResultTable.of_rows(["examinee"], ["prior", "probability"], rows)

    @property
    def steps(self) -> ResultTable:
        """Each answer's weight in centibans, given the earlier ones, and the probability after."""
        rows = (
            step | {"examinee": each["id"], "weight": float(step["weight"])}
            for each in self.records
            for step in each["steps"]
        )
        return ResultTable.of_rows(["examinee", "task"], ["weight", "probability"], rows)

    @property
    def remaining(self) -> ResultTable:
        """For each active task not yet answered, the expected weight of evidence in centibans and
        the mutual information in bits.
        """
        rows = (
            worth | {"examinee": each["id"], "task": task, "ewoe": float(worth["ewoe"])}
            for each in self.records
            for task, worth in each["remaining"].items()
        )
        return ResultTable.of_rows(["examinee", "task"], ["ewoe", "mutual_information"], rows)


class _Tests:
    def __init__(self, figures: dict[str, Any]) -> None:
        self.figures = figures

    def __repr__(self) -> str:
        return (
            f"<{type(self).__name__}: examinees {self.figures['examinees']:,}, "
            f"mean length {self.mean_length:.1f}, accuracy {self.accuracy:.3f}>"
        )

    @property
    def mean_length(self) -> float:
        """The mean number of tasks in a test."""
        return float(self.figures["mean_length"])

    @property
    def accuracy(self) -> float:
        """The share of decisions that are right; in a replay, that all the answers bear out."""
        return float(self.figures["accuracy"])

    @property
    def verdicts(self) -> ResultTable:
        """For each verdict and inference, its share of all targets and the share of it wrong."""
        rows = (each | {"verdict": name} for name, each in self.figures["verdicts"].items())
        return ResultTable.of_rows(["verdict"], ["share", "wrong"], rows)

    @property
    def summary(self) -> ResultTable:
        """Length, accuracy, use of the pool, and how many tests stopped for each reason."""
        measures = overall_measures(self.figures)
        return ResultTable({"measure": measures}, {"value": list(measures.values())})


class Simulation(_Tests):
    """Tests of simulated examinees. `figures` is what `simulate --json` prints."""

    def __init__(self, figures: dict[str, Any], exposure: Mapping[str, float]) -> None:
        super().__init__(figures)
        self._exposure = exposure

    @property
    def targets(self) -> ResultTable:
        """How well each target was decided, and in what share of tests it was settled."""
        rows = [each | {"target": name} for name, each in self.figures["targets"].items()]
        numbers = list(TARGET_MEASURES)
        if "consistency" in rows[0]:
            rows = [row | {"consistency": row["consistency"]["accuracy"]} for row in rows]
            numbers.append("consistency")
        return ResultTable.of_rows(["target"], numbers, rows)

    @property
    def levels(self) -> ResultTable:
        """By true level of each skill: its share of examinees, test length and rate of error."""
        rows = (
            level | {"skill": id, "level": level["label"]}
            for id, skill in self.figures["proficiencies"].items()
            for level in skill["levels"]
        )
        return ResultTable.of_rows(["skill", "level"], ["share", "mean_length", "error"], rows)

    @property
    def exposure(self) -> ResultTable:
        """The share of tests in which each task was given."""
        return ResultTable({"task": self._exposure}, {"exposure": list(self._exposure.values())})


class Replay(_Tests):
    """Tests replayed from real answers. `figures` is what `simulate --replay --json` prints."""

    @property
    def decisions(self) -> ResultTable:
        """Each examinee's length of test, and whether each target was accepted."""
        results = self.figures["results"]
        rows = ({"examinee": r["id"], "length": r["length"]} | r["decisions"] for r in results)
        return ResultTable.of_rows(["examinee"], ["length", *results[0]["decisions"]], rows)

    @property
    def expected_levels(self) -> ResultTable:
        """The posterior mean of each skill's values, at the end of each examinee's test."""
        results = self.figures["results"]
        skills = results[0]["expected_levels"]
        columns = {id: [each["expected_levels"][id] for each in results] for id in skills}
        return ResultTable({"examinee": [each["id"] for each in results]}, columns)
