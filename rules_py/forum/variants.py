"""The rules that a GM can switch on and off, each by itself."""

from rules_py import Rule

_CALLING = "forum/dark-side#calling-on-the-dark-side"
_DEEDS = "forum/dark-side#transgressions"

FREE_ACTIONS = Rule(
    "forum.variants.free_actions", True, "Free actions are limited", "forum/combat#free-actions"
)
DARK_POWERS = Rule("forum.variants.dark_powers", True, "The dark side lends powers", _CALLING)
DARK_DIE = Rule("forum.variants.dark_die", True, "The dark side lends a die", _CALLING)
DARK_FORCE_POINT = Rule(
    "forum.variants.dark_force_point", True, "The dark side lends a Force Point", _CALLING
)
OFFERS = DARK_POWERS, DARK_DIE, DARK_FORCE_POINT
RANDOM_EVIL = Rule("forum.variants.random_evil", True, "Transgressions are rolled", _DEEDS)
MINOR_AS_WRITTEN = Rule(
    "forum.variants.minor_as_written", False, "Minor transgressions as first written", _DEEDS
)
