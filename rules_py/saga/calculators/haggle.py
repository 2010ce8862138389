"""Haggling over one item."""

from fractions import Fraction
from typing import Annotated, Literal

from rules_py import Block, Chart, Dice, Input, Note, Result, Step, Value, calculator, show, signed
from rules_py.core.odds import check_chance
from rules_py.saga.haggling import OPENING_OFFER, PER_POINT, WILL_BONUS, Attitude, Deal
from rules_py.saga.skill_inputs import bonus_in, total_of
from rules_py.saga.skills.checks import make_check, totals

_SELLING = Input(when=lambda inputs: inputs["side"] == "selling")


@calculator("Haggle", page="saga/haggling")
def haggle(
    dice: Dice,
    side: Annotated[Literal["buying", "selling"], Input("You are")] = "buying",
    base_price: Annotated[int, Input(unit="credits", least=1, most=10**12)] = 1000,
    persuasion: Annotated[int, bonus_in("Persuasion")] = 10,
    check: Annotated[int | None, total_of("Persuasion")] = None,
    will: Annotated[int, Input("Their Will", least=0, most=100)] = 12,
    attitude: Annotated[Attitude, Input("Their attitude")] = Attitude.INDIFFERENT,
    opening: Annotated[
        Fraction | None, Input("Opening price", unit="%", least=0, most=1000, blank="the usual")
    ] = None,
    common: Annotated[bool, Input("A common item"), _SELLING] = True,
) -> Result:
    """What a Persuasion check does to the price of something that you buy or sell."""
    selling = side == "selling"
    if opening is None:
        opening = OPENING_OFFER.value if selling else Fraction(100)
    deal = Deal(base_price, opening, selling, common)
    dc = will + WILL_BONUS.value[attitude]
    total, step = make_check(dice, "Persuasion", persuasion, check)
    price, share = deal.price(total - dc), deal.percent(total - dc)
    prices = {each: deal.price(each - dc) for each in totals(persuasion)}
    gains = [abs(each - deal.price(0)) for each in prices.values()]
    blocks: list[Block] = [
        Value("price", "Price", price, "cr", lead=True),
        Value(
            "gain", "Gained" if selling else "Saved", abs(price - deal.price(0)), "cr", lead=True
        ),
        Value("dc", "To beat", dc, lead=True),
        Value("opening_price", "Opening price", deal.price(0), "cr"),
        Value("mean_price", "Average price", Fraction(sum(prices.values()), len(prices)), "cr"),
        Value("success_chance", "Beating their Will", check_chance(persuasion, dc + 1), "chance"),
    ]
    if selling and share < opening + (total - dc) * PER_POINT.value:
        blocks.append(Note("Nobody pays over the base price for a common item.", rule=PER_POINT))
    marked = list(prices).index(total) if total in prices else None
    labels = list(map(str, prices))
    blocks.append(
        Chart("What each check is worth", "Check", labels, {"Credits": gains}, marked=marked)
    )
    return Result(
        blocks,
        working=[
            Step(f"Will {will} {signed(dc - will)} ({attitude}) = {dc}", WILL_BONUS),
            step,
            Step(
                f"A margin of {max(total - dc, 0)} takes {show(opening)}% to {show(share)}% of "
                f"{show(base_price)} = {show(price)} credits",
                PER_POINT,
            ),
        ],
    )
