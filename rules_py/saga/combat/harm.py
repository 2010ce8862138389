"""What damage does to a ship: shields, hit points, ion and the condition track."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from rules_py import Rule, Step, counted, show
from rules_py.saga.combat.vessel import Vessel
from rules_py.saga.damage import Body, DamageType, Hit, Target, strike

DAMAGE = "saga/starship-attacks#damage"
TRACK = "saga/condition-track#ships"
SHIELD_DROP = Rule("saga.combat.shield_drop", 5, "Shield rating lost when beaten", DAMAGE)


class Change(NamedTuple):
    """A ship after something has happened to it, and the telling of it."""

    ship: Vessel
    told: Sequence[Step] = ()


def hit_on(ship: Vessel, amount: int, kind: DamageType) -> Hit:
    """What gets past its shields and damage reduction."""
    target = Target(Body.VEHICLE, ship.shields, ship.build.reduction)
    return strike(max(amount, 0), (kind,), target)


def after_hit(ship: Vessel, hit: Hit) -> Vessel:
    """With a hit marked off. Ion damage, and the steps that it costs, are counted apart."""
    steps = hit.steps(ship.threshold)
    drop = min(SHIELD_DROP.value, ship.shields) if hit.beat_shields else 0
    return replace(
        ship,
        hp=max(0, ship.hp - hit.lasting),
        ion=ship.ion + hit.temporary,
        shields_lost=ship.shields_lost + drop,
        steps=ship.steps + (0 if hit.temporary else steps),
        ion_steps=ship.ion_steps + (steps if hit.temporary else 0),
    )


def suffer(ship: Vessel, hit: Hit) -> Change:
    """As `after_hit`, with the working."""
    after = after_hit(ship, hit)
    left = f"{show(after.ion)} ion against " if hit.temporary else ""
    told = [Step(f"{hit.working[0].text}, leaving {left}{show(after.hp)} hit points", DAMAGE)]
    if hit.beat_shields and after.present and after.shields_up:
        told.append(Step(f"Its shields fall to {after.shields}", SHIELD_DROP))
    if (steps := hit.steps(ship.threshold)) and after.present:
        text = f"That is over its threshold of {ship.threshold}: {counted(steps, 'step')} down"
        told.append(Step(f"{text} the condition track", TRACK))
    return Change(after, [*told, *fate(ship, after)])


def step_down(ship: Vessel, why: str) -> Change:
    """One ordinary step down the condition track."""
    after = replace(ship, steps=ship.steps + 1)
    text = f"{why}: {ship.name} goes a step down the condition track"
    return Change(after, [Step(text, TRACK), *fate(ship, after)])


def fate(before: Vessel, after: Vessel) -> Iterator[Step]:
    """The news, if a ship has just been destroyed or disabled."""
    if after.destroyed and not before.destroyed:
        yield Step(f"{after.name} is destroyed", DAMAGE)
    elif after.disabled and after.status != before.status:
        yield Step(f"{after.name} is {after.status.lower()}", TRACK)


def step_up(ship: Vessel) -> Vessel:
    """One step back up the track, taking an ordinary step before one from ion."""
    if ship.steps:
        return replace(ship, steps=ship.steps - 1)
    return replace(ship, ion_steps=max(0, ship.ion_steps - 1))


def recovered(ship: Vessel) -> Vessel:
    """Once the fight is over. Whatever was jury-rigged gives out."""
    steps = ship.steps if ship.needs_repair else 0
    ship = replace(ship, faults=ship.faults + ship.rigged, rigged=(), shields_lost=0, ion=0)
    return replace(ship, steps=steps, ion_steps=0, defensive=False, boosted=False, order=None)
