"""A course of a few skills, in place of the real one, whose thousands of tasks take a while."""

import yaml

from itembank import courses


def template(skill, word, prompt="Add [[a]] and [[b]].", key="[[a + b]]", hint="Count on."):
    question = {"type": "number", "prompt": prompt, "key": key, "hint": hint}
    return {
        "id": f"{skill}_{word}",
        "template": {
            "count": 5,
            "variables": ["a in 11..40", "b in 2..9"],
            "task": {"observables": [{"parents": skill, "question": question}]},
            "misconceptions": [{"name": "subtracts", "answer": "[[a - b]]", "feedback": "Add."}],
        },
    }


def skill(id, **keys):
    return {"id": id, "stage": 6, "part_of": "number", "lesson": "Like so.", **keys}


class Shipping:
    """Each call writes another version of the course."""

    def __init__(self, folder, monkeypatch):
        (folder / "number").mkdir()
        (folder / "course.yaml").write_bytes((courses.MATHS / "course.yaml").read_bytes())
        monkeypatch.setattr(courses, "MATHS", folder)
        self._file = folder / "number" / "topic.yaml"

    def __call__(self, skills, templates):
        self._file.write_text(yaml.dump({"proficiencies": skills, "task_models": templates}))
        courses.maths_version.cache_clear()
