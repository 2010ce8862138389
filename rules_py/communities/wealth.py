"""What a community can sell, and what it can afford to buy."""

from fractions import Fraction
from math import ceil, floor

from rules_py import Rule
from rules_py.communities.sizes import SIZES, Population, Size, size_of

LIMIT = "communities/wealth#the-credit-limit"
_CASH = "communities/wealth#ready-cash"
LIMIT_SHARE = Rule(
    "communities.wealth.limit_share",
    Fraction(1, 2),
    "Share of the credit limit in ready cash",
    _CASH,
    positive=True,
)
ADULT_SHARE = Rule(
    "communities.wealth.adult_share",
    Fraction(1, 10),
    "Share of the adults in ready cash",
    _CASH,
    positive=True,
)
SELL_PERCENT = Rule(
    "communities.wealth.sell_percent",
    100,
    "What locals pay, of the list price",
    "communities/wealth#buying-and-selling",
    unit="%",
    positive=True,
)


def credit_limit(size: Size) -> int:
    """The price of the dearest thing on sale."""
    return SIZES.value[size].credit_limit


def ready_cash(people: Population) -> int:
    """The credits on hand, which is also the worth of the stock of any one item."""
    return floor(_cash_a_head(people.size) * people.adults)


def for_sale(people: Population, price: int, *, ignore_limit: bool = False) -> int:
    """How many of an item the party can buy."""
    return ready_cash(people) // price if ignore_limit or price <= credit_limit(people.size) else 0


def wanted(people: Population, offer: Fraction) -> int:
    """How many of an item the party can sell before the cash runs out."""
    return floor(ready_cash(people) / offer)


def adults_to_supply(price: int, quantity: int, *, ignore_limit: bool = False) -> int | None:
    """The fewest adults whose community can fill an order, if any community can."""
    for size in Size:
        if credit_limit(size) >= (1 if ignore_limit else price):
            adults = max(ceil(price * quantity / _cash_a_head(size)), SIZES.value[size].adults)
            if size_of(adults) is size:
                return adults
    return None


def _cash_a_head(size: Size) -> Fraction:
    return credit_limit(size) * LIMIT_SHARE.value * ADULT_SHARE.value
