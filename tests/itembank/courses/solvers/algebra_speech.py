"""Algebra as it is read aloud, worked out for given values of its letters."""

import operator
import re
from fractions import Fraction

RELATIONS = {
    "equals": ("=", operator.eq),
    "is less than": ("<", operator.lt),
    "is greater than": (">", operator.gt),
    "is at most": ("<=", operator.le),
    "is at least": (">=", operator.ge),
}
_WORDS = r"open bracket|close bracket|to the power|divided by|plus|minus|times|over|squared|cubed"
_TOKEN = rf"\b(?:{_WORDS}|[abnxy]|\d+(?:\.\d+)?)\b"


def between(text, start, end=r" \."):
    return re.search(f"{start}(.*?){end}", text)[1]


def value(speech, **letters):
    if unread := re.sub(_TOKEN, "", speech).strip(" ,"):
        raise ValueError(f"cannot read {unread!r} in {speech!r}")
    tokens = [*re.findall(_TOKEN, speech), "end"]

    def take(*wanted):
        return tokens.pop(0) if tokens[0] in wanted else None

    def total():
        result = product()
        while sign := take("plus", "minus"):
            result += product() if sign == "plus" else -product()
        return result

    def product():
        result = power()
        while tokens[0] not in ("plus", "minus", "close bracket", "end"):
            divides = take("times", "over", "divided by") in ("over", "divided by")
            result = result / power() if divides else result * power()
        return result

    def power():
        if take("minus"):
            return -power()
        if take("open bracket"):
            base = total()
            take("close bracket")
        else:
            token = tokens.pop(0)
            base = Fraction(letters.get(token, token))
        if word := take("squared", "cubed"):
            return base ** (2 if word == "squared" else 3)
        return base ** power() if take("to the power") else base

    return total()


def holds(speech, **letters):
    left, relation, right = re.split(f"({'|'.join(RELATIONS)})", speech)
    return RELATIONS[relation][1](value(left, **letters), value(right, **letters))


def letters_of(speech):
    return sorted(set(re.findall(r"\b[abnxy]\b", speech)))


def only(candidates):
    """Fails unless there is exactly one, so a question with two answers is caught."""
    (found,) = candidates
    return found


def search(fits, among=range(-30, 101)):
    return only(each for each in among if fits(each))


def terms(function, letters):
    """Of a linear function, found by trying values: each letter's coefficient, and the constant."""
    zeros = dict.fromkeys(letters, 0)
    constant = function(**zeros)
    return {each: function(**zeros | {each: 1}) - constant for each in letters} | {"": constant}


def written(coefficients):
    typed = " + ".join(f"{number}{letter}" for letter, number in coefficients.items() if number)
    return typed.replace("+ -", "- ")


def spoken_terms(speech):
    return terms(lambda **letters: value(speech, **letters), letters_of(speech))
