import pytest

from cat_app.analysis.learning import refitting
from tests.cat_app.analysis.learning.classes import fixed_sums
from tests.cat_app.school import published


@pytest.fixture
def first(db, monkeypatch):
    """The author's release. Only one third of its pupils is ever held out, which is quicker."""
    monkeypatch.setattr(refitting, "_FEW_ATTEMPTS", 0)
    return published(fixed_sums())
