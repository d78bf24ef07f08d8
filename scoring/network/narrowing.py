"""Replace a network that is too wide with a narrower one, which is then run exactly.

This is the approximation of Almond et al. (2015, section 5.6.2) by a network of lower treewidth.
The arcs that carry least information are dropped, and each table is averaged over the parents
that it lost. The information that is dropped is the divergence between the two networks.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from math import inf, prod

import numpy as np

from scoring.arrays import Array, Indices
from scoring.network.averaging import Conditional, Family, States, draw_profiles
from scoring.network.distributions import MAX_TABLE_CELLS
from scoring.network.fragments import Fragment
from scoring.network.model import LEVEL, Skills
from scoring.network.profiles import cell_of
from scoring.network.triangulation import MAX_CELLS, Scope, cliques_of, total_cells, triangulate
from scoring.network.variables import Node, Variable

# A junction tree of this many cells takes a step in a few milliseconds.
QUICK_CELLS = 20_000
# A larger course is allowed this many for each skill.
_CELLS_PER_SKILL = 45
# With more, a course's test would keep a class waiting, and could not be forecast on a page.
_MOST_COURSE_CELLS = 250_000
# The most by which the level may multiply the cells of a tree that is already large without it.
_MOST_SLOWDOWN = 3
# A skill whose firm parents could not be held in one table keeps this many firm.
_FIRM_OF_TOO_MANY = 4
# Roughly the chance that a test of a course asks one of the tasks that have a given footprint.
_SHARE_ASKED = 0.2


@dataclass(frozen=True)
class Pool:
    """Tasks and compound hypotheses that will be compiled into one model."""

    tasks: Sequence[str]
    hypotheses: Sequence[Skills] = ()


@dataclass(frozen=True)
class Dropped:
    """The skills that one skill, or one task, no longer depends on."""

    parents: Skills
    firm: Skills  # Those of them that were to go last.
    shift: float  # How far that moves its probabilities for an examinee, on average.


@dataclass(frozen=True)
class Account:
    skills: Mapping[str, Dropped] = field(default_factory=dict)
    tasks: Mapping[str, Dropped] = field(default_factory=dict)
    arcs: int = 0  # Between skills, before any was dropped.
    information_kept: float = 1.0  # The share of what those arcs add to the level.
    # How many states the level had, and has, if it was coarsened. With one, it is gone.
    level_states: tuple[int, int] | None = None


@dataclass(frozen=True)
class Narrowed:
    """Only what changed."""

    nodes: Mapping[str, Node] = field(default_factory=dict)
    tasks: Mapping[str, Fragment] = field(default_factory=dict)
    account: Account = Account()


def narrow(
    skills: Sequence[Conditional],
    tasks: Sequence[Fragment],
    pools: Sequence[Pool],
    firm_tasks: Collection[str] = (),
    keep_level: bool = False,
) -> Narrowed:
    """Arcs between skills go until a step is quick, and if that is not enough, so do the arcs into
    tasks that need several skills. Firm arcs go only if no model could otherwise be compiled.
    Where they make the tree large, the level is coarsened. With `keep_level`, as in a course, it
    stays whole, and firm arcs also go if the tree would be too slow to use.
    """
    network = _Network(skills, tasks, pools, firm_tasks)
    whole = [len(each.family.parents) for each in network.children]
    is_tabled = not any(skill.all_of for skill in skills)
    if is_tabled and network.cells(whole, network.level_states) <= network.quick:
        return Narrowed()
    least, states, limit = network.requirements(keep_level)
    return network.narrowed(network.strongest(least, states, limit), states)


@dataclass(frozen=True, eq=False)
class _Child:
    """A skill, or all the tasks that have one footprint and are equally firm."""

    family: Family
    firm: frozenset[str]
    skill: Conditional | None = None
    tasks: Sequence[Fragment] = ()
    weight: float = 1.0

    @cached_property
    def ranked(self) -> dict[Variable, float]:
        return self.family.ranked(self.firm) if self.family.parents else {}

    @cached_property
    def required(self) -> int:
        """How many of its strongest parents stay for as long as the model can be compiled."""
        if not self.skill:
            return max(len(self.firm), 1)
        if not self.firm and not self.family.level:
            # Without the level, its last parent is all that ties it to the other skills.
            return min(len(self.family.parents), 1)
        held = [each for each in self.skill.parents if each.id in self.firm or each.id == LEVEL]
        cells = prod(each.size for each in (*held, self.skill.node.variable))
        return (
            len(self.firm) if cells <= MAX_TABLE_CELLS else min(len(self.firm), _FIRM_OF_TOO_MANY)
        )

    def kept(self, count: int) -> list[Variable]:
        """Its `count` strongest parents, in their own order."""
        parents = self.family.parents
        if count == len(parents):
            return list(parents)
        ids = self.firm if count == len(self.firm) else [each.id for each in self.ranked][:count]
        return [each for each in parents if each.id in ids]

    def dropped(self, count: int, shift: float) -> Dropped:
        ids = tuple(each.id for each in self.ranked)[count:]
        return Dropped(ids, tuple(id for id in ids if id in self.firm), shift)


class _Profiles(dict[str, Indices]):
    """Drawn when they are first needed, which for most banks is never."""

    def __init__(self, skills: Mapping[str, Conditional]) -> None:
        self.skills = skills

    def __missing__(self, id: str) -> Indices:
        self.update(draw_profiles(self.skills))
        return self[id]


class _Network:
    """A narrower network is given by how many parents each of `children` keeps."""

    def __init__(
        self,
        skills: Sequence[Conditional],
        tasks: Sequence[Fragment],
        pools: Sequence[Pool],
        firm_tasks: Collection[str],
    ) -> None:
        self.skills = {each.node.variable.id: each for each in skills}
        self.number = {id: number for number, id in enumerate(self.skills)}
        self.level = self.skills[LEVEL].node if LEVEL in self.skills else None
        self.level_states = self.level.variable.size if self.level else 1
        self.quick = max(QUICK_CELLS, _CELLS_PER_SKILL * len(skills))
        profiles, self.children = _Profiles(self.skills), list[_Child]()
        for skill in (each for id, each in self.skills.items() if id != LEVEL):
            level = next((each for each in skill.parents if each.id == LEVEL), None)
            parents = tuple(each for each in skill.parents if each is not level)
            family = Family(level, parents, skill.rows, profiles)
            self.children.append(_Child(family, skill.firm, skill))
        self._known_scopes: dict[tuple[_Child, int, bool], Scope] = {}
        alike = defaultdict(list)
        for task in tasks:
            # A task that is too wide by itself is left for `Model` to refuse.
            if len(task.skills) > 1 and prod(each.size for each in task.footprint) <= MAX_CELLS:
                alike[task.skills, task.id in firm_tasks].append(task)
        for (ids, is_firm), members in alike.items():
            family = Family(None, members[0].footprint, partial(_task_rows, members), profiles)
            # An arc between skills always counts, but a task's only if it is asked.
            weight = _SHARE_ASKED / len(members)
            self.children.append(_Child(family, frozenset(ids * is_firm), None, members, weight))
        self.pools = [(self._children_in(set(pool.tasks)), pool.hypotheses) for pool in pools]

    def requirements(self, keep_level: bool) -> tuple[list[int], int, float]:
        """The parents that must be kept, the level's states, and the most cells for the tree."""
        firm = [each.required for each in self.children]
        tasks = [len(c.family.parents) if c.tasks else c.required for c in self.children]
        states, spare = self.level_states, self.quick / 2
        if self.cells(tasks, states) <= spare:
            return tasks, states, self.quick
        least = firm
        bare = self.cells(firm, states if keep_level else 1)
        if bare == inf or (keep_level and bare > _MOST_COURSE_CELLS):
            least = [int(bool(each.tasks)) for each in self.children]
            bare = self.cells(least, states if keep_level else 1)
        # The level is worth more than weak arcs, so it is allowed a somewhat slower step.
        allowed = max(2 * self.quick, _MOST_SLOWDOWN * bare)
        states -= bisect_left(
            range(states, 1, -1), True, key=lambda count: self.cells(least, count) <= allowed
        )
        return least, states, max(self.quick, self.cells(least, states) + spare)

    def strongest(self, least: list[int], states: int, limit: float) -> list[int]:
        """Add as many arcs as fit, the firm and then the strong ones first."""
        arcs = []
        for at, child in enumerate(self.children):
            strength = inf
            for rank, nats in list(enumerate(child.ranked.values()))[least[at] :]:
                # Each further parent at least doubles the table, so it must tell twice as much.
                # And no arc may come before one that its strength was measured with.
                strength = min(strength, nats * child.weight / 2**rank)
                arcs.append((rank >= child.required, -strength, at))
        order = [at for *_, at in sorted(arcs)]

        def with_first(count: int) -> list[int]:
            added = Counter(order[:count])
            return [kept + added[at] for at, kept in enumerate(least)]

        def too_wide(counts: list[int]) -> bool:
            return limit == inf or self.cells(counts, states) > limit

        fitting = bisect_left(range(len(order)), True, key=lambda n: too_wide(with_first(n + 1)))
        counts = with_first(fitting)
        filled = self._with_free_arcs(counts, states)
        return counts if too_wide(filled) else filled

    def cells(self, counts: Sequence[int], states: int) -> float:
        """Of the largest of the pools' junction trees, or infinite if one cannot be compiled."""
        sizes, most = self._sizes(states), 0
        for child, count in zip(self.children, counts, strict=True):
            table = prod(sizes[each] for each in self._scope(child, count, states))
            if child.skill and table > MAX_TABLE_CELLS:
                return inf
        for scopes in self._scopes(counts, states):
            if not (order := triangulate(sizes, scopes)):
                return inf
            most = max(most, total_cells(order, sizes))
        return most

    def narrowed(self, counts: Sequence[int], states: int) -> Narrowed:
        nodes, fragments = dict[str, Node](), dict[str, Fragment]()
        of_skills, of_tasks = dict[str, Dropped](), dict[str, Dropped]()
        merged = np.arange(self.level_states) * states // self.level_states
        is_coarser = states < self.level_states
        level = self.level and (_coarsened(self.level, merged) if is_coarser else self.level)
        if level and is_coarser and states > 1:
            nodes[LEVEL] = level
        for child, count in zip(self.children, counts, strict=True):
            family, skill, kept = child.family, child.skill, child.kept(count)
            is_whole = count == len(family.parents)
            if is_whole and not (skill and skill.all_of) and not (family.level and is_coarser):
                continue
            table, shift = family.averaged(kept, merged)
            lost = child.dropped(count, shift)
            if skill:
                variable = skill.node.variable
                shared = [level.variable] if level and family.level and states > 1 else []
                nodes[variable.id] = Node(variable, (*shared, *kept), table if shared else table[0])
                of_skills |= {} if is_whole else {variable.id: lost}
            else:
                fragments |= _narrowed_tasks(child.tasks, kept, table[0])
                of_tasks |= {task.id: lost for task in child.tasks}
        account = Account(
            of_skills,
            of_tasks,
            arcs=sum(len(each.family.parents) for each in self.children if each.skill),
            information_kept=self._information_kept(counts),
            level_states=(self.level_states, states) if is_coarser else None,
        )
        return Narrowed(nodes, fragments, account)

    def _information_kept(self, counts: Sequence[int]) -> float:
        kept = total = 0.0
        for child, count in zip(self.children, counts, strict=True):
            nats = list(child.ranked.values()) if child.skill else []
            kept, total = kept + sum(nats[:count]), total + sum(nats)
        return kept / total if total else 1.0

    def _with_free_arcs(self, counts: list[int], states: int) -> list[int]:
        """Weaker arcs cost nothing where the tree already holds their skills in one clique."""
        sizes, filled = self._sizes(states), list(counts)
        trees = [
            cliques_of(triangulate(sizes, each) or []) for each in self._scopes(counts, states)
        ]
        for at, child in enumerate(self.children):
            while filled[at] < len(child.family.parents):
                scope = self._scope(child, filled[at] + 1, states)
                if not all(any(map(scope.issubset, cliques)) for cliques in trees):
                    break
                filled[at] += 1
        return filled

    def _children_in(self, pool: set[str]) -> list[int]:
        return [
            at
            for at, child in enumerate(self.children)
            if child.skill or any(task.id in pool for task in child.tasks)
        ]

    def _scopes(self, counts: Sequence[int], states: int) -> Iterable[list[Scope]]:
        for members, hypotheses in self.pools:
            scopes = [self._scope(self.children[at], counts[at], states) for at in members]
            yield scopes + [frozenset(self.number[id] for id in ids) for ids in hypotheses]

    def _scope(self, child: _Child, count: int, states: int) -> Scope:
        has_level = bool(child.family.level) and states > 1
        if (key := (child, count, has_level)) not in self._known_scopes:
            ids = [each.id for each in child.kept(count)] + [LEVEL] * has_level
            ids += [child.skill.node.variable.id] if child.skill else []
            self._known_scopes[key] = frozenset(self.number[id] for id in ids)
        return self._known_scopes[key]

    def _sizes(self, states: int) -> list[int]:
        return [states if id == LEVEL else s.node.variable.size for id, s in self.skills.items()]


