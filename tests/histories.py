"""Simulated histories, drawn step by step with none of the code that is being tested."""

from datetime import date, timedelta

import numpy as np

GUESS, SLIP = 0.2, 0.1


def simulated(examinees, learn, forget=0.0, weekly=None, teaching=None, seed=0):
    """Columns for three skills of eight tasks each. A third of pupils start with each skill.

    `weekly` holds the chances of learning and of forgetting in a week, and gives the rows times.
    With `teaching`, its chance of working, a skill is taught halfway and every answer is a test.
    """
    rng, rows = np.random.default_rng(seed), []
    for examinee in range(examinees):
        knows, time = rng.random(3) < 1 / 3, date(2025, 9, 1)
        for turn, task in enumerate(rng.permutation(8)):
            for _ in range(rng.choice([0, 0, 1, 4]) if weekly else 0):
                knows = np.where(knows, rng.random(3) > weekly[1], rng.random(3) < weekly[0])
                time += timedelta(weeks=1)
            for at, skill in enumerate("abc"):
                row = {"examinee": f"p{examinee}", "skills": skill, "time": weekly and time}
                if teaching and turn == 4:
                    knows[at] |= rng.random() < teaching
                    rows.append(row | {"task": None, "mark": None, "event": "taught"})
                right = rng.random() < (1 - SLIP if knows[at] else GUESS)
                event = "test" if teaching else None
                rows.append(row | {"task": f"{skill}{task}", "mark": int(right), "event": event})
                knows[at] = rng.random() > forget if knows[at] else rng.random() < learn
    return {name: [row[name] for row in rows] for name in rows[0]}


def as_csv(path, columns):
    rows = [list(columns), *zip(*columns.values(), strict=True)]
    path.write_text("".join(",".join("" if c is None else str(c) for c in r) + "\n" for r in rows))
    return path
