"""An order at the shipyard: a hull, with some emplacements left out and others put in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal, NamedTuple

from rules_py import Input, Refusal
from rules_py.core.errors import RulesError
from rules_py.core.words import listed, slug
from rules_py.saga.ships.fittings import Fitting, Kind
from rules_py.saga.ships.outfitting import (
    POINTS,
    Option,
    displaced_by,
    emplacements,
    to_add,
    with_fitting,
)
from rules_py.saga.ships.ship import Ship
from rules_py.saga.ships.sizes import Size

USUAL_EXTRA = "Passenger seating"
"""It fits any hull and takes the place of nothing."""


def _kind(inputs: Mapping[str, Any]) -> Kind:
    item = emplacements().get(inputs["emplacement"])
    return item.kind if item else Kind.OTHER


EmplacementName = Annotated[str, Input("Emplacement", options=lambda _: emplacements())]
AsBackup = Annotated[
    bool, Input("As the backup", when=lambda inputs: _kind(inputs) is Kind.HYPERDRIVE)
]
WeaponOption = Literal[
    Option.TURRET, Option.DOUBLE, Option.QUAD, Option.AUTOBLASTER,
    Option.ENHANCED, Option.ADVANCED, Option.LINKED, Option.FOUR_LINKED,
]  # fmt: skip
WeaponOptions = Annotated[
    tuple[WeaponOption, ...], Input("Options", when=lambda inputs: _kind(inputs).is_weapon)
]


@dataclass(frozen=True)
class Extra:
    """A line of the order."""

    emplacement: EmplacementName = USUAL_EXTRA
    number: Annotated[
        int, Input("How many", least=1, most=50, when=lambda inputs: not _kind(inputs).is_single)
    ] = 1
    backup: AsBackup = False
    options: WeaponOptions = ()

    def fitting(self, size: Size) -> Fitting:
        """One of them, on a ship of some size."""
        if not (item := emplacements().get(self.emplacement)):
            raise Refusal("Choose an emplacement.")
        return to_add(item, size, [*self.options, *[Option.BACKUP] * self.backup])


class Fitted(NamedTuple):
    """A ship as ordered."""

    ship: Ship
    added: Sequence[Fitting]
    left_out: Sequence[Fitting]
    displaced: Sequence[Fitting]

    @property
    def added_price(self) -> int:
        """The list price of what went in."""
        return sum(fitting.price for fitting in self.added)

    @property
    def removed_price(self) -> int:
        """The list price of what came out."""
        return sum(fitting.price for fitting in (*self.left_out, *self.displaced))


def fit_out(ship: Ship, extras: Sequence[Extra], without: Sequence[str]) -> Fitted:
    """Everything comes out before anything goes in, so the order of the lines never matters."""
    unwanted = {slug(name) for name in without}
    aboard = {slug(fitting.name): fitting.name for fitting in ship.fittings}
    if strangers := [name for name in without if slug(name) not in aboard]:
        has = f" It has {listed(aboard.values())}." if aboard else ""
        raise Refusal(f"This hull has no “{strangers[0]}”.{has}", field="without")
    left_out = [fitting for fitting in ship.fittings if slug(fitting.name) in unwanted]
    for fitting in left_out:
        ship = ship.without(fitting)
    try:
        added = [extra.fitting(ship.size) for extra in extras for _ in range(extra.number)]
        _check_singles(added)
        displaced = [old for new in added if (old := displaced_by(new, ship))]
        for fitting in displaced:
            ship = ship.without(fitting)
        for fitting in added:
            ship = with_fitting(ship, fitting)
    except RulesError as error:
        raise Refusal(str(error), field="add", rule=getattr(error, "rule", "")) from None
    return Fitted(ship, added, left_out, displaced)


def _check_singles(added: Sequence[Fitting]) -> None:
    seen: dict[Kind, str] = {}
    for fitting in added:
        if fitting.kind.is_single and fitting.kind in seen:
            both = f"{seen[fitting.kind]} and {fitting.name}"
            raise Refusal(f"A ship has room for only one of {both}.", rule=POINTS)
        seen[fitting.kind] = fitting.name
