import pytest

from scoring.errors import TooWide
from tests.helpers import compiled


def test_a_wide_model_is_refused_by_naming_the_tasks_that_make_it_so():
    skills = [{"id": f"s{n}", "states": ["low", "middle", "high"]} for n in range(24)]
    tasks = [{"id": f"plain{n}", "observables": [{"parents": [f"s{n}"]}]} for n in range(24)]
    blocks = [[f"s{n}" for n in range(start, start + 4)] for start in range(0, 24, 4)]
    tasks += [
        {"id": f"wide{one}{other}", "observables": [{"parents": blocks[one] + blocks[other]}]}
        for one in range(6)
        for other in range(one)
    ]
    # Drafts are not narrowed.
    bank = compiled({"proficiencies": skills, "tasks": [t | {"status": "draft"} for t in tasks]})
    with pytest.raises(TooWide, match="too wide for exact inference") as refusal:
        bank.model(bank.tasks)
    culprits = refusal.value.culprits
    assert culprits and all(id.startswith("wide") and id in str(refusal.value) for id in culprits)
    assert len(bank.model(id for id in bank.tasks if id not in culprits).tasks) > 24
