"""Each field of the model and the rulebook says who may know it."""

import pytest
from msgspec import Struct
from msgspec.structs import fields

from rules.base.structs import Value
from rules.book import Rulebook
from rules.model.campaign import Campaign
from rules.model.secrecy_marks import Mark, Public, Screened, Secret, marks_of, structs_within, without_secrets

STRUCTS = sorted(structs_within(Campaign | Rulebook), key=lambda struct: struct.__name__)


class Letter(Value, frozen=True):
    sender: Public[str]
    cipher: Secret[str] = ""
    seal: Screened[str] = ""
    unmarked: str = ""


class Pouch(Value, frozen=True):
    letters: Public[dict[str, tuple[Letter | None, ...]]]


@pytest.mark.parametrize("struct", STRUCTS, ids=lambda struct: struct.__name__)
def test_every_field_is_marked_public_or_secret(struct: type[Struct]):
    unmarked = [name for name, mark in marks_of(struct).items() if mark is None]

    assert not unmarked, "Wrap each one's type in Public[...] or Secret[...], from rules.model.marks."


def test_every_field_that_can_be_hidden_has_a_default_to_show_in_its_place():
    required = [(struct, field.name) for struct in STRUCTS for field in fields(struct) if field.required]

    assert [(struct, name) for struct, name in required if marks_of(struct)[name] is not Mark.PUBLIC] == []


def test_whatever_is_not_marked_public_is_hidden_at_any_depth():
    pouch = Pouch({"north": (None, Letter("Jamandi", "attack at dawn", "a stag", "forgotten"))})

    assert marks_of(Letter)["unmarked"] is None
    assert without_secrets(pouch) == Pouch({"north": (None, Letter("Jamandi"))})


def test_a_screened_field_shows_only_what_is_picked_for_it():
    assert without_secrets(Letter("Jamandi", "dawn", "a stag"), seal="a beast") == Letter("Jamandi", seal="a beast")


def test_a_value_with_nothing_to_hide_is_not_copied():
    pouch = Pouch({"north": (Letter("Jamandi"),)})

    assert without_secrets(pouch) is pouch
