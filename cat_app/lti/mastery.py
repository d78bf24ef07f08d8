"""The share of a test's skills that a mastery grade credits."""

import numpy as np

from cat_app.delivery.models import Attempt
from cat_app.reports.wording import conclusions
from itembank.releases.opening import OpenRelease
from scoring.evidence.verdicts import Conclusion


def share_mastered(release: OpenRelease, attempt: Attempt) -> float:
    """A test that can settle every skill credits only verdicts. Any other credits inferences too,
    and a skill in doubt for its chance, so that a grade does not depend on what was asked.
    """
    found = np.array(conclusions(attempt.result))
    if not _infers_most_skills(release):
        return float(np.mean(found[release.teaching_order] == Conclusion.LIKELY_MASTERED))
    # Whoever stops early or rushes leaves nearly everything in doubt, and must not gain by it.
    gave_up = attempt.was_cut_short or attempt.is_unreliable
    doubt = 0 if gave_up else attempt.result["probability"]
    credit = np.where(found == Conclusion.NOT_ENOUGH_EVIDENCE, doubt, found > 0)
    return float(credit[release.course.columns].mean())


def _infers_most_skills(release: OpenRelease) -> bool:
    """Older releases have neither a level nor a course test, and so keep their grades."""
    shares_a_level = release.course.is_large and release.compiled.level is not None
    return shares_a_level or release.selector.plan.assembly.strategy.places
