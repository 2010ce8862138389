"""Plotting a jump: the DC, and the exact odds of getting it wrong."""

from dataclasses import dataclass
from fractions import Fraction

from rules_py import Choice, Rule, Step, percent, signed
from rules_py.core.odds import D20, check_chance
from rules_py.saga.haste import HASTE_DC


class Navigator(Choice):
    """The best help aboard."""

    NAVICOMPUTER = "navicomputer"
    DAMAGED_NAVICOMPUTER = "damaged-navicomputer"
    ASTROMECH = "astromech", "Astromech droid"
    NONE = "none", "Nothing"

    @property
    def needs_training(self) -> bool:
        """Whether only someone trained in Use Computer may try."""
        return self in (Navigator.ASTROMECH, Navigator.NONE)


class DataAge(Choice):
    """How old the charts are."""

    DAY = "day", "A day"
    WEEK = "week", "A week"
    MONTH = "month", "A month"
    YEAR = "year", "A year"
    OLDER = "older", "Over a year"


_PAGE = "saga/hyperspace#astrogation"
_FAILING = "saga/hyperspace#failing-the-check"
BASE_DC = Rule(
    "saga.hyperspace.base_dc",
    {
        Navigator.NAVICOMPUTER: 5,
        Navigator.ASTROMECH: 10,
        Navigator.DAMAGED_NAVICOMPUTER: 15,
        Navigator.NONE: 20,
    },
    "Astrogation DC by what is aboard",
    _PAGE,
    by="Plotting with",
    unit="DC",
)
AGE_DC = Rule(
    "saga.hyperspace.age_dc",
    {DataAge.DAY: 0, DataAge.WEEK: 5, DataAge.MONTH: 10, DataAge.YEAR: 15, DataAge.OLDER: 20},
    "DC for the age of the data",
    _PAGE,
    by="At most this old",
    unit="added to the DC",
)
HOLONET_DC = Rule("saga.hyperspace.holonet_dc", 5, "DC taken off by the HoloNet", _PAGE)
CAUTION_DC = Rule("saga.hyperspace.caution_dc", 5, "DC taken off by a cautious route", _PAGE)
CHECK_SECONDS = Rule("saga.hyperspace.check_seconds", 120, "Time to plot", _PAGE, unit="seconds")
DATA_PRICE = Rule(
    "saga.hyperspace.data_price",
    Fraction(150),
    "Price of fresh data",
    "saga/hyperspace#buying-data",
    unit="credits",
)
DATA_ON_SALE = Rule(
    "saga.hyperspace.data_on_sale",
    {
        "Major hyperlanes": DataAge.DAY,
        "Core to Mid Rim": DataAge.WEEK,
        "Outer Rim": DataAge.MONTH,
    },
    "How old bought data is",
    "saga/hyperspace#buying-data",
    by="Where the route runs",
    unit="age",
)


@dataclass(frozen=True)
class Plot:
    """One astrogator's try at a course."""

    bonus: int
    navigator: Navigator = Navigator.NAVICOMPUTER
    data_age: DataAge = DataAge.DAY
    holonet: bool = False
    cautious: bool = False
    haste: int = 0

    @property
    def dc(self) -> int:
        """The DC of both checks."""
        return sum(amount for amount, _ in self._dc_parts())

    @property
    def seconds(self) -> Fraction:
        """The time that the check takes."""
        return Fraction(CHECK_SECONDS.value, 2**self.haste)

    @property
    def second_check(self) -> bool:
        """A damaged navicomputer gives no chance to notice a mistake."""
        return self.navigator is not Navigator.DAMAGED_NAVICOMPUTER

    @property
    def failing_faces(self) -> list[int]:
        """The faces that miss the DC. In a mishap, each is as likely to be the deciding one."""
        dc = self.dc
        return [face for face in D20 if face + self.bonus < dc]

    @property
    def fail_chance(self) -> Fraction:
        """The chance of failing one check."""
        return 1 - check_chance(self.bonus, self.dc)

    @property
    def mishap_chance(self) -> Fraction:
        """The chance that one attempt ends in a mishap."""
        return self.fail_chance**2 if self.second_check else self.fail_chance

    @property
    def overall_risk(self) -> Fraction:
        """The chance of a mishap when the astrogator starts over each time a mistake is caught."""
        return self.mishap_chance / (self.mishap_chance + 1 - self.fail_chance)

    def working(self) -> list[Step]:
        """From the DC's parts to the odds."""
        (base, why), *rest = self._dc_parts()
        parts = "".join(f" {signed(amount)} ({reason})" for amount, reason in rest)
        fails = percent(self.fail_chance)
        steps = [
            Step(f"DC {base} ({why}){parts} = DC {self.dc}", BASE_DC),
            Step(
                f"d20{signed(self.bonus)} fails on {len(self.failing_faces)} faces: {fails}", _PAGE
            ),
        ]
        if not self.second_check:
            return [*steps, Step("A damaged navicomputer allows no second check", _FAILING)]
        return [
            *steps,
            Step(f"Both checks fail: {fails} × {fails} = {percent(self.mishap_chance)}", _FAILING),
            Step(
                "Starting over after each caught mistake, the risk in all is "
                f"{percent(self.overall_risk)}",
                _FAILING,
            ),
        ]

    def _dc_parts(self) -> list[tuple[int, str]]:
        parts = [
            (BASE_DC.value[self.navigator], self.navigator.label.lower()),
            (AGE_DC.value[self.data_age], f"data {self.data_age.label.lower()} old"),
        ]
        if self.holonet:
            parts.append((-HOLONET_DC.value, "HoloNet"))
        if self.cautious:
            parts.append((-CAUTION_DC.value, "caution"))
        if self.haste:
            parts.append((HASTE_DC.value * self.haste, "haste"))
        return parts
