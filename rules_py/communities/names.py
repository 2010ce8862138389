"""A name for a place that has none yet."""

from rules_py import Dice

_STARTS = (
    "Ash", "Bright", "Cold", "Dust", "Ember", "Far", "Flint", "Glass", "Grey", "High",
    "Iron", "Kessa", "Low", "Moon", "Red", "Rust", "Salt", "Star", "Storm", "Varn",
)  # fmt: skip
_ENDS = (
    "fall", "gate", "haven", "hold", "mere", "port", "reach", "ridge", "spire", "water",
    " Anchorage", " Basin", " Crossing", " Deep", " Flats", " Landing", " Point", " Relay",
    " Springs", " Wells",
)  # fmt: skip


def roll_name(dice: Dice) -> str:
    """One of four hundred."""
    name = "".join(words[dice.die(len(words), "name") - 1] for words in (_STARTS, _ENDS))
    return name.replace("sss", "ss")
