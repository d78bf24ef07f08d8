"""What can be asked of a calibration. The command, the admin, the API and
`LoadedBank.calibrate` all validate through this.
"""

from typing import Annotated, Self

from pydantic import Field, model_validator

from itembank.validation import Name, Number, Positive, Strict
from scoring.errors import unknown

# The examinees that a typed distribution is worth, before any answers add to it.
PRIOR_WEIGHT = 50


class Options(Strict):
    # For a bank: how many examinees each of its distributions is worth. 0 ignores its values.
    # With none, starting values are learnt by pooling, and the rest weigh what the bank records.
    prior_weight: Annotated[Number, Field(ge=0)] | None = None
    pilots_only: bool = False
    starts: Annotated[int, Field(ge=1, le=1_000)] | None = None
    most_steps: Annotated[int, Field(ge=1)] = 5_000
    seed: Annotated[int, Field(ge=0)] = 0
    mcmc: bool = False
    draws: Annotated[int, Field(ge=20, le=20_000)] = 500
    fit: bool = True
    group: Name | None = None
    background: list[Name] = []
    plausible_values: bool = False
    imputations: Annotated[int, Field(ge=2, le=100)] = 20
    coefficient_priors: dict[Name, tuple[Number, Positive]] = {}
    predictor_sets: dict[Name, list[Name]] = {}

    @model_validator(mode="after")
    def _sets_hold_predictors(self) -> Self:
        for name in (name for names in self.predictor_sets.values() for name in names):
            if name not in self.background:
                raise ValueError(unknown("background column", name, self.background))
        return self

    @property
    def columns(self) -> list[str]:
        """The response file's columns that hold groups or background, and not tasks."""
        return list(dict.fromkeys([*filter(None, [self.group]), *self.background]))
