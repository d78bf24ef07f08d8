"""What every skill, template and task of the course must be. Each function yields the faults."""

import re
from collections import Counter
from html import unescape
from importlib import import_module
from pathlib import Path

from itembank.markup.html import formulas, to_html
from itembank.questions.base import RIGHT, UnreadableAnswer
from itembank.questions.choice import Choice
from itembank.questions.options import OptionQuestion
from itembank.questions.points import PointQuestion
from itembank.questions.typed import TypedQuestion
from tests.itembank.courses.seen import Seen, heard

SOLVERS = Path(__file__).parent / "solvers"
TASKS_A_TEMPLATE = 10
_RAW = re.compile(r"\[\[|\]\]|```|\$|\\[a-zA-Z]|\*\*|\^|\|\s*-{3}|cannot be drawn")
_SIGNS = {r"\times": "*", r"\cdot": "*", r"\div": "/", r"\left": "", r"\right": "", r"\,": ""}
_SIGNS |= {r"\pi": "pi", r"\sqrt": "sqrt", r"\%": "%", "{": "(", "}": ")"}


def solvers_of(strand):
    """By name, what is in solvers/STRAND.py, and in any file or folder whose name starts so."""
    paths = [*SOLVERS.glob(f"{strand}*.py"), *SOLVERS.glob(f"{strand}*/*.py")]
    names = [".".join(path.relative_to(SOLVERS).with_suffix("").parts) for path in sorted(paths)]
    modules = [import_module(f"tests.itembank.courses.solvers.{name}") for name in names]
    return {name: each for module in modules for name, each in vars(module).items()}


def bank_faults(compiled, solvers):
    """The first fault of each template's tasks, and all those of the skills and templates."""
    tasks = {model.id: [] for model in compiled.bank.task_models}
    for task in compiled.tasks.values():
        tasks[task.spec.task_model].append(task)
    for skill in compiled.skills.values():
        if skill.id not in compiled.strands:
            own = [each[0] for each in tasks.values() if each and skill.id in each[0].skills]
            yield from (f"skill {skill.id}: {fault}" for fault in _skill_faults(skill, own))
    for model in compiled.bank.task_models:
        solver = solvers.get(model.id)
        for fault in _template_faults(model, tasks[model.id], solver):
            yield f"template {model.id}: {fault}"
        for task in tasks[model.id]:
            if faults := list(_task_faults(task, solver)):
                yield f"template {model.id}: {'; '.join(faults)}\n    in: {Seen.of(task).text}"
                break


def _skill_faults(skill, samples):
    for key in ("name", "stage", "standard", "part_of", "claims", "lesson"):
        if not getattr(skill, key):
            yield f"it has no {key}"
    if len(skill.label) > 40:
        yield "its name is over 40 characters"
    if skill.claims and not skill.claims.get("yes", "").startswith("Can "):
        yield "its claim should be {yes: Can ...}"
    if not re.fullmatch(
        rf"{skill.stage or 0:g}\.[A-Z]+\.[A-D]\.\d+(\.[a-e])?", skill.standard or ""
    ):
        yield "its standard should be one code, such as 5.NF.A.1, that starts with its stage"
    if skill.requires:
        yield "use usually_requires, not requires"
    yield from _raw([skill.lesson or ""])
    levels = {task.spec.observables[0].difficulty or "medium" for task in samples}
    if missing := {"easy", "medium", "hard"} - levels:
        yield f"it has no template that is {' or '.join(sorted(missing))}"


def _template_faults(model, tasks, solver):
    if not model.name:
        yield "it has no name"
    if not callable(solver):
        yield "it has no solver"
    if len(tasks) < TASKS_A_TEMPLATE:
        yield f"it makes {len(tasks)} tasks, not {TASKS_A_TEMPLATE}"
    if tasks and not any(model.id.startswith(f"{skill}_") for skill in tasks[0].skills):
        yield "its id should start with its skill's"
    heard_as = Counter(repr(Seen.of(task)) for task in tasks)
    if repeated := [text for text, count in heard_as.items() if count > 1]:
        yield f"two of its tasks sound the same: {repeated[0]}"


