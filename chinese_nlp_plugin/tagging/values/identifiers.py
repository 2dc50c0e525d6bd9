"""Telephone numbers, e-mail addresses, and the numbers of identity cards and of organisations."""

from __future__ import annotations

import re
from collections.abc import Iterator

from chinese_nlp_plugin.tagging.values.value import Value
from chinese_nlp_plugin.text.reading import Reading

_PHONE = re.compile(
    r"(?=[+(（0148])(?<![\dA-Za-z_.+=/-])(?:"
    r"\+\d{1,3}[ -]?(?:[(（]\d{1,4}[)）] ?)?\d{1,11}(?:[ -]\d{2,8}){0,4}"
    r"|1[3-9]\d[ -]?\d{4}[ -]?\d{4}"
    r"|(?:0\d{2,3}[ －—-]?|[(（]0\d{2,3}[)）] ?)\d{3,4}[ -]?\d{4}"
    r"|[48]00(?:[ -]?\d){7}"
    r")(?![\dA-Za-z@元]|\.\d)"
)
_EMAIL = re.compile(
    r"(?<![\w.+-])([\w.+-]{1,64})@((?:[a-z\d-]{1,63}\.){1,8}[a-z]{2,24})\b", re.A | re.I
)
_EIGHTEEN = re.compile(r"(?<![\dA-Za-z])[1-9NY][\dA-Z]{16}[\dA-Zx](?![\dA-Za-z])")
_IDENTITY_CARD = re.compile(r"\d{6}(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:[0-2]\d|3[01])\d{3}[\dX]")
_REGISTRY = re.compile("[159NY][1239]")  # A credit code starts with its registry and its kind.


def phones(reading: Reading) -> Iterator[Value]:
    """Find the mainland's telephone numbers, and others that start with +. The value is E.164."""
    for match in _PHONE.finditer(reading.text):
        import phonenumbers  # It is slow to import, and most texts have no such number.

        try:
            number = phonenumbers.parse(match[0], "CN")
        except phonenumbers.NumberParseException:
            continue
        if phonenumbers.is_valid_number(number):
            value = phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164)
            yield Value(*match.span(), value)


def emails(reading: Reading) -> Iterator[Value]:
    """Find each e-mail address. Its value has the domain in lower case."""
    for match in _EMAIL.finditer(reading.text) if "@" in reading.text else ():
        yield Value(*match.span(), f"{match[1]}@{match[2].lower()}")


def ids(reading: Reading) -> Iterator[Value]:
    """Find the identity cards' numbers and the social credit codes whose check digit is right."""
    for match in _EIGHTEEN.finditer(reading.text):
        from stdnum.cn import ric, uscc

        number = match[0].upper()
        # ric.is_valid would refuse a person who was born before their county got its code.
        is_card = _IDENTITY_CARD.fullmatch(number) and ric.calc_check_digit(number) == number[-1]
        if is_card or (_REGISTRY.match(number) and uscc.is_valid(number)):
            yield Value(*match.span(), number)
