"""A page for each world, and one that lists them by region."""

import json
from collections.abc import Iterator
from html import escape
from itertools import groupby
from urllib.parse import quote

from macros.markup import literal
from rules_py import Origin, calculator_link, show
from rules_py.core.campaign import Campaign
from rules_py.core.words import listed
from rules_py.general.worlds import REGIONS, Galaxy, World, galaxy
from rules_py.html.markup import origin_mark
from rules_py.saga.ships.ports import Port
from site_build.notes.addresses import segment
from site_build.site.listings import Entry, columns

MOST_PAGES = 5000
_OURS = origin_mark(Origin.PROJECT_DEFAULT)


def world_pages(campaign: Campaign) -> dict[str, str]:
    """Markdown by path. In a vast galaxy, only the most populous worlds have a page."""
    if "saga" not in campaign.rulesets or not (known := galaxy()).worlds:
        return {}
    ranked = sorted(known.worlds, key=lambda world: (not world.note, -(world.population or 0)))
    stems: dict[str, World] = {}
    for world in ranked[:MOST_PAGES]:
        stem = segment(world.name)
        while stem in stems or stem == "index":
            stem += "-world"
        stems[stem] = world
    lanes = _lanes_by_world(known)
    pages = {f"galaxy/{stem}.md": _page(w, lanes.get(w.name, [])) for stem, w in stems.items()}
    return pages | {"galaxy/index.md": "\n\n".join(_index(stems)) + "\n"}


def _lanes_by_world(known: Galaxy) -> dict[str, list[str]]:
    lanes: dict[str, list[str]] = {}
    for lane in known.lanes:
        for stop in lane.stops if lane.name else ():
            lanes.setdefault(known.names[stop], []).append(lane.name)
    return lanes


def _page(world: World, lanes: list[str]) -> str:
    goods = (
        f"{name} ({quality} {kind}, {code})" for name, kind, quality, code, _ in world.special_goods
    )
    facts = {
        "Region": world.region_name,
        "Sector": world.sector,
        "System": world.system,
        "Grid square": world.square,
        "Spacefaring people": "Not known" if world.population is None else show(world.population),
        "Spaceport": world.spaceport and Port(world.spaceport.lower()).label,
        "Trade code": "-".join(f"{part:02}" for part in world.trade_code),
        "Special goods": "; ".join(goods),
        "Lanes": listed(dict.fromkeys(lanes)),
    }
    rows = "".join(
        f"<dt>{label}</dt><dd>{literal(text)}{_OURS * (world.ours and label == 'Trade code')}</dd>"
        for label, text in facts.items()
        if text
    )
    links = "".join(f'<a href="../../{escape(to)}">{text}</a>' for text, to in _links(world))
    blocks = [
        f"---\naliases: [{json.dumps(world.name, ensure_ascii=False)}]\n---",
        f"# {literal(world.name)}",
        world.note and f"Read [our notes on {literal(world.name)}](../{quote(world.note)}).",
        f'<dl class="world-facts">{rows}</dl>',
        links and f'<p class="world-links" data-pagefind-ignore>{links}</p>',
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _links(world: World) -> Iterator[tuple[str, str]]:
    name = world.name
    if world.trade_code:
        yield calculator_link("Market", "market", world=name)
    if world.x is not None:
        yield calculator_link("Route here", "route", destination=name)
        yield calculator_link("Voyage here", "voyage", destination=name)
        yield calculator_link("Where next from here", "destinations", origin=name)
    yield calculator_link("Passengers", "passengers", origin=name)
    yield calculator_link("Freight", "freight", origin=name)


def _index(stems: dict[str, World]) -> Iterator[str]:
    yield "# Galaxy"
    yield 'See them all on <a href="../calculators/route/">the star map</a>.'
    order = {region: at for at, region in enumerate(REGIONS)}

    def place(item: tuple[str, World]) -> tuple[int, bool, str, str]:
        region = item[1].region
        return order.get(region, len(order)), not region, region, item[0]

    for region, items in groupby(
        sorted(stems.items(), key=place), lambda item: item[1].region_name
    ):
        yield f"## {literal(region or 'Elsewhere')}"
        links = columns((Entry(f"galaxy/{stem}/", world.name) for stem, world in items), "../")
        yield links.replace("%%", "%&#37;")  # or a name could open a comment