def _coarsened(level: Node, merged: Indices) -> Node:
    shares = np.asarray(np.bincount(merged, level.table), float)
    values = np.bincount(merged, level.table * level.variable.values) / shares
    states = level.variable.states[: len(shares)]
    variable = Variable(LEVEL, states, tuple(values.tolist()), mastery=len(states) - 1)
    return Node(variable, (), shares)


def _task_rows(tasks: Sequence[Fragment], states: States) -> Array:
    """[profile, probability]: every entry of the tasks' tables, side by side."""
    columns, first = [], np.zeros(len(states[tasks[0].skills[0]]), np.intp)
    for task in tasks:
        for node in task.nodes:
            axes = [at for at, parent in enumerate(node.parents) if parent.id in task.skills]
            skills = [node.parents[at] for at in axes]
            table = np.moveaxis(node.table, axes, range(len(axes)))
            table = table.reshape(prod(each.size for each in skills), -1)
            columns.append(table[cell_of(skills, states, first)])
    return np.hstack(columns)


def _narrowed_tasks(
    tasks: Sequence[Fragment], kept: Sequence[Variable], table: Array
) -> dict[str, Fragment]:
    """`table` is [*kept, probability], with the columns of `_task_rows`."""
    fragments, start = {}, 0
    for task in tasks:
        nodes = []
        for node in task.nodes:
            own = [parent for parent in node.parents if parent.id not in task.skills]
            shape = [each.size for each in (*own, node.variable)]
            columns = table[..., start : (start := start + prod(shape))]
            if not set(node.parents) <= {*own, *kept}:
                node = Node(
                    node.variable, (*kept, *own), columns.reshape(*table.shape[:-1], *shape)
                )
            nodes.append(node)
        fragments[task.id] = replace(task, footprint=tuple(kept), nodes=tuple(nodes))
    return fragments
