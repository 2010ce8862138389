"""The price of one trade good, special or not."""

from fractions import Fraction
from math import ceil, floor
from typing import Annotated

from rules_py import Block, Dice, Input, Note, Result, Step, Value, calculator, show, signed
from rules_py.saga.trade import inputs
from rules_py.saga.trade.goods import BASE_PRICE, LEAST_TONS, Category, Quality
from rules_py.saga.trade.prices import (
    CONTRABAND,
    LOCAL_RESALE,
    SURCHARGE,
    UNSCOUTED_SALE,
    Quote,
    Trader,
    roll_quote,
)

_MORE = "Selling, lots and own prices"
_PERCENT = Input(unit="%", least=0, most=1000)


@calculator("Price of a trade good", page="saga/trade")
def trade_price(
    dice: Dice,
    category: Category = Category.AGRICULTURAL,
    quality: Quality = Quality.SUPERIOR,
    world_code: Annotated[int, Input("World's code", least=0, most=99)] = 50,
    special_code: Annotated[
        int | None, Input("The good's own code", least=0, most=99, blank="not special")
    ] = None,
    rolled_percent: Annotated[
        int | None,
        _PERCENT,
        Input("Buying, if rolled", blank="we roll it", help="For ordinary goods of this quality."),
    ] = None,
    rolled_sell_percent: Annotated[
        int | None, _PERCENT, Input("Selling, if rolled", group=_MORE)
    ] = None,
    illegal: Annotated[inputs.Illegal, Input(group=_MORE)] = False,
    tons: Annotated[Fraction, Input("Amount", unit="tons", least=0, group=_MORE)] = Fraction(1),
    base_price: Annotated[
        Fraction | None,
        Input("Own base price", unit="a ton", least=0, blank="the usual", group=_MORE),
    ] = None,
    persuasion: inputs.Persuasion = 8,
    gather_information: inputs.Gather = 8,
    galactic_lore: inputs.Lore = 8,
    helpers: inputs.Helpers = 0,
) -> Result:
    """What one good costs and fetches, from its category's roll and any code of its own."""
    base = BASE_PRICE.value[category][quality] if base_price is None else base_price
    surcharge = SURCHARGE.value[quality]
    working = []
    if rolled_percent is None:
        trader = Trader(persuasion, gather_information, galactic_lore, helpers)
        quote, step = roll_quote("", category, 0, world_code, trader, dice)
        working += [step, Step(f"{quality.label} quality adds {surcharge} to buy", SURCHARGE)]
    else:
        quote = Quote("", category, 0, world_code, rolled_percent - surcharge, 0)
    if rolled_sell_percent is not None:
        quote = Quote("", category, 0, world_code, quote.buy, rolled_sell_percent)
    if special_code is not None:
        change = signed(special_code - world_code)
        text = f"Its own code of {special_code} in place of {world_code}: {change}"
        working.append(Step(text, "saga/trade#special-goods"))

    buying = quote.buy_percent(quality, special_code)
    price = base * buying / 100
    working.append(Step(f"{buying}% of {show(base)} = {show(price)} credits a ton", BASE_PRICE))
    least = LEAST_TONS.value[quality]
    bulk = tons >= least
    blocks: list[Block] = [
        Value("buy_percent", "Buy at", buying, "%", lead=True),
        Value("buy_price", "Buy, a ton", price, "cr", lead=True),
        Value("base_price", "Base price, a ton", base, "cr"),
        Value("least_kilograms", "Smallest lot", least * 1000, "kg"),
        Value(
            "own_use_total",
            "To buy for your own use",
            ceil(tons * (min(price, base) if bulk else base)),
            "cr",
        ),
    ]
    if bulk:
        blocks += [
            Value("buy_total", "To buy as cargo", ceil(tons * price), "cr"),
            Value(
                "resale_total",
                "Sold back on this world",
                floor(ceil(tons * price) * LOCAL_RESALE.value / 100),
                "cr",
            ),
        ]
    salvage = UNSCOUTED_SALE.value
    if rolled_percent is None or rolled_sell_percent is not None:
        selling = quote.sell_percent(special_code, illegal=illegal)
        salvage = max(salvage, Fraction(selling)) if bulk else salvage
        working += [Step(f"Contraband adds {CONTRABAND.value} to sell", CONTRABAND)] * illegal
        blocks += [
            Value("sell_percent", "Sell at", selling, "%", lead=True),
            Value("sell_price", "Sell, a ton", base * selling / 100, "cr", lead=True),
        ]
    blocks.append(
        Value("salvage_total", "Sold as salvage", floor(tons * base * salvage / 100), "cr")
    )
    if not bulk:
        text = f"Under {show(least * 1000)} kg is too little for market prices."
        blocks.append(Note(text, "warning", LEAST_TONS))
    return Result(blocks, working=working)
