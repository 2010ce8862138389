"""The columns of the worlds and lanes tables, and what people write in them."""

import re
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

from rules_py.core.errors import RulesError
from rules_py.core.numbers import read_number
from rules_py.core.words import slug
from rules_py.general.worlds import REGIONS, middle_of
from site_build.data.sheets import Columns

FARTHEST = 1_000_000
LONGEST_NAME = 100
MOST_PEOPLE = 10**18


def spellings(**headings: str) -> dict[str, str]:
    """Other headings by field, from each field's list of them."""
    return {other: field for field, others in headings.items() for other in others.split()}


WORLD_COLUMNS = Columns(
    (
        "name", "region", "sector", "grid", "x", "y", "population", "spaceport", "trade_code",
        "special_goods", "system", "coordinates",
    ),
    spellings(
        name="world planet world-name planet-name",
        region="galactic-region region-name",
        sector="sector-name",
        grid="square grid-square grid-coordinates grid-coordinate grid-coords grid-ref map-grid "
        "grid-reference grid-location",
        x="x-coordinate x-coord coord-x pos-x x-pos position-x x-position x-pc x-parsecs",
        y="y-coordinate y-coord coord-y pos-y y-pos position-y y-position y-pc y-parsecs",
        population="pop spacefaring-population spacefaring spacefarers",
        spaceport="spaceport-class port port-class starport starport-class",
        trade_code="trade code trade-codes world-trade-code",
        special_goods="special specials special-good goods",
        system="star-system system-name",
        coordinates="coords coord position",
    ),
    whole=("population",),
    fractional=("x", "y"),
)  # fmt: skip
LANE_COLUMNS = Columns(
    ("name", "worlds", "quality", "start", "end", "route", "order"),
    spellings(
        name="lane hyperlane lane-name route-name hyperroute",
        worlds="stops planets systems waypoints path world stop planet system",
        quality="type class kind route-quality route-type lane-type lane-quality",
        start="from origin source a",
        end="to destination target b",
        order="sequence seq step stop-number stop-order",
    ),
    keys=("worlds", "start"),
)

_UNKNOWN = {"", "unknown", "n-a", "na", "null", "tbd", "nan", "unspecified"}
_SQUARE = re.compile(r"\(?([A-Za-z])\s*[-–—/ ,]?\s*(\d\d?)\)?")
_CODE = re.compile(r"(\d\d?)\s*([-–—/., ])\s*(\d\d?)\s*\2\s*(\d\d?)|(\d\d)()(\d\d)(\d\d)")
_DATE = re.compile(
    r"\d{5}|\d{4}[-/.]\d\d?[-/.]\d\d?\b.*|\d\d?[-/.] ?\d\d?[-/.] ?\d{4}\b.*"
    r"|(?=.*\d).*\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec).*|\d{4}-\d\d-\d\dt.*"
)
_PORTS = {
    "major": "A", "standard": "B", "minor": "C", "outpost": "D", "landing-field": "E",
    "none": "X", "no": "X",
}  # fmt: skip
_QUALITIES = ("super-hyperroute", "major", "minor", "obscure", "uncharted")
_GOOD_WORDS = re.compile(
    r"\b(basic|middle|high|superior)(?:[ -]quality)?[ ,/:-]+(agricultural|material|industrial)\b"
    r"|\b(agricultural|material|industrial)[ ,/:-]+(basic|middle|high|superior)\b",
    re.IGNORECASE,
)
_GOOD_FIGURES = re.compile(r"\D*(\d\d?)(?:\W+at (.+?))?\W*")


def is_unknown(cell: Any) -> bool:
    """Whether a cell only says that nobody knows."""
    return (
        isinstance(cell, str)
        and len(cell) < 12
        and cell[:1] not in "0123456789"
        and slug(cell) in _UNKNOWN
    )


