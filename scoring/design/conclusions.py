"""What tests concluded about their targets, and how often each conclusion was wrong."""

from dataclasses import dataclass

import numpy as np

from scoring.arrays import Array, Indices, Mask
from scoring.design.simulation import FinishedTests
from scoring.evidence.verdicts import Conclusion


def conclusions_of(tests: FinishedTests) -> Indices:
    """The value of each Conclusion, [person, target], in a byte."""
    return (tests.verdict + Conclusion.INFERRED_MASTERED.value * tests.inferred).astype(np.int8)


@dataclass(frozen=True)
class Rates:
    share: float  # Of all the targets of all the tests.
    wrong: float | None  # The share of those that were wrong, if there were any.


@dataclass(frozen=True)
class Reliability:
    each: dict[Conclusion, Rates]  # For the two verdicts and the two inferences.

    @classmethod
    def of(cls, conclusions: Indices, truth: Array | Mask) -> "Reliability":
        """Both are [person, target]. Where the truth is not known, give its probability."""

        def rates(kind: Conclusion) -> Rates:
            theirs = truth[conclusions == kind.value]
            if not theirs.size:
                return Rates(0.0, None)
            true = float(theirs.mean())
            return Rates(theirs.size / truth.size, 1 - true if kind > 0 else true)

        return cls({kind: rates(kind) for kind in Conclusion if kind})

    @property
    def known(self) -> float:
        """The share of targets that got a verdict or an inference."""
        return sum(each.share for each in self.each.values())

    @property
    def wrong(self) -> float | None:
        """The share of those that were wrong, if there were any."""
        errors = sum(each.share * (each.wrong or 0) for each in self.each.values())
        return errors / self.known if self.known else None
