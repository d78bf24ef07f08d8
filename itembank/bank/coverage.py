"""Which skills a test speaks of, when its author has not said."""

from collections.abc import Sequence

from itembank.bank.compiler import CompiledBank, CompiledTask
from scoring.network.variables import with_ancestors


def tested_skills(
    compiled: CompiledBank, pool: Sequence[CompiledTask], is_listed: bool
) -> set[str]:
    """Those that the pool's tasks tap, and the broader abilities listed as their `parents`.

    A chapter's tasks often need earlier skills in passing. So a task belongs to its latest stage,
    and a pool that the author listed tests only the stages that its tasks belong to.
    """
    stages = compiled.stages
    tapped = list({skill for task in pool for skill in task.skills})
    if is_listed:
        own = {
            max((stages[id] for id in task.skills if id in stages), default=None) for task in pool
        }
        tapped = [id for id in tapped if id not in stages or stages[id] in own]
    return with_ancestors(tapped, lambda id: compiled.skills[id].parents or [])


def covered_skills(compiled: CompiledBank, tested: set[str]) -> set[str]:
    """The tested skills, and the others of the same strand and stage, which can be inferred.

    So a test on one chapter reports that chapter. A strand that it does not test is only a summary.
    """

    def chapter(id: str) -> tuple[str | None, float | None]:
        return compiled.skills[id].part_of, compiled.stages.get(id)

    chapters = set(map(chapter, tested))
    others = compiled.variables.keys() - compiled.strands.keys() - compiled.summaries
    return tested | {id for id in others if chapter(id) in chapters}


def strands_to_visit(compiled: CompiledBank, skills: list[str]) -> list[list[int]]:
    """The broadest strands that divide these skills, each as positions in the list."""
    position = {id: at for at, id in enumerate(skills)}
    members = {
        strand: [position[id] for id in dict.fromkeys([strand, *below]) if id in position]
        for strand, below in compiled.strands.items()
    }
    dividing = {id: each for id, each in members.items() if 0 < len(each) < len(skills)}
    return [each for id, each in dividing.items() if compiled.skills[id].part_of not in dividing]
