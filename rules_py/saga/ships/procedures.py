"""Work on a ship, by hand or at a shop: its time, its price and its check."""

from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from math import ceil
from typing import NamedTuple

from rules_py import Choice, Dice, Refusal, Rule, Step, show
from rules_py.core.campaign import per_campaign
from rules_py.core.numbers import Number
from rules_py.core.odds import mean
from rules_py.saga.ships.mechanics import (
    PART_PRICE,
    Mechanic,
    hours_spent,
    parts_used,
    parts_wasted,
)
from rules_py.saga.ships.prices import HULL_REPAIR_PRICE, SYSTEM_REPAIR_PRICE

F = Fraction


class Work(Choice):
    """A procedure."""

    HULL = "hull", "Patch the hull"
    SYSTEM = "system", "Mend a system"
    DISABLED = "disabled", "Restart a disabled ship"
    MAINTENANCE = "maintenance", "Routine maintenance"
    INSTALL = "install", "Install an emplacement"
    REMOVE = "remove", "Remove an emplacement"
    TUNE = "tune", "Tech Specialist upgrade"


@dataclass(frozen=True)
class Effort:
    """A procedure's hours for each unit of work, and its check."""

    hand_hours: Fraction
    shop_hours: Fraction | None
    dc: int | None
    trained: bool = True


_REPAIRS = "saga/workshop#repairs"
_REFITS = "saga/workshop#emplacements"
_TUNING = "saga/workshop#tech-specialist"
EFFORT = Rule(
    "saga.ships.effort",
    {
        Work.HULL: Effort(F(1, 4), F(1, 8), 10),
        Work.SYSTEM: Effort(F(4), F(2), 10),
        Work.DISABLED: Effort(F(10), F(5), 10),
        Work.MAINTENANCE: Effort(F(2), F(1), None, trained=False),
        Work.INSTALL: Effort(F(10), F(5), 20),
        Work.REMOVE: Effort(F(1), F(1, 2), 10, trained=False),
        Work.TUNE: Effort(F(1, 100), None, 20),
    },
    "Time and checks, for each unit of work",
    "saga/workshop#by-hand-or-at-a-shop",
    by="Procedure",
    headings={"hand_hours": "Hours by hand", "dc": "DC", "trained": "Trained only"},
)
_SCALED = "credits × cost modifier"
_A_POINT = "credits a point × cost modifier"
RESTART_PRICE = Rule(
    "saga.ships.restart_price", F(1000), "Restarting a disabled ship", _REPAIRS, unit=_SCALED
)
MAINTENANCE_PRICE = Rule(
    "saga.ships.maintenance_price",
    F(50),
    "Routine maintenance",
    "saga/running-costs#maintenance",
    unit=_SCALED,
)
INSTALL_PRICE = Rule("saga.ships.install_price", F(200), "Installation", _REFITS, unit=_A_POINT)
REMOVAL_PRICE = Rule("saga.ships.removal_price", F(20), "Removal", _REFITS, unit=_A_POINT)
RUSH_FACTOR = Rule(
    "saga.ships.rush_factor", F(2), "A shop's price for half the time", "saga/workshop#in-a-hurry"
)
TUNE_PARTS = Rule(
    "saga.ships.tune_parts", F(10), "Parts for an upgrade", _TUNING, unit="% of the base price"
)
TUNE_DEXTERITY = Rule("saga.ships.tune_dexterity", 2, "Dexterity from an upgrade", _TUNING)
TUNE_SHIELDS = Rule("saga.ships.tune_shields", 5, "Shield rating from an upgrade", _TUNING)

_PRICES = {
    Work.HULL: HULL_REPAIR_PRICE,
    Work.SYSTEM: SYSTEM_REPAIR_PRICE,
    Work.DISABLED: RESTART_PRICE,
    Work.MAINTENANCE: MAINTENANCE_PRICE,
    Work.INSTALL: INSTALL_PRICE,
    Work.REMOVE: REMOVAL_PRICE,
}


class Bill(NamedTuple):
    """What some work takes."""

    hours: Fraction = F(0)
    credits: Number = 0
    parts: Number = 0

    @property
    def cost(self) -> Fraction:
        """In credits, with the parts bought."""
        return self.credits + self.parts * PART_PRICE.value


