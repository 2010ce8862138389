"""Skill bonuses as inputs. Saved characters offer theirs on these topics."""

from rules_py import Input
from rules_py.core.words import slug

LEAST_BONUS, MOST_BONUS = -20, 60


def skill_topic(skill: str) -> str:
    """`saga.character.skill.use-computer` and so on."""
    return f"saga.character.skill.{slug(skill)}"


def bonus_in(skill: str, *, group: str = "", blank: str = "") -> Input:
    """The input for a bonus, with a button for each saved character's."""
    return Input(
        f"{skill} bonus",
        least=LEAST_BONUS,
        most=MOST_BONUS,
        topic=skill_topic(skill),
        group=group,
        blank=blank,
    )


def total_of(skill: str) -> Input:
    """The input for a check that the table has already rolled."""
    return Input(f"{skill} total, if rolled", least=-30, most=100, blank="we roll it")
