"""A generated course, for tests that need many skills."""

from random import Random

from itembank.bank.schema import Bank


def course(skills=70, tasks_each=6, strands=7, stages=4, **assessment):
    """Skills go to the strands in turn, and build on up to two of the ten before them.

    With no `strands` or no `stages`, the skills have none. Each task's key is its skill's number.
    """
    rng, proficiencies, tasks = Random(0), [], []
    for number in range(strands):
        proficiencies.append({"id": f"strand{number}", "name": f"Strand {number}"})
    for number in range(skills):
        before = [f"s{each}" for each in range(max(number - 10, 0), number)]
        proficiencies.append(
            {
                "id": f"s{number}",
                "name": f"Skill {number}",
                "stage": 5 + number * stages // skills if stages else None,
                "part_of": f"strand{number % strands}" if strands else None,
                "usually_requires": rng.sample(before, min(rng.randrange(3), len(before))) or None,
            }
        )
        for each in range(tasks_each):
            prompt = f"What number comes {each + 1} before {number + each + 1}?"
            part = {
                "parents": [f"s{number}"],
                "difficulty": ["easy", "medium", "hard"][each % 3],
                "question": {"type": "number", "prompt": prompt, "key": str(number)},
            }
            tasks.append({"id": f"s{number}-{each}", "observables": [part]})
    return Bank.checked(
        {
            "format": 1,
            "id": "course",
            "name": "A generated course",
            "proficiencies": proficiencies,
            "tasks": tasks,
            "assessments": [{"id": "placement"} | assessment],
        }
    )
