"""Flying a planned voyage: every roll is made, and the ship, the hold and the books all change."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, pairwise
from math import ceil, floor

from rules_py import Dice, Records, counted, show, signed
from rules_py.general.books import BOOKS, Posting, post
from rules_py.general.worlds import World
from rules_py.saga.calendar import days_aboard
from rules_py.saga.galaxy.chart import chart, exactly, sells_fuel
from rules_py.saga.galaxy.course import Course
from rules_py.saga.hyperspace.flight import Flight, fly
from rules_py.saga.shipping import pay
from rules_py.saga.shipping.between import direct_time
from rules_py.saga.shipping.demand import AID_BONUS, Run
from rules_py.saga.shipping.lots import LOT_TONS, Lot, best_load
from rules_py.saga.ships.cargo import losing_cargo
from rules_py.saga.ships.mishaps import after_flight
from rules_py.saga.ships.ports import Port, docking_fee
from rules_py.saga.ships.prices import FUEL_PRICE, UPKEEP
from rules_py.saga.ships.record import party_ship, save_ship
from rules_py.saga.ships.ship import Ship
from rules_py.saga.ships.systems import SYSTEM_DAMAGE, Damage
from rules_py.saga.trade import dealing
from rules_py.saga.trade.log import LOG
from rules_py.saga.voyage.forecast import Prospect
from rules_py.saga.voyage.venture import Venture


def fly_voyage(
    venture: Venture, course: Course, prospect: Prospect, purse: int, dice: Dice
) -> Records:
    """The records at the end of a voyage, with its story in the trader's log."""
    return _Voyage(venture, course, prospect, dice).flown(dealing.opened(venture.records, purse))