def _task_faults(task, solver):
    if len(task.parts) != 1 or len(task.skills) != 1:
        yield "it should have one part, on one skill"
    question = task.parts[0].question
    for key in ("hint", "solution"):
        if not getattr(question, key):
            yield f"it has no {key}"
    yield from _raw(task.markup)
    key = question.right_answer()
    order = range(len(question.shown_options))
    if (mark := _mark(question, question.as_typed(key, order))) != RIGHT:
        yield f"its key, {question.describe(key)}, is {mark}"
    if isinstance(question, Choice) and len(question.options) < 3:
        yield "a choice needs at least three options"
    yield from _misconception_faults(question)
    if isinstance(question, TypedQuestion):
        for copy in _copies(question.prompt):
            if _mark(question, [copy]) == RIGHT:
                yield f"the question copied back, {copy}, is marked right"
    if callable(solver):
        try:
            answer = solver(Seen.of(task))
            mark = _mark(question, _as_posted(question, answer))
        except Exception as error:
            yield f"the solver failed with {error!r}"
        else:
            if mark != RIGHT:
                yield f"the solver's {answer!r} is {mark}; the key is {question.describe(key)}"


def _misconception_faults(question):
    """Only a typed answer and a single choice can name them."""
    if isinstance(question, TypedQuestion):
        named = [(each, each.text.partition(" ± ")[0]) for each in question.wrong_answers]
    elif isinstance(question, Choice):
        named = [(each, str(at)) for at, each in enumerate(question.options)]
    else:
        return
    named = [(each, typed) for each, typed in named if each.state in question.misconceptions]
    if not named:
        yield "it has no misconception"
    for each, typed in named:
        if (mark := _mark(question, [typed])) != each.state:
            yield f"{each.text}, from '{each.state}', is {mark}"
        if not each.feedback:
            yield f"'{each.state}' has no feedback"
        if each.state[0].isupper() or each.state.endswith("."):
            yield f"'{each.state}' should read well after '7 pupils:'"


def _raw(texts):
    for text in filter(None, texts):
        html = to_html(text)
        shown = unescape(re.sub(r"<annotation.*?</annotation>|<[^>]*>", "", html))
        if found := _RAW.search(shown) or re.search("<code>|<merror", html):
            yield f"{found[0]} is shown raw in {text!r}"


def _copies(prompt):
    """Each calculation in the prompt, as a pupil would type it. A number alone is no copy, since
    the answer may be one of those given.
    """
    for tex in formulas(prompt):
        text = re.sub(r"(?<=\d)(?=\\[dt]?frac)", " ", tex)
        text = re.sub(r"\\[dt]?frac\{([\w.]+)\}\{([\w.]+)\}", r"\1/\2", text)
        text = re.sub(r"\\[dt]?frac\{([^{}]+)\}\{([^{}]+)\}", r"(\1)/(\2)", text)
        for sign, typed in _SIGNS.items():
            text = text.replace(sign, typed)
        if re.search(r"[\w)] *[-+*^(]|sqrt| / ", text) and not re.fullmatch(r"\(.*,.*\)", text):
            yield text.strip()


def _as_posted(question, answer):
    """A solver gives a text or a number, or a list of them for gaps, points and options."""
    texts = [str(each) for each in (answer if isinstance(answer, list | tuple) else [answer])]
    if isinstance(question, OptionQuestion):
        options = [heard(text) for text in question.shown_options]
        return [str(options.index(text)) for text in texts]
    return question.as_typed(texts, []) if isinstance(question, PointQuestion) else texts


def _mark(question, posted):
    try:
        return question.mark(question.read(posted, range(len(question.shown_options))))
    except UnreadableAnswer as problem:
        return f"asked again ({problem})"
