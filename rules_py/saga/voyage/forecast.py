"""What a voyage should earn. Thousands are weighed in one answer, so this works in floats.

Flying one uses the exact rules, and the tests hold the two together.
"""

from dataclasses import replace
from functools import cache
from math import floor, log10
from typing import NamedTuple

from rules_py.general.worlds import World
from rules_py.saga.calendar import DAY_HOURS
from rules_py.saga.hyperspace.astrogation import DATA_PRICE, Plot
from rules_py.saga.shipping import demand, pay
from rules_py.saga.ships.ports import Port, docking_fee
from rules_py.saga.ships.prices import FUEL_PRICE, UPKEEP
from rules_py.saga.ships.sizes import COST_MODIFIER
from rules_py.saga.voyage.custom import freight_odds, mean_freight, passenger_odds
from rules_py.saga.voyage.hazards import AGES, NOT_ON_SALE, Fate, fates
from rules_py.saga.voyage.speculation import Purchase, Speculation
from rules_py.saga.voyage.spread import Spread, added, average, coarse
from rules_py.saga.voyage.venture import Venture

_NO_CUSTOM = -1000
_NO_JUMP = [Fate(1, [(0.0, 1.0)], 1.0, 0.0)]


class Trip(NamedTuple):
    """A destination and the way there."""

    world: World
    people: int
    direct_hours: float
    """The base hours of the most direct course, which set the fares."""
    base_hours: float
    data: int
    """The age of the data on sale for it, as a place in `AGES`."""
    same_system: bool = False


class Terms(NamedTuple):
    """What a trip pays and costs after a detour of some length."""

    days: int
    fare: float
    rate: float
    keep: float
    """One passenger's upkeep."""
    fuel: float
    upkeep: float


class Prospect(NamedTuple):
    """A trip's averages. Every line but `profit` is for a jump that goes as planned."""

    profit: float
    trip: Trip
    terms: Terms
    bonus: int
    """What is added to the die when looking for passengers or freight."""
    passengers: float
    tons: float
    purchase: Purchase | None
    cargo: float
    fees: tuple[float, float]
    """For astrogation data, and for docking."""
    plot: Plot
    fates: list[Fate]