def text_of(cell: Any) -> str:
    """A short name, without the brackets of a link."""
    if isinstance(cell, list) and len(cell) == 1:
        cell = cell[0]
    if isinstance(cell, dict | list | bool) or len(str(cell)) > LONGEST_NAME:
        raise RulesError(f"expected a name of up to {LONGEST_NAME} characters.")
    text = str(cell)
    if text.startswith("[[") and text.endswith("]]"):
        text = text[2:-2].partition("|")[0].rpartition("/")[2]
    return " ".join(text.split())


def region_of(cell: Any) -> str:
    """A key of `REGIONS`, or the GM's own words."""
    return _region(text_of(cell))


@lru_cache(maxsize=256)
def _region(text: str) -> str:
    def stem(name: str) -> str:
        return re.sub(r"^the-|-(territor(y|ies)|regions?|worlds?)$|-", "", slug(name))

    first = stem(re.split(r"[,(/]", text)[0])  # as in `Inner Rim, The Slice`
    return next((key for key in REGIONS if stem(key) == first), text)


def square_of(cell: Any) -> tuple[float, float]:
    """The middle of a square written as `R-16` or `r16`."""
    if not (found := _SQUARE.fullmatch(text_of(cell))):
        raise RulesError(f"expected a square such as R-16, found “{cell}”.")
    return middle_of(found[1].upper(), int(found[2]))


def is_square(cell: Any) -> bool:
    """Whether a cell names a grid square."""
    return isinstance(cell, str) and len(cell) < 12 and bool(_SQUARE.fullmatch(cell))


def figure_of(cell: Any, most: int = 10**15) -> float:
    """A position along one axis."""
    try:
        number = float(text_of(cell))
    except ValueError:
        number = float(read_number(text_of(cell)))
    if not abs(number) <= most:
        raise RulesError(f"expected a number within {most:,} of zero, found “{cell}”.")
    return number


def pair_of(cell: Any) -> list[Any]:
    """The first two numbers of `120, -45`, `POINT(120 -45)`, a list, or an x and a y."""
    if isinstance(cell, dict):
        by_axis = {key.lower(): value for key, value in cell.items()}
        cell = [by_axis.get("x"), by_axis.get("y")]
    elif not isinstance(cell, list):
        inside = re.sub(r"^[A-Za-z ]*[(\[]|[)\]]$", "", text_of(cell)).strip()
        cell = (
            re.split(r"\s*[;/]\s*|,?\s+", inside)
            if re.search(r"[;/\s]", inside)
            else inside.split(",")
        )
    if len(cell) not in (2, 3) or None in cell[:2]:
        raise RulesError("expected an x and a y, such as 6400, -6700.")
    return list(cell[:2])


def population_of(cell: Any) -> int:
    """People, written as `200000`, `200,000` or `1.5 billion`."""
    text = text_of(cell).lower().lstrip("~≈")
    people = 0 if text in ("none", "uninhabited") else read_number(text)
    if not 0 <= people <= MOST_PEOPLE or people != int(people):
        raise RulesError(f"expected a whole number of people, found “{cell}”.")
    return int(people)


def spaceport_of(cell: Any) -> str:
    """A class letter."""
    words = re.sub(r"^class-|-(class|spaceport|port)$", "", slug(text_of(cell)))
    letter = _PORTS.get(words) or words.partition("-")[0].upper()
    if letter not in tuple("ABCDEX"):
        raise RulesError(f"expected a class from A to E, or X for none, found “{cell}”.")
    return letter


def trade_code_of(cell: Any) -> list[int]:
    """The three numbers of `50-50-70`."""
    text = text_of("-".join(map(str, cell)) if isinstance(cell, list) else cell).lower()
    if text == "none":
        return []
    found = _CODE.fullmatch(text)
    code = [int(part) for part in found.groups() if part and part.isdecimal()] if found else []
    a_date = found and found[2] in ("/", ".") and min(code[:2]) <= 12 and max(code[:2]) <= 31
    if a_date or _DATE.fullmatch(text):
        raise RulesError(
            f"a spreadsheet has turned this trade code into a date, “{cell}”. Format the column "
            "as text, then type the code again, like 25-10-70."
        )
    if not code:
        raise RulesError(f"expected three numbers such as 50-50-70, found “{cell}”.")
    return code


