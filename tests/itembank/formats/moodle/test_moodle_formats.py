"""Aiken, GIFT and Moodle XML."""

from base64 import b64encode

import pytest

from itembank.formats.qti.writer import write_qti
from itembank.formats.sheets.template import bank_workbook
from tests.itembank.formats.uploads import (
    answer,
    damage,
    mark,
    moodle,
    only_question,
    picture,
    questions,
    refusal,
    upload,
)

AIKEN = "A. Lincoln was born in?\nPick one.\nA. 1809\nB. 1865\nANSWER: A\n"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_aiken_from_windows(encoding):
    question = only_question(
        "q.txt", AIKEN.replace("\n", "\r\n").replace("?", "…").encode(encoding)
    )
    assert question.prompt == "A. Lincoln was born in…\nPick one."
    assert [mark(question, each) for each in ("1809", "1865")] == ["right", "wrong"]


def test_aiken_with_old_mac_line_ends():
    assert only_question("q.txt", AIKEN.replace("\n", "\r")).key == "1809"


def test_a_sheet_saved_as_text_is_still_a_sheet():
    sheet = "id\tskills\ttype\tprompt\tkey\nq\tsets\tnumber\tHow many in {}?\t0\n"
    assert only_question("q.txt", sheet).key == "0"


@pytest.mark.parametrize(
    ("name", "content", "place"),
    [
        ("q.txt", AIKEN + "\nNext?\nA) x\nB) y\n", "q.txt, line 7: this question has no ANSWER"),
        ("q.txt", AIKEN.replace(": A", ": C"), "q.txt, line 5: the answer 'C' is not one of A, B"),
        ("q.txt", "First?\nA) x\nB) y\n" + AIKEN, "q.txt, line 4: option C or the ANSWER"),
        ("q.xml", "<quiz>\n<question>\n</quiz>", "q.xml, line 3, column 3: this is not valid XML"),
        ("q.xml", '<!DOCTYPE q [\n<!ENTITY a "b">]><quiz/>', "q.xml, line 2: XML that declares"),
        ("q.xml", "<a>" * 500, "q.xml, line 1: it is nested more than"),
        ("q.xml", "<html/>", "q.xml: XML that starts with <html>"),
    ],
    ids=range(7),
)
def test_damage_is_named_by_its_place(name, content, place):
    assert damage(name, content).startswith(place)


def test_gift_part_credit_and_feedback():
    question = only_question("q.txt", r"::Q::1 \= ? {=one#Yes ~%50%uno#Near ~two ####Count.}")
    assert question.prompt == "1 = ?"
    assert [mark(question, each) for each in ("one", "uno", "two")] == ["right", "partial", "wrong"]
    assert question.feedback_on(["1"]) == ["Near", "Count."]


def test_gifts_first_remark_on_true_or_false_is_for_the_wrong_answer():
    question = only_question("q.gift", "Snow is hot.{F#No.#Yes.}")
    assert question.feedback_on(question.wrong_answer()) == ["No."]


def test_a_numbers_range_is_exact_at_its_ends():
    question = only_question("q.gift", "Tenths?{#0.1..0.7}")
    marks = [mark(question, each) for each in ("0.0999", "0.1", "0.7", "0.7001")]
    assert marks == ["wrong", "right", "right", "wrong"]


@pytest.mark.parametrize(
    ("gift", "reason"),
    [
        ("Just words.", "asks nothing"),
        ("Hole?{#=%0%3 =1..5}", "leaves out a single number"),
        ("Many?{#1,000}", "thousands or decimals"),
        (f"Power?{{#{2**100}}}", "too long to keep exactly"),
        ("Fuel?{=*oil*}", "wildcard"),
        ("Say it.{=end =%50%end.}", "would be marked right here"),
        ("Which?{~%100%a ~%100%b ~c}", "more than one set"),
        ("Which?{~a ~b}", "no answer earns full credit"),
        ("Which?{~2+2=5 =2+2\\=4}", "would be read as the key"),
        ("Which?{\n~x = 5\n=x \\= 4\n}", "would be read as the key"),
        ("Which?{=a ~a}", "offered twice"),
        (r"What is \(\bogus x\)?{T}", "the TeX"),
    ],
)
def test_gift_whose_key_would_change_is_refused(gift, reason):
    line = refusal("q.gift", f"\n::Named::{gift}")
    assert line.startswith("Named (q.gift, line 2): ") and reason in line


@pytest.mark.parametrize(
    ("gift", "marks"),
    [
        ("#=1822 =%50%1822:2", {"1822": "right", "1820": "partial", "1825": "wrong"}),
        ("#=7:0.5 =%25%-7", {"7.5": "right", "-7": "partial", "-6.9": "wrong", "0": "wrong"}),
        ("=Canberra =%50%Camberra", {"canberra": "right", "camberra": "partial", "x": "wrong"}),
    ],
)
def test_part_credit_for_typed_answers_comes_in_and_goes_out(gift, marks):
    bank = upload("q.gift", f"::q::Which?{{{gift}}}").bank
    [question] = questions(bank)
    assert {typed: mark(question, typed) for typed in marks} == marks
    assert question.mark(question.wrong_answer()) == "wrong"
    assert only_question("out.zip", write_qti(bank)[0]) == question
    assert only_question("out.xlsx", bank_workbook(bank)) == question


