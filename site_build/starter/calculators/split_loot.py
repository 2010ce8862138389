"""A calculator of your own. This file is published with the site, so keep secrets out of it."""

from rules_py import calculator


@calculator("Split the loot")
def split_loot(loot: int = 10_000, crew: int = 4, ship_percent: int = 20) -> dict[str, int]:
    """Set aside the ship's share, and divide the rest evenly among the crew."""
    each = loot * (100 - ship_percent) // 100 // crew if crew > 0 else 0
    return {"each_crew_member": each, "ship_fund": loot - each * crew}
