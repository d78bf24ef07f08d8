"""The assembly model: an assessment's rules for choosing tasks and stopping, as plain values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from scoring.arrays import Array, Mask
from scoring.evidence.verdicts import Target

DEFAULT_SECONDS = 60.0


@dataclass(frozen=True)
class Stop:
    max_tasks: int
    rule: str = "targets"
    min_tasks: int = 1
    max_seconds: float | None = None  # A budget of the tasks' expected seconds.
    delta: float = 0.1  # Half the SPRT's region of indifference.
    alpha: float = 0.05
    beta: float = 0.05
    precision: float = 0.3  # A posterior standard deviation.
    task_cost: float = 0.0005


@dataclass(frozen=True)
class Strategy:
    """How a test goes through its targets. Publishing works it out, and no author sets it."""

    places: bool = False  # Is their order chosen as the test goes, rather than as listed?
    strands: Sequence[Sequence[int]] = ()  # Sets of targets, each of which the test must visit.
    stages: Sequence[float | None] = ()  # [target]
    random_check_rate: float = 0.0  # The share of places in a test that hold its random task.
    # A target is pursued until its odds are this many times past a threshold. Verdicts ignore it.
    confirmation: float = 1.0


@dataclass(frozen=True, eq=False)
class Constraint:
    label: str
    tasks: Mask
    min: int = 0
    max: int | None = None
    weight: float = 1.0


@dataclass(frozen=True, eq=False)
class Assembly:
    """Tasks are positions in the model, which holds exactly the assessment's pool."""

    targets: tuple[Target, ...]
    stop: Stop
    seconds: Array  # [task]
    selection: str = "ewoe"
    strategy: Strategy = field(default_factory=Strategy)
    about: str | None = None  # The skill that information or utilities concern.
    utilities: Array | None = None  # [decision, state of `about`]
    constraints: tuple[Constraint, ...] = ()
    enemies: tuple[Constraint, ...] = ()  # Each with a maximum of one.
    balancing: str = "look_ahead"
    step: int | None = None  # Look-ahead balancing's step; adaptive if None.
    max_exposure: float | None = None
    best_of: int = 1
    opening: tuple[int, ...] = ()
    random_opening: int = 0
    lessons: frozenset[str] = frozenset()  # Skills that are taught when rejected.
    # Look-ahead stopping on a scale: by target, the probabilities between which to go on,
    # [answers so far, (lower, upper)].
    corridors: Mapping[int, Array] = field(default_factory=dict)
