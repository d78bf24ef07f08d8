"""Many examinees' recorded answers, entered into a model as evidence."""

from collections.abc import Iterator, Mapping

from scoring.arrays import Array, Indices, Mask, batches
from scoring.network.belief import Belief, Observation
from scoring.network.model import Model

# By task, in the order of presentation: state positions [examinee, observable], or NONE.
Answers = Mapping[str, Indices]
# By proficiency: log-likelihoods [examinee, state] of what was known before these answers. Tasks
# that were chosen by it would otherwise look easier or harder than they are.
Starts = Mapping[str, Array]


def starts_of(starts: Starts, examinees: Indices | Mask) -> Starts:
    return {id: nats[examinees] for id, nats in starts.items()}


def starting_beliefs(model: Model, starts: Starts, examinees: Indices) -> Belief:
    """A proficiency that the model lacks, or that has other states there, is passed over."""
    belief = Belief.prior(model, len(examinees))
    for id, nats in starts.items():
        if id in model.variables and model.variables[id].size == nats.shape[1]:
            belief.evidence[model.sites[id,]] = nats[examinees].T
    return belief


def observations(model: Model, answers: Answers, rows: slice = slice(None)) -> list[Observation]:
    return [
        Observation.of_states(model.tasks[model.task_index[id]], states[rows])
        for id, states in answers.items()
    ]


def beliefs(model: Model, answers: Answers, count: int) -> Iterator[tuple[slice, Belief]]:
    """What their answers say of `count` examinees, a batch of rows at a time."""
    for rows in batches(count, model.batch_size):
        prior = Belief.prior(model, rows.stop - rows.start)
        yield rows, prior.absorb(observations(model, answers, rows))
