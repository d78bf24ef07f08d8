"""Narrow a bank's network, keeping longest what its author stated outright."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import sha256
from math import prod

from itembank.bank.assessments import AssessmentSpec
from itembank.bank.level import Level
from itembank.bank.schema import Bank
from itembank.bank.variables import ProficiencySpec
from scoring.errors import ModelError
from scoring.evidence.hypotheses import parse_hypothesis
from scoring.network.averaging import Conditional
from scoring.network.distributions import MAX_TABLE_CELLS, Distribution, Table
from scoring.network.fragments import Fragment
from scoring.network.model import LEVEL, Skills
from scoring.network.narrowing import Account, Narrowed, Pool, narrow
from scoring.network.variables import Node, Variable, parents_first

# A test can ask about each of so few skills, so its tasks matter more than the level does.
_FEW_SKILLS = 40
# Above this many rows, a skill's starting table is not written out for each of its prerequisites.
_MOST_STARTING_ROWS = 2**12


def grouped_prerequisites(
    spec: ProficiencySpec, variables: Mapping[str, Variable], level: Level | None
) -> dict[str, tuple[Variable, ...]]:
    """For a starting table that would be too large: the hard prerequisites and the usual ones,
    each by the first of them. Given the level, it only matters whether they are all met.
    """
    if spec.distribution or not all(id in variables for id in (spec.id, *spec.all_parents)):
        return {}
    rows = prod(variables[id].size for id in spec.all_parents)
    if level and spec.id in level.stages:
        is_large = rows * level.variable.size > _MOST_STARTING_ROWS
    else:
        is_large = rows * variables[spec.id].size > MAX_TABLE_CELLS
    plain = [id for id in spec.all_parents if id not in [spec.part_of, *(spec.parents or [])]]
    hard = [id for id in plain if id in (spec.requires or [])]
    groups = [hard, [id for id in plain if id not in hard]] if is_large else []
    return {ids[0]: tuple(variables[id] for id in ids) for ids in groups if len(ids) > 1}


def standing_for(
    spec: ProficiencySpec, all_of: Mapping[str, tuple[Variable, ...]]
) -> ProficiencySpec:
    """The skill with only the first of each group of prerequisites."""
    others = {each.id for group in all_of.values() for each in group[1:]}
    lists = {"requires": spec.requires, "usually_requires": spec.usually_requires}
    left = {key: [id for id in ids or [] if id not in others] for key, ids in lists.items()}
    return spec.model_copy(update=left) if others else spec


def narrow_network(
    bank: Bank,
    nodes: dict[str, Node],
    distributions: dict[str, Distribution],
    all_of: Mapping[str, Mapping[str, tuple[Variable, ...]]],
    fragments: Mapping[str, Fragment],
    typed: Collection[str],
) -> tuple[Account, dict[str, tuple[Fragment, dict[str, Table]]]]:
    """Replace, in place, the skills that would make the network too wide. Gives what was lost,
    and for each task that must change, its new fragment and the tables that differ in it.

    `all_of` is by skill, as `Conditional` has it. The `typed` tasks have their own tables.
    """
    narrowed = _narrowed(bank, nodes, all_of, fragments, typed)
    nodes |= narrowed.nodes
    distributions |= {id: _as_table(node) for id, node in narrowed.nodes.items()}
    if narrowed.account.level_states and LEVEL not in narrowed.nodes:
        del nodes[LEVEL], distributions[LEVEL]
    tasks = {}
    for id, fragment in narrowed.tasks.items():
        families = {node.family for node in fragments[id].nodes}
        changed = [node for node in fragment.nodes if node.family not in families]
        tasks[id] = fragment, {node.variable.id: _as_table(node) for node in changed}
    return narrowed.account, tasks


def _as_table(node: Node) -> Table:
    return Table(node.table.reshape(-1, node.variable.size).tolist())


def _narrowed(
    bank: Bank,
    nodes: Mapping[str, Node],
    all_of: Mapping[str, Mapping[str, tuple[Variable, ...]]],
    fragments: Mapping[str, Fragment],
    typed: Collection[str],
) -> Narrowed:
    variables = {id: node.variable for id, node in nodes.items()}
    targets = [_targeted(assessment, variables) for assessment in bank.assessments]
    firm = _firm_parents(bank.proficiencies, {id for each in targets for ids in each for id in ids})
    skills = [
        Conditional(node, firm.get(id, frozenset()), all_of.get(id, {}))
        for id, node in nodes.items()
    ]
    is_course = bank.has_stages or len(bank.proficiencies) > _FEW_SKILLS
    statuses = {task.id: task.status for task in bank.tasks}
    joining = [
        id
        for id, fragment in fragments.items()
        if len(fragment.skills) > 1 and statuses[id] in ("active", "pilot")
    ]
    used = [fragments[id] for id in joining]
    firm_tasks = frozenset(id for id in joining if id in typed or not is_course)
    pools = _pools(bank, [id for id in joining if statuses[id] == "active"], targets)

    # Calibration and scoring from a file may need all the tasks in one model.
    everything = Pool(joining, sorted({ids for pool in pools for ids in pool.hypotheses}))
    narrowed = _narrow(_Request.of(skills, used, [everything], firm_tasks, bank.has_stages))
    losses = [*narrowed.account.skills.values(), *narrowed.account.tasks.values()]
    if pools != [everything] and any(each.firm for each in losses):
        # But nothing firm is given up for that, if each assessment fits by itself.
        return _narrow(_Request.of(skills, used, pools, firm_tasks, bank.has_stages))
    return narrowed


def _targeted(assessment: AssessmentSpec, variables: Mapping[str, Variable]) -> set[Skills]:
    """The skills of each of the hypotheses that it lists."""
    found = set()
    for target in assessment.targets or []:
        with suppress(ModelError):  # It is reported when the assessment is checked.
            found.add(parse_hypothesis(target.hypothesis, variables).skills)
    return found


def _firm_parents(
    skills: Sequence[ProficiencySpec], targeted: Collection[str]
) -> dict[str, frozenset[str]]:
    """The parents of an author's own table, hard prerequisites that no others imply, and strands
    that are `targeted`, since their verdicts rest on their skills' tasks.
    """
    by_id, firm, judged = {skill.id: skill for skill in skills}, {}, set(targeted)
    needed: dict[str, set[str]] = {}
    for id in parents_first({id: skill.all_parents for id, skill in by_id.items()}):
        if (skill := by_id[id]).distribution:
            firm[id], needed[id] = frozenset(skill.all_parents), set()
        else:
            direct = set(skill.requires or [])
            implied = set[str]().union(*(needed[each] for each in direct))
            firm[id] = frozenset(direct - implied).union(skill.parents or [])
            needed[id] = direct | implied
        if skill.part_of in judged:
            firm[id] |= {skill.part_of}
            judged.add(id)
    return firm


def _pools(bank: Bank, tasks: Sequence[str], targets: Sequence[set[Skills]]) -> list[Pool]:
    pools: list[Pool] = []
    for assessment, targeted in zip(bank.assessments, targets, strict=True):
        listed = set(assessment.tasks or tasks)
        hypotheses = sorted(ids for ids in targeted if len(ids) > 1)
        pool = Pool([id for id in tasks if id in listed], hypotheses)
        pools += [] if pool in pools else [pool]
    return pools or [Pool(tasks, [])]


@dataclass(frozen=True)
class _Request:
    """The arguments of `narrow`, compared by a digest of all that its result depends on."""

    digest: bytes
    skills: Sequence[Conditional] = field(compare=False)
    tasks: Sequence[Fragment] = field(compare=False)
    pools: Sequence[Pool] = field(compare=False)
    firm_tasks: frozenset[str]
    keep_level: bool

    @classmethod
    def of(
        cls,
        skills: Sequence[Conditional],
        tasks: Sequence[Fragment],
        pools: Sequence[Pool],
        firm_tasks: frozenset[str],
        keep_level: bool,
    ) -> "_Request":
        shape = [(sorted(each.firm), each.all_of) for each in skills], [t.id for t in tasks]
        digest = sha256(repr([shape, pools]).encode())
        for node in [*(each.node for each in skills), *(n for t in tasks for n in t.nodes)]:
            digest.update(repr([node.variable, node.family]).encode() + node.table.tobytes())
        return cls(digest.digest(), skills, tasks, pools, firm_tasks, keep_level)


# Saving a task compiles the bank's skills again, and so does each page of the explorer.
@lru_cache(maxsize=4)
def _narrow(request: _Request) -> Narrowed:
    return narrow(
        request.skills, request.tasks, request.pools, request.firm_tasks, request.keep_level
    )