class _Voyage:
    def __init__(self, venture: Venture, course: Course, prospect: Prospect, dice: Dice) -> None:
        self.venture, self.course, self.prospect, self.dice = venture, course, prospect, dice
        self.destination = course.worlds[-1]
        direct, same_system = direct_time(venture.origin.name, self.destination.name)
        self.run = Run(venture.people, prospect.trip.people, direct, same_system)
        self.story: list[str] = []

    def flown(self, records: Records) -> Records:
        venture, run = self.venture, self.run
        before = records[BOOKS]
        records, bought = self._buy(records)
        records = post(
            records, Posting("Astrogation data", -ceil(self.prospect.fees[0])), overdraw=True
        )
        passengers, tons = self._passengers(), self._freight(venture.freighter.hold - bought)

        aboard = venture.freighter.aboard
        flight = Flight() if run.same_system else fly(self.prospect.plot, aboard, self.dice)
        self.story += [step.text for step in flight.log]
        outcome = flight.outcome(aboard)
        arrives = outcome.startswith("Arrives")
        share = (
            flight.detour if arrives else Fraction(self.dice.die(100, "how far the ship got"), 100)
        )
        base = (run.base_hours if run.same_system else self.course.base_hours) * share
        pace, thirst = venture.freighter.rates(venture.plot.cautious, run.same_system)
        days, stay = days_aboard(base * pace), venture.business.port_days * arrives
        world = self.destination if arrives else self._passed(base)[-1][0]
        records = post(records, days=days, billed=days, overdraw=True)
        records = records.with_(LOG, replace(records[LOG], location=world.name))

        for _ in range(flight.systems.count(Damage.CARGO_DAMAGED)):
            records, tons = self._spoiled(records, tons)
        lines: list[Posting] = []
        if arrives:
            records = self._sell(records)
            lines += self._pay(passengers, tons, base * pace, stay)
        else:
            self.story.append(
                f"{outcome}, {show(share * 100)}% of the way there, past {world.name}. Nothing is "
                "delivered or sold: the GM says what becomes of the passengers and freight"
            )
        ship, liters, spare = self._fuelled(party_ship(records), base, thirst, arrives)
        keep = passengers * days * pay.daily_upkeep(venture.business.luxury)
        lines += [
            Posting(f"Fuel, {show(liters, 0)} liters", -ceil(liters * FUEL_PRICE.value)),
            Posting(
                f"Upkeep, {counted(days + stay, 'day')}",
                -ceil(keep + venture.freighter.crew * (days + stay) * UPKEEP.value),
            ),
        ]
        records = post(records, *lines, days=stay, billed=stay, overdraw=True)
        spare = min(spare, Fraction(max(0, records[BOOKS].purse) // (FUEL_PRICE.value or 1)))
        records = post(records, Posting("Filling the tank", -ceil(spare * FUEL_PRICE.value)))
        ship = after_flight(replace(ship, fuel=ship.fuel + spare), flight, self.dice)
        records = save_ship(records, ship.used_for(days + stay))
        if ship.destroyed:
            records = losing_cargo(records)

        after = records[BOOKS]
        heading = (
            f"{self.course.title}, days {before.day} to {after.day}. {outcome}. "
            f"The purse went from {show(before.purse)} to {show(after.purse)} credits."
        )
        entered = after.ledger[len(before.ledger) :]
        story = (
            heading,
            *self.story,
            *(f"{line.memo}: {signed(line.credits)}" for line in entered),
        )
        return records.with_(LOG, replace(records[LOG], last_voyage=story[:200]))

    def _buy(self, records: Records) -> tuple[Records, Fraction]:
        venture, purchase = self.venture, self.prospect.purchase
        if not purchase:
            return records, Fraction(0)
        good, world = purchase.good, venture.origin
        quotes, _ = dealing.scout(
            records, world, world.trade_code, venture.trader, self.dice, [good.category]
        )
        records, quote = dealing.noting(records, world, quotes.values()), quotes[good.category]
        room = min(purchase.tons, party_ship(records).free_hold)
        means = min(venture.business.stake, records[BOOKS].purse)
        tons = dealing.most_to_buy(good, dealing.buy_price(good, quote), means, room)
        self.story.append(
            f"{good.name} cost {quote.buy_percent(good.quality, good.code)}% on {world.name}"
        )
        return (dealing.buy(records, world, good, tons, quote) if tons else records), tons

    def _found(self) -> int:
        trader = self.venture.trader
        bonus = trader.gather_information + trader.helpers * AID_BONUS.value
        return self.run.search(self.dice, bonus, 1)[0][0]

    def _passengers(self) -> int:
        if not self.venture.business.passengers:
            return 0
        found, berths = self._found(), self.venture.freighter.berths
        carried = found if berths is None else min(found, berths)
        self.story.append(f"{counted(found, 'passenger')} found, and {carried} aboard")
        return carried

    def _freight(self, hold: Fraction) -> int:
        if not self.venture.business.freight:
            return 0
        sizes = [max(1, self.dice.roll(LOT_TONS.value, "lot").total) for _ in range(self._found())]
        chosen = best_load([Lot(1, tons, Fraction(tons)) for tons in sizes], floor(hold))
        tons = sum(sizes[at] for at in chosen)
        self.story.append(f"{counted(len(sizes), 'lot')} of freight found, and {tons} tons loaded")
        return tons

    def _pay(self, passengers: int, tons: int, hours: Fraction, stay: int) -> Iterator[Posting]:
        run, world = self.run, self.destination
        factor = pay.pay_factor(run, hours)
        if passengers or tons:
            self.story.append(pay.clock_step(run, hours).text)
        fares = passengers * pay.fare(run, self.venture.business.luxury) * factor
        yield Posting(f"Fares, {self.course.title}", floor(fares))
        yield Posting(f"Freight, {self.course.title}", floor(tons * pay.freight_rate(run) * factor))
        fee = docking_fee(Port((world.spaceport or "x").lower()), self.venture.freighter.size)
        yield Posting(f"Docking, {world.name}", -ceil(fee * stay))

    def _sell(self, records: Records) -> Records:
        venture, world = self.venture, self.destination
        if not (venture.business.selling and world.trade_code and records[LOG].cargo):
            return records
        quotes, working = dealing.scout(records, world, world.trade_code, venture.trader, self.dice)
        records = dealing.noting(records, world, quotes.values())
        self.story += [step.text for step in working]
        for at, cargo in reversed(list(enumerate(records[LOG].cargo))):
            if cargo.market != world.market:
                quote = quotes[cargo.category]
                records = dealing.sell(
                    records, at, cargo.tons, world, quote, illegal=venture.business.illegal
                )
        return records

    def _spoiled(self, records: Records, freight: int) -> tuple[Records, int]:
        percent = SYSTEM_DAMAGE.value[Damage.CARGO_DAMAGED].percent or 0
        self.story.append(f"{percent}% of the cargo and freight is ruined")
        return losing_cargo(records, percent), freight - freight * percent // 100

    def _passed(self, base_hours: Fraction) -> list[tuple[World, Fraction]]:
        """The worlds that a ship left before it dropped out, each with the base hours since."""
        steps = (exactly(chart().stretch(*ends).hours) for ends in pairwise(self.course.path))
        times = zip(self.course.worlds[:-1], accumulate(steps, initial=Fraction(0)), strict=False)
        return [(world, base_hours - at) for world, at in times if at < base_hours or not at]

    def _fuelled(
        self, ship: Ship, base_hours: Fraction, thirst: Fraction, arrives: bool
    ) -> tuple[Ship, Fraction, Fraction]:
        """The ship, the liters that it must pay for, and those that it would be wise to add.

        What it burns is replaced up to the last port, and bound for none, it fills the tank there.
        """
        burned = base_hours * thirst
        if arrives and sells_fuel(self.destination):
            return ship, burned, Fraction(0)
        since = [hours for world, hours in self._passed(base_hours) if sells_fuel(world)]
        dry = since[-1] * thirst if since else burned
        from_tank = Fraction(floor(min(ship.fuel, dry)))
        spare = floor(ship.tank - ship.fuel - (dry - from_tank)) if since else 0
        return (
            replace(ship, fuel=ship.fuel - from_tank),
            burned - from_tank,
            Fraction(max(0, spare)),
        )
