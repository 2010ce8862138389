"""Skill bonuses as inputs. Saved characters offer theirs on these topics."""

from rules_py import Input
from rules_py.core.words import slug


def bonus_in(skill: str, *, group: str = "", blank: str = "") -> Input:
    """The input for a bonus, on the topic `saga.skill.use-computer` and so on."""
    topic = f"saga.skill.{slug(skill)}"
    return Input(f"{skill} bonus", least=-20, most=60, topic=topic, group=group, blank=blank)


def total_of(skill: str) -> Input:
    """The input for a check that the table has already rolled."""
    return Input(f"{skill} total, if rolled", least=-30, most=100, blank="we roll it")