def special_goods_of(cell: Any) -> list[list[Any]]:
    """Goods written as `Bacta: superior agricultural 25`, each perhaps ending `at 90000`."""
    items = cell if isinstance(cell, list) else [cell]
    texts = [text for item in items for text in _good_texts(item) if text.strip()]
    if len(texts) > 20:
        raise RulesError("a world may have up to 20 special goods.")
    return [_special_good(text) for text in texts]


def _good_texts(item: Any) -> list[str]:
    if not isinstance(item, dict):
        return re.split(r"[;|\n]|(?<=[\d)]),\s*(?!at )(?=[^\W\d])", str(item))
    if "name" not in item:
        return [f"{name}: {value}" for name, value in item.items()]
    name, quality, category = (item.get(key, "") for key in ("name", "quality", "category"))
    price = f" at {item['price']}" if "price" in item else ""
    return [f"{name}: {quality} {category} {item.get('code', item.get('trade_code', ''))}{price}"]


def _special_good(text: str) -> list[Any]:
    words = _GOOD_WORDS.search(text[:200])
    figures = words and _GOOD_FIGURES.fullmatch(text[words.end() : 200])
    name = text[: words.start()].strip(" :(,-–—=") if words else ""
    if not (words and figures and name):
        raise RulesError(
            f"expected “Bacta: superior agricultural 25”, found “{text[:60].strip()}”."
        )
    price = read_number(figures[2]) if figures[2] else None
    if price is not None and not 1 <= price <= 10**9:
        raise RulesError(f"the price of {name} must be from 1 to a billion credits a ton.")
    category, quality = (words[2] or words[3]).lower(), (words[1] or words[4]).lower()
    return [text_of(name), category, quality, int(figures[1]), price and int(price)]


def quality_of(cell: Any) -> str:
    """A lane's quality, from `Major`, `major hyperlane` and the like."""
    first = slug(text_of(cell)).partition("-")[0].removesuffix("hyperroute")
    for quality in _QUALITIES:
        if first == quality.partition("-")[0]:
            return quality
    raise RulesError(f"expected a quality ({', '.join(_QUALITIES)}), found “{cell}”.")


def stops_of(cell: Any) -> list[str]:
    """The names along a lane, with `>`, semicolons or commas between them."""
    if isinstance(cell, list):
        named = (
            item.get("name") or item.get("Name") if isinstance(item, dict) else item
            for item in cell
        )
        return [text_of(item) for item in named if item]
    between = r"-*>|[;|\n→]| [-–—] "
    parts = re.split(between if re.search(between, str(cell)) else ",", str(cell))
    return [text_of(part.strip()) for part in parts if part.strip()]


_READERS: dict[str, Callable[[Any], Any]] = {
    "region": region_of,
    "sector": text_of,
    "grid": square_of,
    "x": partial(figure_of, most=FARTHEST),
    "y": partial(figure_of, most=FARTHEST),
    "population": population_of,
    "spaceport": spaceport_of,
    "trade_code": trade_code_of,
    "special_goods": special_goods_of,
    "system": text_of,
}


def read_world(cells: dict[str, Any]) -> tuple[dict[str, Any], list[str]]:
    """What a world's cells mean, and what is wrong in those that could not be read."""
    values, faults = {}, []
    cells = {field: cell for field, cell in cells.items() if not is_unknown(cell)}
    if (both := cells.get("coordinates")) is not None:
        try:
            cells = (
                {"grid": both} if is_square(both) else dict(zip("xy", pair_of(both), strict=True))
            ) | cells
        except RulesError as error:
            faults.append(f"coordinates: {error}")
    for field, cell in cells.items():
        try:
            if field in _READERS:
                values[field] = _READERS[field](cell)
        except RulesError as error:
            faults.append(f"{field.replace('_', ' ')}: {error}")
    if ("x" in values) != ("y" in values):
        values.pop("x" if "x" in values else "y")
        if ("x" in cells) != ("y" in cells):
            faults.append("give both x and y, or neither.")
    return values, faults
