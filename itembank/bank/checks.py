"""The one check that a bank passes before it is stored, from a file, the admin or the API."""

from itembank.bank.assembly import check_names, pool_of, targets_of
from itembank.bank.compiler import CompiledBank, compile_what_can_be, markup_problems
from itembank.bank.schema import Bank
from itembank.problems import Problems
from scoring.errors import few_hints


@few_hints()
def check_bank(bank: Bank) -> CompiledBank:
    problems = Problems()
    compiled = compile_what_can_be(bank, problems)
    sound = not problems
    problems += markup_problems(compiled)
    for assessment in bank.assessments if sound else []:
        with problems.at("assessments", assessment.id):
            check_names(compiled, assessment)
            hypotheses = [target.hypothesis for target in targets_of(compiled, assessment)]
            if hypotheses:
                compiled.model([task.id for task in pool_of(compiled, assessment)], hypotheses)
    if sound and bank.proficiencies and not bank.assessments:
        with problems.at():
            compiled.model(
                id for id, task in compiled.tasks.items() if task.spec.status == "active"
            )
    problems.raise_any()
    return compiled
