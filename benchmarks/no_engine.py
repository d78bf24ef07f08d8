"""The site without inference and selection, to show what the rest of an answer costs."""

from functools import cache
from typing import Any

from cat_app.wsgi import application

__all__ = ["application"]


def _take_out_the_engine() -> None:
    from cat_app.delivery import evidence, selecting, sitting

    def next_unused(release: Any, attempt: Any, steps: Any, *unused: Any) -> selecting.Next:
        if len(steps) >= release.most_tasks:
            return selecting.Next(stop="length")
        shown = {step.task for step in steps}
        return selecting.Next(task=next(id for id in release.tasks if id not in shown))

    before_any_answer = cache(lambda release: evidence.result_of(release, []))
    vars(sitting).update(
        evidence_of=lambda *unused: [],
        belief_from=lambda *unused: None,
        result_from=lambda release, *unused: before_any_answer(release),
        select=next_unused,
    )


_take_out_the_engine()
