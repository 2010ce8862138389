from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Literal

import pytest

from rules_py import Input, Records, calculator
from rules_py.core.answer import answer
from rules_py.core.catalogue import find_calculator
from rules_py.core.errors import RulesError
from rules_py.general.books import BOOKS, Books
from rules_py.html.form import form_inside


@dataclass(frozen=True)
class Crate:
    tons: Annotated[int, Input(least=1)] = 1
    kind: Literal["ore", "blue-milk"] = "ore"


TWO_CRATES = (Crate(5), Crate(7, "blue-milk"))


@calculator("Manifest")
def manifest(
    port: Annotated[str, Input(options=lambda _: ["Ryloth", "Twi’lek Rest"], search=True)] = "",
    note: str = "",
    taxed: bool = False,
    tax: Annotated[Fraction, Input(most=1, when=lambda inputs: inputs["taxed"])] = Fraction(0),
    purse: Annotated[int, Input(topic="general.books.purse")] = 0,
    crates: tuple[Crate, ...] = TWO_CRATES,
):
    cargo = " ".join(f"{crate.tons}:{crate.kind}" for crate in crates)
    return {"port": port, "note": note, "tax": tax, "purse": purse, "cargo": cargo}


def values(given, records=None):
    return answer(manifest, given, 1, records).result.values


@pytest.mark.parametrize(
    ("given", "cargo"),
    [
        ({}, "5:ore 7:blue-milk"),
        ({"crates": "1,2", "crates.2.tons": "9"}, "5:ore 9:blue-milk"),
        ({"crates": "2,3", "crates.1.tons": "junk"}, "7:blue-milk 1:ore"),
        ({"crates.1.kind": "Blue Milk"}, "1:blue-milk"),
        ({"crates": ""}, ""),
    ],
)
def test_rows_and_their_links(given, cargo):
    assert values(given)["cargo"] == cargo
    assert values(answer(manifest, given).link)["cargo"] == cargo


def test_every_fault_is_reported_with_its_field():
    given = {"port": "ryl", "taxed": "yes", "tax": "2", "crates.1.tons": "0", "purs": "1"}
    faults = {refusal.field: str(refusal) for refusal in answer(manifest, given).refusals}
    assert faults.keys() == {"port", "tax", "crates.1.tons", "purs"}
    assert "Did you mean Ryloth?" in faults["port"]
    assert "Tons takes a whole number from 1" in faults["crates.1.tons"]
    assert "Did you mean purse?" in faults["purs"]


def test_an_input_that_does_not_apply_is_ignored():
    assert values({"tax": "junk"})["tax"] == 0


def test_names_match_whatever_their_case_and_punctuation():
    assert values({"port": "twilek rest"})["port"] == "Twi’lek Rest"


def test_a_link_gives_the_same_result_whatever_the_readers_records():
    mine, theirs = (Records().with_(BOOKS, Books(opening_purse=purse)) for purse in (0, 99))
    assert values({}, theirs)["purse"] == 99
    assert values(answer(manifest, {}, 1, mine).link, theirs)["purse"] == 0


def test_typed_text_stays_text():
    attack = '"><img src=x onerror=alert(1)>'
    for given in ({"note": attack}, {"port": attack}, {attack: "1"}, {"crates.1.kind": attack}):
        html = form_inside(answer(manifest, given), "form", "")
        assert "<img" not in html
        assert "&lt;img" in html


def test_an_input_needs_a_type_and_a_default():
    with pytest.raises(TypeError, match="level needs a type and a default"):
        _ = calculator("Bad")(lambda level: {}).fields


def test_a_dataclass_lends_its_fields_as_inputs():
    @calculator("Toll")
    def toll(crate: Crate, rate: int = 3):
        return {"toll": crate.tons * rate, "kind": crate.kind}

    assert [field.name for field in toll.fields] == ["tons", "kind", "rate"]
    worked = answer(toll, {"tons": "4"})
    assert (worked.result.values, worked.link) == ({"toll": 12, "kind": "ore"}, {"tons": "4"})


def test_two_inputs_cannot_share_a_name():
    def toll(crate: Crate, tons: int = 3): ...

    with pytest.raises(TypeError, match="tons is taken"):
        _ = calculator("Toll")(toll).fields


@pytest.mark.parametrize("name", ["hyperspce", "", "../os", "saga.ships", "__init__"])
def test_an_unknown_calculator_is_refused(name):
    with pytest.raises(RulesError, match="no calculator called"):
        find_calculator(name)
