"""Each part of a community, as a calculator shows it."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from math import floor

from rules_py import Block, Note, Part, Table, Value, counted, show
from rules_py.communities import wealth
from rules_py.communities.eras import Times
from rules_py.communities.guard import CAPTAINS, Guard
from rules_py.communities.power import AIMS, Center, Conflict
from rules_py.communities.residents import JEDI, Residents
from rules_py.communities.sizes import Population, size_of


def market(
    people: Population, price: int, quantity: int, sell_percent: int | None, ignore_limit: bool
) -> Iterator[Block]:
    """Whether the party can buy or sell an item here, and how many."""
    stock = wealth.for_sale(people, price, ignore_limit=ignore_limit)
    offer = Fraction(price * (sell_percent or wealth.SELL_PERCENT.value), 100)
    demand = wealth.wanted(people, offer)
    sold = min(quantity, demand)
    yield Value("can_buy", "For sale", stock, lead=True)
    yield Value("can_sell", "Locals would buy", demand)
    yield Value("proceeds", f"Selling {show(sold)} brings", floor(sold * offer), "cr")
    needed = wealth.adults_to_supply(price, quantity, ignore_limit=ignore_limit)
    if needed:
        yield Value("adults_needed", f"Adults to supply {show(quantity)}", needed)

    if stock >= quantity:
        yield Note(f"You can buy {show(quantity)} for {show(quantity * price)} credits.", "good")
    else:
        limit = wealth.credit_limit(people.size)
        why = f"You can buy only {show(stock)}." if stock else "There are none in stock."
        if price > limit and not ignore_limit:
            why = f"Nothing dearer than {show(limit)} credits is sold here."
        where = "No community sells it."
        if needed:
            where = f"Try a {size_of(needed).label.lower()} of {show(needed)} adults or more."
        yield Note(f"{why} {where}", "warning", wealth.LIMIT)
    if sold < quantity:
        short = f"You can sell only {show(sold)} before the cash runs out."
        yield Note(short if sold else "Nobody here has the cash to buy one.", "warning")


def power(centers: Sequence[Center], conflicts: Sequence[Conflict]) -> Iterator[Block]:
    """The power centers and their quarrels."""
    rows = [(each.holder, f"{each.kind.label}, for {each.aim.lower()}") for each in centers]
    yield Table("", ("Power center", "Kind and aim"), rows)
    for first, second, is_open in conflicts:
        how = "Open conflict" if is_open else "A grudging truce"
        over = f"{first.aim} against {second.aim}".lower()
        text = f"{how} between {first.holder} and {second.holder}: {over}."
        yield Note(text, "warning" if is_open else "plain", AIMS)
    if len(centers) > 1 and not conflicts:
        yield Note("Their aims do not clash.", "good")


def guard(forces: Guard) -> Iterator[Block]:
    """The guard and its captain."""
    yield Value("guards", "Guards", forces.guards)
    yield Value("militia", "Militia", forces.militia)
    yield Value("captain", "Captain", forces.captain)
    yield Value("captain_level", "Captain's level", forces.level)
    if forces.missing:
        nobody = forces.missing.label.removeprefix("Best ").replace("Second-best", "second")
        yield Note(f"There is no {nobody} here, so another has the post.", rule=CAPTAINS)


def classes(residents: Residents, times: Times) -> Iterator[Block]:
    """How many there are of each class, and how good the best is."""
    present = (kind for kind, rungs in residents.levels.items() if rungs)
    rows = [(kind, residents.level(kind), residents.number(kind)) for kind in present]
    yield Table("", ("Class", "Best", "Adults"), rows)
    yield Value("jedi", "Jedi", sum(map(residents.number, JEDI)))
    yield Value("padawans", "Padawans", residents.padawans)
    if serving := residents.emperors_adepts(times):
        yield Note(f"The Emperor is served by {counted(serving, 'Force adept')} here.")


def levels(residents: Residents) -> Part:
    """Each class's ladder."""
    rows = [
        (kind, "; ".join(f"{show(n)}\u00a0at\u00a0{level}" for level, n in rungs.items()))
        for kind, rungs in residents.levels.items()
        if rungs
    ]
    return Part("Every level", [Table("", ("Class", "How many at each level"), rows)], folded=True)


def species(census: Mapping[str, int]) -> Table:
    """How many there are of each species."""
    return Table("", ("Species", "People"), list(census.items()))