def test_a_cloze_has_a_part_for_each_blank():
    text = r"<p>{1:SAC:=Na~*#No} has {2:NM:=11:0.5} protons: {:MC:gas~=metal \} ~%50%solid}.</p>"
    [task] = upload("q.xml", moodle("cloze", text)).bank.tasks
    symbol, protons, kind = (part.question for part in task.observables)
    assert "(3)" in task.stimulus and "metal" not in task.stimulus
    assert [mark(symbol, "Na"), mark(symbol, "NA")] == ["right", "wrong"]
    assert [mark(protons, "11.5"), mark(protons, "12")] == ["right", "wrong"]
    assert [mark(kind, "metal }"), mark(kind, "solid")] == ["right", "partial"]


def test_missing_words_are_chosen_within_their_groups():
    words = [("cat", 1), ("sat", 2), ("dog", 1), ("ran", 2)]
    rest = "".join(f"<dragbox><text>{w}</text><group>{g}</group></dragbox>" for w, g in words)
    first, second = questions(upload("q.xml", moodle("ddwtos", "The [[3]] [[2]].", rest)).bank)
    assert (first.key, first.shown_options) == ("dog", ["cat", "dog"])
    assert (second.key, second.shown_options) == ("sat", ["sat", "ran"])


def test_moodles_ordering_true_or_false_and_several_answers():
    order = only_question("q.xml", moodle("ordering", "Sort.", answer("b", 2) + answer("a", 1)))
    assert order.key == ["a", "b"]
    truth = moodle("truefalse", "So?", answer("true", 0) + answer("false"))
    assert only_question("q.xml", truth).key == "False"
    rest = "<single>false</single>" + answer("a", 50) + answer("b", 50) + answer("c", -100)
    several = only_question("q.xml", moodle("multichoice", "Which?", rest))
    marks = [mark(several, *each) for each in ("ab", "a", "abc")]
    assert marks == ["right", "partial", "wrong"]


def test_two_images_with_one_name_are_kept_apart():
    def option(colour, fraction):
        file = f'<file name="a b.png" path="/">{b64encode(picture(colour)).decode()}</file>'
        return answer(f'<img src="@@PLUGINFILE@@/a%20b.png" alt="{colour}">', fraction, file)

    content = moodle("multichoice", "Which is red?", option("red", 100) + option("blue", 0))
    bank = upload("q.xml", content).bank
    assert questions(bank)[0].key == "![red](a%20b.png)"
    assert len({each.data for each in bank.images}) == 2
    assert upload("q.xml", content, bank).bank == bank


def test_an_unknown_kind_is_listed_by_name():
    line = refusal("q.xml", moodle("stack", "Integrate.", name="Calculus 1"))
    assert line == "Calculus 1 (q.xml, line 2): there is no question type here like 'stack'."


@pytest.mark.parametrize(("word", "key"), [("true", "True"), ("False#No.", "False")])
def test_gift_true_or_false_in_any_case(word, key):
    question = only_question("q.txt", f"Snow is cold.{{{word}}}")
    assert (question.shown_options, question.key) == (["True", "False"], key)


def test_gift_words_and_letters_that_are_to_be_typed():
    assert only_question("q.gift", "Not false?{=true}").key == ["true"]
    assert "{T} for true or false, or {=t}" in refusal("q.gift", "After s?{t}")


def test_gifts_general_feedback_follows_the_last_four_hashes():
    assert only_question("q.gift", "One?{=1#####Count.}").feedback == "Count."


def test_part_credit_for_a_wildcard_is_noted_and_not_taken_literally():
    proposal = upload("q.gift", "::q::Fuel?{=petrol =%50%*oil*}")
    assert not questions(proposal.bank)[0].partly_right
    assert proposal.notes == ["Part credit for an answer with a wildcard is not kept: q."]


def test_an_aiken_answer_may_be_written_like_its_option():
    assert only_question("q.txt", AIKEN.replace(": A", ": B.")).key == "1865"


@pytest.mark.parametrize(("said", "shuffled"), [("", False), ("true", True), ("0", False)])
def test_moodle_shuffles_only_when_told_to(said, shuffled):
    rest = answer("a") + answer("b", 0) + (said and f"<shuffleanswers>{said}</shuffleanswers>")
    assert only_question("q.xml", moodle("multichoice", "Which?", rest)).shuffle == shuffled


def test_a_cloze_keeps_escaped_characters_and_doubled_backslashes():
    question = only_question("q.xml", moodle("cloze", r"Type {1:SA:=2&amp;#960;#Yes~=a\\b}"))
    assert question.key == ["2π", r"a\\b"]


