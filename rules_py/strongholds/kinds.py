"""The fixed sets that a stronghold is described in."""

from rules_py import Choice


class Terrain(Choice):
    """Where it stands."""

    OPEN = "open"
    ROUGH = "rough"
    HARSH = "harsh", "Very hot or cold"
    UNDERGROUND = "underground"
    AIRLESS = "airless", "Airless or underwater"


class Resource(Choice):
    """What a crate holds."""

    FOOD = "food"
    MATERIALS = "materials"
    REINFORCED = "reinforced", "Reinforced materials"
    BASIC = "basic", "Basic components"
    PREMIUM = "premium", "Premium components"
    EXOTICS = "exotics"
    LUXURIES = "luxuries"


class Rank(Choice):
    """What a unit can do: four ranks of worker and four of guard, each lowest first."""

    UNTRAINED = "untrained", "Untrained workers"
    TRAINED = "trained", "Trained workers"
    SKILLED = "skilled", "Skilled workers"
    EXPERT = "expert", "Expert workers"
    GREEN = "green", "Green recruits"
    GUARD = "guard", "Trained guards"
    SEASONED = "seasoned", "Seasoned troops"
    VETERAN = "veteran", "Veteran soldiers"

    @property
    def is_guard(self) -> bool:
        """Whether they fight for a living."""
        return self in _GUARDS

    @property
    def step(self) -> int:
        """How many ranks are below it, among workers or among guards."""
        return (_GUARDS if self in _GUARDS else _WORKERS).index(self)


_WORKERS, _GUARDS = tuple(Rank)[:4], tuple(Rank)[4:]


class Terms(Choice):
    """On what footing a unit serves."""

    RESIDENTS = "residents"
    EMPLOYEES = "employees"
    DROIDS = "droids"
    SLAVES = "slaves"


class Duty(Choice):
    """What workers do when no structure needs them."""

    BUILD = "build", "Build and repair"
    FOOD = "food", "Gather food"
    MATERIALS = "materials", "Gather materials"


class Task(Choice):
    """A piece of building work."""

    NEW = "new", "Build new"
    REFURBISH = "refurbish"
    RETROFIT = "retrofit"
    LEVEL = "level", "Raise a level"
    TIER = "tier", "Raise the tier"