class Procedure(NamedTuple):
    """One piece of work on one ship."""

    work: Work
    label: str
    units: int
    """Hit points, the cost modifier, points times the cost modifier, or the base price."""
    points: int = 0
    """The emplacement points that an installation adds to its DC."""
    free_at_shop: bool = False
    least_parts: int = 0

    @property
    def dc(self) -> int | None:
        """Its DC at the usual speed, if it has a check."""
        dc = EFFORT.value[self.work].dc
        return None if dc is None else dc + self.points

    @property
    def parts(self) -> Fraction:
        """The parts that it takes by hand, before any are saved."""
        if self.work is Work.TUNE:
            return max(F(self.least_parts), self.units * TUNE_PARTS.value / 100)
        moving = self.work in (Work.INSTALL, Work.REMOVE)
        return F(0) if moving else self.units * _PRICES[self.work].value

    def allows(self, mechanic: Mechanic) -> bool:
        """Whether someone may try it by hand."""
        return mechanic.trained or not EFFORT.value[self.work].trained

    def hours(self, mechanic: Mechanic) -> Fraction:
        """One try by hand. Haste needs a check to make harder."""
        halvings = 0 if self.dc is None else mechanic.haste
        return F(self.units * EFFORT.value[self.work].hand_hours, mechanic.workers << halvings)

    def at_shop(self, haste: int = 0) -> Bill | None:
        """The shop's time and price, if shops do it."""
        if (hours := EFFORT.value[self.work].shop_hours) is None or self.work not in _PRICES:
            return None
        usual = self.units * _PRICES[self.work].value
        price = usual * RUSH_FACTOR.value**haste if haste else usual
        return Bill(
            F(self.units * hours, 1 << haste), ceil(max(F(0), price - usual * self.free_at_shop))
        )

    def chance(self, mechanic: Mechanic) -> Fraction:
        """The chance that the first try by hand works."""
        return F(1) if self.dc is None else mechanic.prospects(self.dc).first_try

    @per_campaign
    def expected(self, mechanic: Mechanic) -> Bill:
        """The average by hand, trying until it works."""
        if self.dc is None:
            return Bill(self.hours(mechanic), parts=ceil(self.parts))
        odds, parts = mechanic.prospects(self.dc), self.parts
        used = mean(odds.margins, partial(parts_used, parts))
        hours = hours_spent(self.hours(mechanic), odds.failures)
        return Bill(hours, parts=used + odds.failures * parts_wasted(parts))

    def rolled(
        self, mechanic: Mechanic, dice: Dice, check: int | None = None
    ) -> tuple[Bill, list[Step]]:
        """Done by hand, with every try rolled."""
        if not self.allows(mechanic):
            message = f"{self.work.label} by hand takes training in Mechanics."
            raise Refusal(message, field="trained", rule=EFFORT)
        if self.dc is None:
            return self.expected(mechanic), [Step(f"{self.label}: no check is needed", EFFORT)]
        tries = mechanic.tries(self.dc, dice, self.label, check)
        parts = parts_used(self.parts, tries.margin) + tries.failures * parts_wasted(self.parts)
        return Bill(hours_spent(self.hours(mechanic), tries.failures), parts=parts), tries.log

    def working(self, mechanic: Mechanic) -> list[Step]:
        """From units of work to hours, parts and credits."""
        effort, units = EFFORT.value[self.work], show(self.units)
        hurry = f" ÷ {1 << mechanic.haste} for haste" if mechanic.haste else ""
        parts = f", {show(self.parts)} parts" if self.parts else ""
        check = "" if self.dc is None else f", DC {mechanic.dc(self.dc)}"
        steps = [
            Step(
                f"{self.label}, by hand: {units} × {show(effort.hand_hours, 3)} ÷ "
                f"{mechanic.workers} working{hurry if check else ''} = "
                f"{show(self.hours(mechanic))} hours{parts}{check}",
                EFFORT,
            )
        ]
        if shop := self.at_shop(mechanic.haste):
            price = _PRICES[self.work]
            rush = f" × {show(RUSH_FACTOR.value**mechanic.haste)} for haste" if hurry else ""
            free = ", less the warranty" if self.free_at_shop else ""
            text = (
                f"At a shop: {units} × {show(effort.shop_hours or 0, 3)}{hurry} = "
                f"{show(shop.hours)} hours; {units} × {show(price.value)}{rush}{free} = "
                f"{show(shop.credits)} credits"
            )
            steps.append(Step(text, price))
        return steps
