"""The whole board: the order of play, the hexes, the panel beside them, the roster and the log."""

from collections.abc import Iterator

from rules_py import Block, Export, Figure, Part, Step, Table, Value, calculator_link, show
from rules_py.html.markup import Child, Html, tag
from rules_py.saga.combat.board.action_panel import action_panel
from rules_py.saga.combat.board.desk import Desk, choice, row, setting
from rules_py.saga.combat.board.drawing import board_svg
from rules_py.saga.combat.board.maneuver_panel import maneuver_panel
from rules_py.saga.combat.board.recruits import Recruits
from rules_py.saga.combat.board.scene import Scene, framing
from rules_py.saga.combat.board.setup_panel import lifted_panel, over_panel, setup_panel
from rules_py.saga.combat.board.tokens import call_sign
from rules_py.saga.combat.fight import Fight, Phase
from rules_py.saga.combat.hexes import HEADINGS, Hex
from rules_py.saga.combat.piloting import speeds, waiting
from rules_py.saga.combat.rounds import turns
from rules_py.saga.ships.record import saved_ship

ZOOMS = range(-3, 5)
_HEADINGS = ("Ship", "State", "HP", "SR", "Reflex", "Steps", "Hex", "Heading", "Speed")
_LINES_SHOWN = 40


def screen(desk: Desk, recruits: Recruits, zoom: int, full: bool) -> list[Block]:
    """Everything that the GM sees of the fight."""
    fight, up = desk.fight, desk.up
    panel, scene = _panel(desk, recruits)
    fighting = {ship.side for _, ship in fight.present() if not ship.disabled}
    if fight.phase in (Phase.MANEUVER, Phase.ACTION) and len(fighting) < 2:
        end = desk.button(desk.ending(), "End the fight", tag("small", "No foes are left fighting"))
        panel = [row("", end, "ending"), panel]
    focus = None if scene.focus is None else (scene.ghost or fight.ships[scene.focus]).hex
    camera = framing(_in_view(fight, scene), focus, zoom)
    news = [tag("li", line) for line in fight.log[-fight.fresh :]] if fight.fresh > 0 else []
    drawing = tag(
        "div",
        tag("div", _order(desk, scene), class_="board-order", data_key="order"),
        tag(
            "div",
            board_svg(fight.ships, scene, camera),
            _view_buttons(zoom, full),
            class_="board-view",
            data_key="view",
        ),
        tag("div", panel, class_="board-panel", data_key="panel"),
        tag("ul", news, class_="board-news", aria_live="polite", data_key="news"),
        class_="board full" if full else "board",
    )
    caption = "Shaded hexes show the net modifier to hit. The roster lists where every ship is."
    return [
        Value("round", "Round", fight.round, lead=True),
        Value("phase", "Phase", fight.phase, lead=True),
        Value("acting", "Up now", "The GM" if up is None else fight.ships[up].name, lead=True),
        Figure(caption, drawing, desk.actions, "combat-board.js"),
        *_onward(desk),
        Part("Roster", [_roster(fight)], folded=True),
        *_log(fight),
    ]


def _panel(desk: Desk, recruits: Recruits) -> tuple[Child, Scene]:
    phase, taps = desk.fight.phase, desk.taps
    if phase is Phase.SETUP:
        return setup_panel(desk, recruits)
    if phase is Phase.OVER:
        return over_panel(desk)
    if taps.hex and taps.ship is not None:
        return lifted_panel(desk, taps.ship)
    return maneuver_panel(desk) if phase is Phase.MANEUVER else action_panel(desk)


def _onward(desk: Desk) -> Iterator[Block]:
    """Where the party's ship goes after a fight."""
    if desk.fight.phase is Phase.OVER and desk.fight.ours and (ship := saved_ship(desk.records)):
        yield calculator_link(f"The sheet of {ship.name}", "ship")
        if not ship.destroyed:
            yield calculator_link("Repair it", "workshop")


def _in_view(fight: Fight, scene: Scene) -> Iterator[Hex]:
    """Every ship, and room for the moves still to come."""
    for ship in fight.ships:
        if ship.present or (fight.phase is Phase.OVER and not ship.away):
            yield from ship.hexes
            if fight.phase is Phase.MANEUVER and ship.order is not None:
                yield ship.hex.step(ship.heading, speeds(ship)[-1])
    if scene.ghost:
        yield scene.ghost.hex


def _order(desk: Desk, scene: Scene) -> Iterator[Html]:
    """A chip for each ship: those still to go first, with the roll that put them there."""
    fight = desk.fight
    counts = {at: fight.ships[at].order for at in waiting(fight)}
    for turn in turns(fight):
        counts.setdefault(turn.ship, turn.initiative)
    fighting = fight.phase in (Phase.MANEUVER, Phase.ACTION)
    for at in [*counts, *(at for at, _ in fight.present() if at not in counts)]:
        ship, count = fight.ships[at], counts.get(at)
        yield choice(
            [
                tag("b", call_sign(ship)),
                ship.name,
                None if count is None else tag("small", show(count)),
            ],
            setting(ship=at + 1, hex=""),
            at == scene.focus,
            class_=f"{ship.side} gone" if fighting and count is None else ship.side,
            data_key=at,
        )


def _view_buttons(zoom: int, full: bool) -> Child:
    def button(face: str, label: str, **inputs: object) -> Html:
        return tag(
            "button", face, type="button", aria_label=label, title=label, **setting(**inputs)
        )

    return tag(
        "div",
        button("+", "Zoom in", zoom=min(zoom + 1, ZOOMS[-1])),
        button("−", "Zoom out", zoom=max(zoom - 1, ZOOMS[0])),
        button("⤡" if full else "⤢", "Leave full screen" if full else "Full screen", full=not full),
        class_="board-zoom",
    )


def _roster(fight: Fight) -> Table:
    rows = [
        (
            ship.name,
            "; ".join([ship.status, *(fault.label.lower() for fault in ship.faults)]),
            ship.hp,
            ship.shields,
            ship.reflex,
            ship.condition,
            str(ship.hex),
            HEADINGS[ship.heading % len(HEADINGS)],
            ship.speed,
        )
        for ship in fight.ships
    ]
    return Table("", _HEADINGS, rows)


def _log(fight: Fight) -> Iterator[Block]:
    if fight.log:
        whole = Export("The whole log", "fight.txt", "\n".join(fight.log) + "\n")
        yield Part("Log", [*map(Step, fight.log[-_LINES_SHOWN:]), whole], folded=True)