def test_an_essays_template_and_a_gaps_feedback_are_kept():
    template = "<responsetemplate><text>Cause:</text></responsetemplate>"
    assert only_question("q.xml", moodle("essay", "Why?", template)).prompt == "Why?\n\nCause:"
    rest = "".join(f"<selectoption><text>{w}</text></selectoption>" for w in ("cat", "dog"))
    rest += "<incorrectfeedback><text>It purrs.</text></incorrectfeedback>"
    question = only_question("q.xml", moodle("gapselect", "A [[1]].", rest))
    assert question.solution == "**If wrong:**\n\nIt purrs."


def test_hints_for_further_tries_are_joined_into_one():
    rest = '<answer fraction="100"><text>cat</text></answer>'
    rest += "".join(f"<hint><text>{each}</text></hint>" for each in ("It purrs.", "", "It mews."))
    assert only_question("q.xml", moodle("shortanswer", "Which?", rest)).hint == (
        "It purrs.\n\nIt mews."
    )


def test_an_image_from_before_moodle_2_follows_the_text():
    image = f"<image>rod.png</image><image_base64>{b64encode(picture()).decode()}</image_base64>"
    unit = "<units><unit><unit_name>cm</unit_name></unit></units>"
    question = only_question("q.xml", moodle("numerical", "How long?", image + unit + answer(4)))
    assert question.prompt == "How long?\n\n![rod.png](rod.png)"
    assert question.key == "4 cm"


@pytest.mark.parametrize(
    ("faulty", "reason"),
    [
        ("// note\nOpen?{=a ~b", "line 4): its { and } do not pair up"),
        ("One?{T}\nTwo?{F}", "line 3): it seems to be several questions"),
        ("One?{=a ~b}\nTwo?{=c ~d}", "line 3): it seems to be several questions"),
        (r"Is \(\frac{1}{2}\) {=half}?", "line 3): not every { } in it holds answers"),
        ("::title One?{T}", "line 3): the title"),
    ],
)
def test_a_faulty_gift_question_keeps_out_no_other(faulty, reason):
    proposal = upload("q.gift", f"::a::Fine?{{T}}\n\n{faulty}\n\nAlso fine?{{F}}")
    assert [each.prompt for each in questions(proposal.bank)] == ["Fine?", "Also fine?"]
    [line] = proposal.skipped
    assert reason in line


@pytest.mark.parametrize(
    "gift",
    [
        "Snow?{~black ~=white ~green}",
        "Snow?{\n~black\n~=white\n~green\n}",
        "Snow?{~black~=white~green}",
        "Snow?{\n~black\n\n=white\n\n~green\n\n}",
        "Snow?\n\n{~black =white ~green}",
        "::title::\n\nSnow?{~black =white ~green}",
        "Snow?{~black =white ~black ~green}",
        "Snow?{1:MC:black~=white~green}",
    ],
)
def test_gift_as_people_write_it(gift):
    question = only_question("q.txt", gift)
    assert (question.prompt, question.key) == ("Snow?", "white")
    assert question.shown_options == ["black", "white", "green"]


@pytest.mark.parametrize("gaps", [("1:SA:=purr", "1:MC:=bark~moo"), ("=purr", "=bark ~moo")])
def test_several_gaps_in_gift_are_parts(gaps):
    bank = upload("q.txt", "Cats {%s} and dogs {%s}." % gaps).bank  # noqa: UP031
    assert [each.key for each in questions(bank)] == [["purr"], "bark"]
    assert bank.tasks[0].stimulus == r"Cats \_\_\_(1)\_\_\_ and dogs \_\_\_(2)\_\_\_."


@pytest.mark.parametrize(
    ("settings", "partial", "notes"),
    [
        ("0 ALL VERTICAL ALL_OR_NOTHING SHOW none\n", False, 0),
        ("2 RANDOM HORIZONTAL ABSOLUTE_POSITION\n", True, 1),
        ("\n", True, 0),
        ("", True, 0),
    ],
)
def test_moodles_ordering_in_gift(settings, partial, notes):
    proposal = upload("q.txt", f"Sort.{{>{settings}ant\nx = 2\nzebra\n}}")
    [question] = questions(proposal.bank)
    assert (question.key, question.partial_credit) == (["ant", "x = 2", "zebra"], partial)
    assert len(proposal.notes) == notes


def test_a_repeat_is_not_dropped_where_options_are_named_by_letter():
    assert "offered twice" in refusal("q.gift", "Which?{~x ~x ~y ~z =Both C and D}")


@pytest.mark.parametrize("reading", ["<rt>やま</rt>", "<rp>(</rp><rt>やま</rt><rp>)</rp>"])
def test_ruby_text_stands_apart_from_its_word(reading):
    content = moodle("shortanswer", f"<ruby>山{reading}</ruby>へ", answer("a"))
    assert only_question("q.xml", content).prompt == "山(やま)へ"
