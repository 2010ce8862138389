"""Running a stronghold for a month: the bills, four weeks of work, and the harvest."""

from collections import Counter
from dataclasses import replace

from rules_py import Dice, counted, show
from rules_py.core.words import listed
from rules_py.strongholds import calendar, construction, land, personnel, resources, tiers
from rules_py.strongholds.base import Base, Crew, Job, Report
from rules_py.strongholds.kinds import Duty, Resource, Terms
from rules_py.strongholds.operation import Operation, monthly_pounds, rooms_of
from rules_py.strongholds.structures.catalogue import structure_of

REPORTS_KEPT = 12


class _Month:
    """One month's running totals. Only this module sees it change."""

    def __init__(self, base: Base, purse: int, dice: Dice) -> None:
        self.base, self.purse, self.dice = base, purse, dice
        self.stores = Counter(base.stores)
        self.pounds = base.pounds
        self.income = 0
        self.spent: Counter[str] = Counter()
        self.events: list[str] = []
        self.malfunctions: list[str] = []
        self.produce: Counter[Resource] = Counter()

    def pay(self, what: str, cost: int, benefactor: int) -> bool:
        """Pay the party's share of a bill, if the purse covers it."""
        own = construction.own_share(cost, benefactor)
        if own > max(self.purse, 0):
            return False
        self.purse -= own
        self.spent[what] += own
        return True

    def run(self, what: str, cost: int, resource: Resource | None, crates: int) -> bool:
        """Meet a running cost in credits and crates, buying any that the stores lack."""
        if resource is None:
            return self.pay(what, cost, self.base.upkeep_share)
        stored = min(crates, self.stores[resource])
        cost += (crates - stored) * resources.PRICE.value[resource]
        if paid := self.pay(what, cost, self.base.upkeep_share):
            self.stores[resource] -= stored
        return paid

    def tell(self, heading: str, things: list[str]) -> None:
        """Report some things, if there are any, with repeats counted."""
        if tally := [name if n == 1 else f"{name} × {n}" for name, n in Counter(things).items()]:
            self.events.append(f"{heading}: {'; '.join(tally)}")

    def pay_staff(self) -> None:
        """Each unit is paid and fed in turn, or leaves."""
        kept = []
        for crew in self.base.crews:
            stay = sum(self._keep(crew) for _ in range(crew.units))
            if stay < crew.units:
                fate = (
                    "Broken down for want of repair" if crew.terms is Terms.DROIDS else "Deserted"
                )
                self.events.append(
                    f"{fate}: {counted(crew.units - stay, 'unit')} of {_lower(crew)}"
                )
            if stay:
                kept.append(crew if stay == crew.units else replace(crew, units=stay))
        self.tell("Malfunctions", self.malfunctions)
        self.base = replace(self.base, crews=tuple(kept))

    def _keep(self, crew: Crew) -> bool:
        bill, crates, pounds = personnel.wage(crew), 0, 0
        if crew.terms is Terms.DROIDS:
            if self.dice.die(100, "Droid malfunction") > personnel.MALFUNCTION.value:
                return True
            self.malfunctions.append(_lower(crew))
        elif crew.lives_in:
            pounds = monthly_pounds([crew]) // crew.units
            crates = self._crates_for(pounds)
        if not self.run("wages and food", bill, Resource.FOOD, crates):
            return False
        self.pounds += crates * resources.CRATE_POUNDS.value - pounds
        return True

    def _crates_for(self, pounds: int) -> int:
        """The crates that must be opened to have so much food."""
        return max(-((self.pounds - pounds) // resources.CRATE_POUNDS.value), 0)

    def pay_upkeep(self) -> Operation:
        """Each structure is paid for in turn, with any grid power that it needs, or stops."""
        staffed, unpaid = Operation(self.base), []
        power = 0
        for building, structure in staffed.rooms:
            runs = building.number not in staffed.stopped
            net = runs * (
                structure.generates_at(building.level) - structure.power_at(building.level)
            )
            bought = max(-(power + net), 0) if self.base.settled else 0
            bill = structure.upkeep_at(building.level) + (bought and bought * land.GRID_PRICE.value)
            if self.run("upkeep", bill, structure.uses, structure.uses_crates * runs):
                power += net + bought
            else:
                unpaid.append(building.number)
        operation = Operation(self.base, unpaid) if unpaid else staffed
        idle: dict[str, list[str]] = {}
        for building, structure in operation.rooms:
            if why := operation.stopped.get(building.number):
                idle.setdefault(why, []).append(structure.name)
        for why, names in idle.items():
            self.tell(f"Stopped, {why}", names)
        return operation

    def pay_land(self) -> None:
        """An instalment that cannot be paid stays owing."""
        due = min(self.base.land_payment, self.base.land_owed)
        if due and self.pay("land", due, 0):
            self.base = replace(self.base, land_owed=self.base.land_owed - due)
        elif due:
            self.events.append("Missed a payment on the land")

    def work(self, operation: Operation) -> None:
        """Week by week, spare units repair, then build, and gatherers go out."""
        builders, before = operation.builders, self.base
        done: list[str] = []
        waiting = ""
        for _ in range(calendar.MONTH_WEEKS.value):
            repairing = 0
            while repairing < len(builders) and self._repair(builders[repairing]):
                repairing += 1
            waiting = self._build(sum(builders[repairing:]) * calendar.DAILY_WORK.value, done)
            for duty in (Duty.FOOD, Duty.MATERIALS):
                for crew, units in operation.on_duty(duty):
                    check = self.dice.die(20, "Gathering") + personnel.gathering_modifier(crew)
                    rolls = (self.dice.die(100, "Gathering") for _ in range(units))
                    self.produce[Resource(duty)] += sum(
                        resources.gathered(check + r) for r in rolls
                    )
        if mended := _damage(before) - _damage(self.base):
            self.events.append(f"Repaired {counted(mended, 'hit point')}")
        self.tell("Finished", done)
        if self.base.jobs and (waiting or not builders):
            self.events.append(waiting or "Nobody is free to build")

    def _repair(self, workdays: int) -> bool:
        """Spend one unit's week on one pool of the first damaged structure, if there is one."""
        hurt = next(
            (b for b in self.base.buildings if b.structural_lost or b.superficial_lost), None
        )
        if hurt is None:
            return False
        structure = structure_of(hurt.structure)
        material = Resource.REINFORCED if structure.reinforced else Resource.MATERIALS
        if not self.run("repairs", 0, material, 1):
            return False
        sides = max(tiers.TIERS.value[self.base.tier].hit_die, 1)
        bonus = tiers.modifier(structure.hardness(self.base.tier).toughness)
        days = range(min(workdays, personnel.CRATE_DICE.value))
        healed = sum(max(self.dice.die(sides, "Repair") + bonus, 0) for _ in days)
        if hurt.structural_lost:
            better = replace(hurt, structural_lost=max(hurt.structural_lost - healed, 0))
        else:
            better = replace(hurt, superficial_lost=max(hurt.superficial_lost - healed, 0))
        buildings = tuple(better if each is hurt else each for each in self.base.buildings)
        self.base = replace(self.base, buildings=buildings)
        return True

    def _build(self, work: int, done: list[str]) -> str:
        """Spend some work on the jobs in order, and say what held them up, if anything."""
        if not self.base.jobs:
            return ""
        left: list[Job] = []
        waiting = ""
        for ordered in self.base.jobs:
            job = ordered
            if job.work_left is None and work:
                needed = construction.tier_needed(self.base, job)
                if needed is None or needed > self.base.tier:
                    waiting = waiting or f"Waiting for the tier or an earlier job: {job}"
                elif (job := self._start(job)).work_left is None:
                    waiting, work = f"No money to start: {job}", 0
            if job.work_left and work:
                spent = min(work, job.work_left)
                job, work = replace(job, work_left=job.work_left - spent), work - spent
            if job.work_left == 0 and self._finish(job):
                done.append(f"tier {self.base.tier}" if job.building is None else str(job))
            else:
                waiting = f"Waiting for power: {job}" if job.work_left == 0 else waiting
                left.append(job)
        self.base = replace(self.base, jobs=tuple(left))
        return waiting

    def _start(self, job: Job) -> Job:
        quote = construction.quote(self.base, job)
        if not self.pay("building", quote.with_materials(self.stores), self.base.building_share):
            return job
        self.stores -= Counter(quote.materials)
        return replace(job, work_left=quote.work)

    def _finish(self, job: Job) -> bool:
        after = construction.finished(self.base, job)
        if job.building and not after.settled:
            structure = structure_of(job.building.structure)
            if (structure.power or structure.level_power) and _spare_power(after) < 0:
                return False
        self.base = after
        return True

    def harvest(self, operation: Operation, *, sell: bool) -> None:
        """Roll production, then keep what next month needs and sell or store the rest."""
        harvests = []
        for building, structure in operation.working():
            if structure.produces:
                _, month = self.dice.pick(resources.HARVEST.value, structure.name)
                levels = (
                    self.dice.roll(resources.LEVEL_CRATES.value, structure.name).total
                    for _ in range(building.level)
                )
                crates = resources.harvested(structure.crates, month) + sum(levels)
                self.produce[structure.produces] += max(crates, 0)
                harvests.append(f"{month} at the {structure.name}")
        self.tell("Harvests", harvests)
        needs = Counter({Resource.FOOD: self._crates_for(monthly_pounds(self.base.crews))})
        for _, structure in operation.working():
            if structure.uses:
                needs[structure.uses] += structure.uses_crates
        room = max(operation.storage - self.stores.total(), 0)
        gains = []
        for resource in (each for each in Resource if self.produce[each]):
            crates = self.produce[resource]
            wanted = max(needs[resource] - self.stores[resource], 0)
            # What the coming month needs is used as it comes in, so it needs no storeroom.
            kept = min(crates, wanted if sell else max(room, wanted))
            room = max(room - kept, 0)
            self.stores[resource] += kept
            self.income += resources.sale(resource, crates - kept)
            gains.append(f"{crates} {resource.label.lower()} ({crates - kept} sold)")
        if gains:
            self.events.append(f"Crates: {listed(gains)}")


def run_month(base: Base, purse: int, dice: Dice, *, sell: bool = True) -> Base:
    """The stronghold a month later. Its last report has what the party earned and spent."""
    month = _Month(base, purse, dice)
    month.pay_staff()
    operation = month.pay_upkeep()
    month.pay_land()
    month.work(operation)
    month.harvest(operation, sell=sell)
    month.tell("Paid", [f"{show(paid)} for {what}" for what, paid in month.spent.items() if paid])
    report = Report(base.months + 1, month.income, month.spent.total(), tuple(month.events))
    return replace(
        month.base,
        stores=dict(+month.stores),
        pounds=month.pounds,
        months=report.month,
        reports=(*base.reports, report)[-REPORTS_KEPT:],
    )


def _spare_power(base: Base) -> int:
    return sum(s.generates_at(b.level) - s.power_at(b.level) for b, s in rooms_of(base))


def _damage(base: Base) -> int:
    return sum(each.superficial_lost + each.structural_lost for each in base.buildings)


def _lower(crew: Crew) -> str:
    return str(crew)[0].lower() + str(crew)[1:]
