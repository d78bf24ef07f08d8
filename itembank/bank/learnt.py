"""Values that were learnt from answers: which still hold, and the tables that they give."""

import json
from collections.abc import Iterable
from dataclasses import replace
from hashlib import sha256

from itembank.bank.variables import Learnt, ObservableSpec, ProficiencySpec, VariableSpec
from itembank.questions.short_text import ShortText
from scoring.arrays import Array
from scoring.network.distributions import Table, make_node
from scoring.network.fragments import Fragment
from scoring.network.recalibration import cumulative_logits, recalibrated, standardised
from scoring.network.variables import Node


def subject_of(spec: VariableSpec) -> str:
    """A digest of what values are learnt for. When it changes, they start again.

    Rewording a prompt, reordering options or accepting another right answer does not change it.
    """
    subject: list[object] = [sorted(spec.all_parents), spec.states]
    if isinstance(spec, ProficiencySpec):
        subject.append(spec.stage)
    if isinstance(spec, ObservableSpec):
        subject.append(spec.needs or "all")
        if question := spec.question:
            key = question.plain().get("key")
            key = question.key[0] if isinstance(question, ShortText) else key
            subject += [question.type, key, sorted(question.shown_options), question.slots]
    return sha256(json.dumps(subject).encode()).hexdigest()[:12]


def learnt_for(spec: VariableSpec) -> Learnt | None:
    """What was learnt for the variable as it is now."""
    return spec.learnt if spec.learnt and spec.learnt.subject == subject_of(spec) else None


def starting_logits(spec: VariableSpec, node: Node) -> tuple[Array, float, float]:
    """What learning recalibrates, [row, step], and the easiness and sharpness that it starts with.

    `node` has the variable's starting table.
    """
    logits = cumulative_logits(node.table.reshape(-1, node.variable.size))
    return standardised(logits) if isinstance(spec, ObservableSpec) else (logits, 0.0, 1.0)


def learnt_distribution(spec: VariableSpec, node: Node) -> Table | None:
    """None unless the variable is on starting values, which `node` has, and has learnt others."""
    learnt = None if spec.distribution else learnt_for(spec)
    if not learnt or learnt.easiness is None or learnt.sharpness is None:
        return None
    rows = recalibrated(starting_logits(spec, node)[0], learnt.easiness, learnt.sharpness)
    family = None
    # A task that only tells the able from the rest keeps that form if it is later fitted by EM.
    if isinstance(spec, ObservableSpec) and len({row.tobytes() for row in rows}) == 2:
        family = "dino" if spec.needs == "any" else "dina"
    return Table(rows.tolist(), family)


def apply_learnt(specs: Iterable[VariableSpec], nodes: dict[str, Node]) -> dict[str, Table]:
    """Replace starting values, in place, with any that have been learnt. Gives the new tables."""
    tables = {}
    for spec in specs:
        if (node := nodes.get(spec.id)) and (learnt := learnt_distribution(spec, node)):
            nodes[spec.id] = make_node(node.variable, node.parents, learnt)
            tables[spec.id] = learnt
    return tables


def learnt_fragment(
    specs: Iterable[VariableSpec], fragment: Fragment
) -> tuple[Fragment, dict[str, Table]]:
    """A task's fragment with what its parts have learnt, and their new tables."""
    nodes = {node.variable.id: node for node in fragment.nodes}
    tables = apply_learnt(specs, nodes)
    return replace(fragment, nodes=tuple(nodes.values())), tables