class Forecast:
    """Reads the rules once, for any number of trips from one port."""

    def __init__(self, venture: Venture) -> None:
        self.venture = venture
        self.speculation = Speculation(venture)
        freighter, business = venture.freighter, venture.business
        self._rates = {
            near: tuple(map(float, freighter.rates(venture.plot.cautious, near)))
            for near in (False, True)
        }
        luxury = pay.LUXURY_FACTOR.value if business.luxury else 1
        self._fares = float(pay.LEAST_FARE.value * luxury), float(pay.FARE_PER_HOUR.value * luxury)
        self._freight = float(pay.LEAST_RATE.value), float(pay.RATE_PER_HOUR.value)
        self._allowed, self._least_pay = (
            float(pay.TIME_ALLOWED.value),
            float(pay.LEAST_PAY.value / 100),
        )
        self._keep = float(pay.daily_upkeep(business.luxury))
        self._crew = float(UPKEEP.value * freighter.crew)
        self._fuel, self._day = float(FUEL_PRICE.value), DAY_HOURS.value
        self._least_people, self._shortest = (
            demand.LEAST_POPULATION.value,
            demand.SHORTEST_HOURS.value,
        )
        self._weight = demand.TIME_WEIGHT.value
        self._bonus = (
            venture.trader.gather_information
            + venture.trader.helpers * demand.AID_BONUS.value
            - demand.OFFSET.value
        )
        self._hold = floor(freighter.hold)
        self._docking = cache(
            lambda port: float(
                docking_fee(Port((port or "x").lower()), freighter.size) * business.port_days
            )
        )
        self._aboard = cache(lambda bonus: average(self._passenger_odds(bonus)))
        self._loaded = cache(lambda bonus, hold: mean_freight(self._for_freight(bonus), hold))
        self._jump = cache(self._jump_with)

    def of(self, trip: Trip) -> Prospect:
        """A trip's prospects, with the cargo that makes the most of the hold."""
        terms, bonus = self._terms(trip, 1), self._bonus_for(trip)
        plot, data, ends = (
            self._jump(trip.data) if not trip.same_system else (self.venture.plot, 0.0, _NO_JUMP)
        )
        purchase, gain, tons = None, 0.0, self._loaded(bonus, self._hold)
        if self.speculation.trades_at(trip.world):
            gains, most = self.speculation.gains(trip.world, terms.days), tons * terms.rate
            for more, option in zip(gains, self.speculation.purchases, strict=True):
                if more > 0 and more + most > gain + tons * terms.rate:
                    left = self._loaded(bonus, option.hold_left)
                    if more + left * terms.rate > gain + tons * terms.rate:
                        purchase, gain, tons = option, more, left
        cargo = gain + self.speculation.held_gain(trip.world, terms.days)
        passengers, docking = self._aboard(bonus), self._docking(trip.world.spaceport)
        profit = -data
        for detour, _, chance, repairs in ends:
            if detour is None:
                takings = -(passengers * terms.keep + terms.fuel + terms.upkeep) / 2
            else:
                _, fare, rate, keep, fuel, upkeep = (
                    terms if detour == 1 else self._terms(trip, detour)
                )
                takings = passengers * (fare - keep) + tons * rate + cargo - fuel - upkeep - docking
            profit += chance * takings - repairs
        return Prospect(
            profit,
            trip,
            terms,
            bonus,
            passengers,
            tons,
            purchase,
            cargo,
            (data, docking),
            plot,
            ends,
        )

    def spread(self, prospect: Prospect) -> Spread:
        """The odds of each profit."""
        trip, purchase, (data, docking) = prospect.trip, prospect.purchase, prospect.fees
        cargo = coarse(self.speculation.spread(trip.world, prospect.terms.days, purchase))
        aboard = self._passenger_odds(prospect.bonus)
        hold = purchase.hold_left if purchase else self._hold
        loads = freight_odds(self._for_freight(prospect.bonus), hold)
        outcomes: Spread = []
        for detour, bills, _, _ in prospect.fates:
            _, fare, rate, keep, fuel, upkeep = self._terms(trip, detour or 1)
            if detour is None:  # it drops out anywhere along the way, with nothing sold
                spent = [(-(n * keep + fuel + upkeep), p) for n, p in aboard]
                takings = [(cost * at / 10, p / 5) for cost, p in spent for at in range(1, 10, 2)]
            else:
                fares = [(n * (fare - keep) - fuel - upkeep - docking, p) for n, p in aboard]
                takings = added([fares, [(tons * rate, p) for tons, p in loads], cargo])
            rough = coarse(takings)
            for bill, share in bills:
                odds = takings if share > 0.2 else rough if share else []
                outcomes += [(amount - bill - data, chance * share) for amount, chance in odds]
        return outcomes

    def _terms(self, trip: Trip, detour: float) -> Terms:
        pace, thirst = self._rates[trip.same_system]
        direct, flown = trip.direct_hours, trip.base_hours * detour
        hours = flown * pace
        allowed = direct if trip.same_system else direct * self._allowed
        factor = max(self._least_pay, 2 - hours / allowed)
        days = max(1, int(hours / self._day + 0.5 + 1e-9))
        return Terms(
            days,
            max(self._fares[0], self._fares[1] * direct) * factor,
            max(self._freight[0], self._freight[1] * direct) * factor,
            days * self._keep,
            flown * thirst * self._fuel,
            (days + self.venture.business.port_days) * self._crew,
        )

    def _bonus_for(self, trip: Trip) -> int:
        if min(self.venture.people, trip.people) < self._least_people:
            return _NO_CUSTOM
        hours = self._shortest if trip.same_system else max(self._shortest, trip.direct_hours)
        people = log10(self.venture.people * trip.people)
        return self._bonus + floor(people - self._weight * log10(hours) + 1e-9)

    def _passenger_odds(self, bonus: int) -> Spread:
        venture = self.venture
        return passenger_odds(
            bonus if venture.business.passengers else _NO_CUSTOM, venture.freighter.berths
        )

    def _for_freight(self, bonus: int) -> int:
        return bonus if self.venture.business.freight else _NO_CUSTOM

    def _jump_with(self, on_sale: int) -> tuple[Plot, float, list[Fate]]:
        """Fresh data is bought where it lowers the risk."""
        freighter, plot, price = self.venture.freighter, self.venture.plot, 0.0
        if on_sale != NOT_ON_SALE and (
            plot.holonet or self.venture.origin.spaceport not in ("", "X")
        ):
            fresh = replace(plot, data_age=AGES[on_sale])
            if fresh.overall_risk < plot.overall_risk:
                plot, price = fresh, float(DATA_PRICE.value)
        modifier = COST_MODIFIER.value[freighter.size]
        return plot, price, fates(plot, freighter.aboard, modifier, freighter.drive_price)
