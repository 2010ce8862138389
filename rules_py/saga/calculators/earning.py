"""The ways of earning a living, side by side."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated

from rules_py import (
    Action,
    Block,
    Chart,
    Dice,
    Input,
    Note,
    Part,
    Records,
    Result,
    Step,
    Table,
    Value,
    calculator,
    counted,
    percent,
    show,
)
from rules_py.core.campaign import per_campaign
from rules_py.core.numbers import half_up
from rules_py.core.odds import mean
from rules_py.core.words import slug
from rules_py.general.books import Posting, post
from rules_py.saga import earning as rules
from rules_py.saga import gambling
from rules_py.saga.characters.abilities import Ability
from rules_py.saga.characters.build import Character
from rules_py.saga.characters.party import PARTY, offered
from rules_py.saga.characters.sheet import Sheet
from rules_py.saga.skill_inputs import LEAST_BONUS, MOST_BONUS
from rules_py.saga.skills.checks import Manner
from rules_py.saga.skills.names import KEY_ABILITY, PERFORM, PROFESSION, Skill, SkillName

_MORE = "Venue, acrobatics and droids"
_GAMBLING = "Gambling"
_MOST_POINTS = 15
# One button fills in all of a character's bonuses, since training matters as much as the number.
_Bonus = Annotated[int, Input(least=LEAST_BONUS, most=MOST_BONUS)]


@calculator("Earning a living", page="saga/earning")
def earning(
    dice: Dice,
    records: Records,
    days: Annotated[int, Input(least=1, most=90)] = 10,
    profession: Annotated[_Bonus | None, Input("Profession bonus", blank="untrained")] = 7,
    perform: Annotated[_Bonus, Input("Perform bonus")] = 2,
    perform_trained: Annotated[bool, Input("Trained in Perform")] = False,
    gamble: Annotated[_Bonus, Input("Gamble bonus")] = 6,
    ante: Annotated[int, Input("Daily ante", unit="credits", least=1, most=10**9)] = 100,
    stake: Annotated[int, Input("Stake", unit="credits", least=0, most=10**12)] = 500,
    acrobatics: Annotated[
        _Bonus | None, Input("Acrobatics bonus", blank="untrained", group=_MORE)
    ] = None,
    venue: Annotated[int, Input("Venue modifier", least=-20, most=20, group=_MORE)] = 0,
    take_10: Annotated[bool, Input("Take 10 where allowed", group=_MORE)] = False,
    droid: Annotated[bool, Input("A droid", group=_MORE)] = False,
) -> Result:
    """Compare work, performing and gambling over some days, with the risk of ruin."""
    gambling.check_ante(ante)
    steady = Manner.TAKE_10 if take_10 else Manner.ROLL
    jobs = {}
    if profession is not None:
        jobs["Rented out" if droid else PROFESSION] = rules.profession_pay, profession, steady
    penalty = 0 if perform_trained else rules.UNTRAINED_PENALTY.value
    playing = steady if perform_trained else Manner.ROLL
    jobs[PERFORM] = rules.performance_pay, perform + venue - penalty, playing
    if acrobatics is not None:
        jobs["Acrobatics"] = rules.performance_pay, acrobatics + venue, steady
    daily = {name: rules.daily_odds(*job) for name, job in jobs.items()}
    daily["Labor"] = {rules.LABOR_PAY.value: Fraction(1)}
    daily["Begging"] = {rules.BEGGING_PAY.value: Fraction(1)}

    run = gambling.run_of(gamble, ante, stake, days)
    shown = sorted({days * at // _MOST_POINTS for at in range(_MOST_POINTS + 1)})
    averages = {name: mean(odds) for name, odds in daily.items()}
    series = {name: [pay * day for day in shown] for name, pay in averages.items()}
    series[_GAMBLING] = [run.profit[day] for day in shown]
    best = max(series, key=lambda name: series[name][-1])

    rolled = {name: days * min(odds) for name, odds in daily.items()}
    for name, (pay, bonus, manner) in jobs.items():
        if manner is Manner.ROLL:
            rolled[name] = sum(pay(dice.die(20, name) + bonus) for _ in range(days))
    rolled[_GAMBLING] = _gamble_out(dice, gamble, ante, stake, days)
    rows = [
        (name, half_up(line[-1]), rolled[name], _take(records, name, days, rolled[name]))
        for name, line in series.items()
    ]
    legend = {_GAMBLING: f"{_GAMBLING}, with a {percent(run.ruin)} risk of ruin"}
    lines = {legend.get(name, name): line for name, line in series.items()}
    blocks: list[Block] = [
        Value("best", "Pays best", best, lead=True),
        Value("best_total", "On average", series[best][-1], "cr", lead=True),
        *(_fill_in(at, m.character) for at, m in enumerate(records[PARTY].members, 1)),
        Chart("Average earnings", "Days", list(map(str, shown)), lines, kind="lines"),
        Table(
            f"Credits over {counted(days, 'day')}",
            ("Work", "Average", "Rolled", ""),
            rows,
            marked=[list(series).index(best)],
        ),
        Part(
            "The gambler's odds",
            [
                Value("ruin_chance", "Going broke", run.ruin, "chance"),
                Value("debt_chance", "Ending in debt", run.debt, "chance"),
                Value("gambling_total", "Average profit", run.profit[-1], "cr"),
            ],
        ),
    ]
    if droid:
        note = "A droid cannot take a job. Its owner rents it out and keeps the pay."
        blocks.append(Note(note, rule=rules.PROFESSION_RATE))
    return Result(blocks, working=list(_working(daily, penalty, run, stake // ante)))


def _take(records: Records, work: str, days: int, pay: int) -> Action:
    """The date stays, as the rest of the party may work the same days."""
    posting = Posting(f"{work}, {counted(days, 'day')}", pay)
    label = f"{'Pay' if pay < 0 else 'Take'} {show(abs(pay))}"
    return Action(f"take-{slug(work)}", label, lambda: post(records, posting, overdraw=True))


def _gamble_out(dice: Dice, bonus: int, ante: int, stake: int, days: int) -> int:
    purse = stake
    for _ in range(days):
        if purse >= ante:
            purse += ante * gambling.antes_won(dice.die(20, _GAMBLING), bonus)
    return purse - stake


def _working(
    daily: dict[str, dict[int, Fraction]], penalty: int, run: gambling.Run, antes: int
) -> Iterator[Step]:
    if penalty:
        yield Step(f"Performing untrained: −{penalty}, and no taking 10", rules.UNTRAINED_PENALTY)
    for name, odds in daily.items():
        span = f", from {show(min(odds))} to {show(max(odds))}" if len(odds) > 1 else ""
        yield Step(f"{name}: {show(mean(odds))} credits a day{span}", "saga/earning#comparing-them")
    yield Step(
        f"The stake is {counted(antes, 'ante')}. Play stops when less than one is left, "
        f"which happens in {percent(run.ruin)} of runs",
        "saga/gambling#the-risk-of-ruin",
    )


@per_campaign
def _fill_in(at: int, character: Character) -> Action:
    """A button that takes every bonus from a saved character's best trained skills."""
    sheet = Sheet(character)
    trained = {name: sheet.skill(name).total for name in sheet.trained}
    paying = set(map(slug, rules.PAYING_SKILLS.value))
    wisdom = sheet.modifier(Ability.WISDOM)
    wages = [
        bonus - sheet.modifier(KEY_ABILITY.value[name.skill]) + wisdom
        for name, bonus in trained.items()
        if name.skill == PROFESSION or slug(name.skill) in paying
    ]
    acts = [bonus for name, bonus in trained.items() if name.skill == PERFORM]
    bonuses = {
        "profession": max(wages, default=None),
        "perform": max(acts, default=sheet.skill(SkillName(PERFORM)).total),
        "gamble": sheet.skill(SkillName(Skill.GAMBLE.label)).total,
        "acrobatics": trained.get(SkillName(Skill.ACROBATICS.label)),
    }
    sets = {key: "" if bonus is None else str(offered(bonus)) for key, bonus in bonuses.items()}
    sets |= {"perform_trained": str(bool(acts)).lower(), "droid": str(sheet.droid).lower()}
    return Action(f"use-{at}", f"Use {character.name}", sets=sets)
