import json
from cmath import rect
from math import dist
from random import Random

import pytest
from click.testing import CliRunner

from rules_py.general.worlds import World, square_at
from site_build.commands.import_galaxy import command
from site_build.data.files import Findings
from site_build.galaxy.entries import starter_file, starter_worlds
from site_build.galaxy.reading import read_galaxy

DICE = Random(3)
TRUE = {f"World {n}": (DICE.uniform(-7000, 9000), DICE.uniform(-9000, 7000)) for n in range(150)}


def run(folder, name, text, *more):
    (folder / name).write_text(text, encoding="utf-8")
    result = CliRunner().invoke(command, [str(folder / name), "--campaign", str(folder), *more])
    findings = Findings()
    data = read_galaxy(folder, (), findings)
    assert not findings.problems
    return {row[0]: World(*row) for row in data["worlds"]}, data["lanes"], result


def sheet(move, places=TRUE, grid=True):
    rows = (
        "{},{},{:.5f},{:.5f}\n".format(name, square_at(*place) * grid, *move(*place))
        for name, place in places.items()
    )
    return "Planet Name,Grid Square,X Coord,Y Coord\n" + "".join(rows)


def turned(x, y):
    point = complex(x, y) * rect(0.0731, 0.5)
    return point.real, point.imag


@pytest.mark.parametrize(
    ("move", "slack"),
    [
        (lambda x, y: (x / 10, y / 10), 0.02),
        (lambda x, y: (x / 1000 + 9, 10 - y / 1000), 0.02),
        (lambda x, y: (y * 1.5, -x * 1.5), 0.02),
        (lambda x, y: (x * 3.26156 + 5000, y * 3.26156), 20),
        (lambda x, y: (x * 0.0731 + 412, 380 - y * 0.0902), 200),
        (turned, 200),
    ],
)
def test_any_origin_scale_and_direction_comes_into_one_frame(tmp_path, move, slack):
    worlds, _, _ = run(tmp_path, "fan.csv", sheet(move))
    assert max(dist(worlds[name][1:3], place) for name, place in TRUE.items()) < slack


def test_without_squares_the_frame_comes_from_known_worlds(tmp_path):
    known = {world.name: world.place for world in starter_worlds().values()}
    text = sheet(lambda x, y: (x / 10 + 2000, -y / 10), known | TRUE, grid=False)
    worlds, _, _ = run(tmp_path, "fan.csv", text)
    assert dist(worlds["World 7"][1:3], TRUE["World 7"]) < 0.02


def test_a_scale_that_nothing_shows_is_reported_and_can_be_given(tmp_path):
    text = "name,x,y\nAa,0,0\nBb,3,4\n"
    (tmp_path / "given").mkdir()
    assert "taken as parsecs" in run(tmp_path, "fan.csv", text)[2].output
    assert run(tmp_path / "given", "fan.csv", text, "--square-width", "2")[0]["Bb"][1:3] == (
        1500,
        2000,
    )


def squares_and_offsets(name, x, y):
    across, down = x / 1000 + 9, 10 - y / 1000
    whole = {"Name": name, "Coord": square_at(x, y), "X": across // 1, "Y": down // 1}
    return whole | {"SubGridX": across % 1, "SubGridY": down % 1, "SunName": None}


def feature(name, x, y):
    geometry = {"type": "Point", "coordinates": [x / 10, y / 10]}
    return {
        "type": "Feature",
        "properties": {"name": name, "grid": square_at(x, y)},
        "geometry": geometry,
    }


def point(name, x, y):
    return {"name": name, "gridSquare": square_at(x, y).replace("-", ""), "x": x, "y": y}


def counted_squares(name, x, y):
    letter, row = square_at(x, y).split("-")
    return {"Planet": name, "Position": 3, "Grid X": letter, "Grid Y": row, "Coords": f"{x}, {y}"}


SYSTEMS = [
    point(f"{name} System", *place) | {"planets": [{"name": f"{name} b", "moons": ["Tiny"]}]}
    for name, place in TRUE.items()
]


def by_square():
    groups = {}
    for name, (x, y) in TRUE.items():
        groups.setdefault(square_at(x, y), []).append({"name": name, "coords": [x / 10, y / 10]})
    return groups


@pytest.mark.parametrize(
    "document",
    [
        [squares_and_offsets(name, *place) for name, place in TRUE.items()],
        {"type": "FeatureCollection", "features": [feature(n, *p) for n, p in TRUE.items()]},
        {n: {"grid": square_at(x, y), "position": {"x": x, "y": y}} for n, (x, y) in TRUE.items()},
        by_square(),
        {"meta": {"v": 1}, "data": {"planets": [point(n, *p) for n, p in TRUE.items()]}},
        {f"id{at}": point(n, *p) for at, (n, p) in enumerate(TRUE.items())},
        {"regions": [{"name": "Mid Rim", "sectors": [{"name": "A", "systems": SYSTEMS}]}]},
        {"values": [list(point("", 0, 0)), *([*point(n, *p).values()] for n, p in TRUE.items())]},
        [point(n, x, y) | {"y": DICE.random(), "z": y} for n, (x, y) in TRUE.items()],
        [counted_squares(n, *p) for n, p in TRUE.items()],
    ],
)
def test_the_finest_position_is_found_in_any_shape_of_json(tmp_path, document):
    worlds, _, _ = run(tmp_path, "fan.json", json.dumps(document))
    assert max(dist(worlds[name][1:3], place) for name, place in TRUE.items()) < 0.02


@pytest.mark.parametrize(
    "document",
    [
        {"Aa": "R16", "Bb": "K-9"},
        {"R-16": ["Aa"], "K-9": ["Bb"]},
        {
            "Outer Rim": {"Arkanis": {"Aa": {"grid": "R-16"}}},
            "Core": [{"name": "Bb", "grid": "K9"}],
        },
        {"Aa": [6500, -6500], "Bb": [-500, 500]},
    ],
)
def test_a_world_may_be_named_by_its_key_or_placed_by_its_group(tmp_path, document):
    worlds, _, _ = run(tmp_path, "fan.json", json.dumps(document))
    assert worlds.keys() - {world.name for world in starter_worlds().values()} == {"Aa", "Bb"}
    assert (worlds["Aa"].square, worlds["Bb"].square) == ("R-16", "K-9")


def test_a_group_gives_its_worlds_their_region_and_its_secrecy(tmp_path):
    document = {
        "Outer Rim Territories": [{"name": "Aa", "grid": "R-16"}],
        "hidden": [{"name": "Bb", "grid": "K-9", "secret": False}],
    }
    worlds, _, _ = run(tmp_path, "fan.json", json.dumps(document))
    assert (worlds["Aa"].region, "Bb" in worlds) == ("outer-rim", False)


def test_a_map_drawn_by_eye_still_comes_out_at_our_scale(tmp_path):
    known = {world.name: world.place for world in starter_worlds().values()}
    dice = Random(1)
    rough = {n: (x + dice.gauss(0, 900), y + dice.gauss(0, 900)) for n, (x, y) in known.items()}
    text = sheet(lambda x, y: (x / 7 + 300, 900 - y / 7), rough | TRUE, grid=False)
    worlds, _, _ = run(tmp_path, "fan.csv", text)
    assert max(dist(worlds[name][1:3], place) for name, place in TRUE.items()) < 700


def test_worlds_and_lanes_may_share_a_file(tmp_path):
    document = {
        "planets": [
            {"name": "Aa", "grid": "R-16"},
            {"name": "Nal Hutta & Nar Shaddaa", "grid": "T9"},
        ],
        "hyperlanes": [{"name": "New Way", "planets": ["Aa system", "Nal Hutta & Nar Shaddaa"]}],
    }
    lanes = "--lanes", str(tmp_path / "fan.json")
    worlds, charted, _ = run(tmp_path, "fan.json", json.dumps(document), *lanes)
    assert [list(worlds)[stop] for stop in charted[-1][2]] == ["Aa", "Nal Hutta"]
    assert (worlds["Nar Shaddaa"].square, "New Way" in worlds) == ("T-9", False)


FAN = """Name,Region,Grid,X,Y,Population
Tatooine,Outer Rim Territories,R-16,644.125,-673.5,7
Hoth,Outer Rim Territories,K-18,-94.5,-858.5,
Naboo,Mid Rim,O-17,334.5,-707.5,
=Evil,Core,L-9,10,10,
Haven,Core,M-9,150,50,
,Core,M-9,151,51,
haven,Core,M-9,152,52,
Nowhere,Core,,,,
Null,Core,N-7,225,268,
Ha'ven,Core,N-9,250,50,
"""


def test_it_replaces_the_starters_positions_and_keeps_the_gms_values(tmp_path):
    (tmp_path / "data").mkdir()
    own = (
        starter_file("worlds")
        .text.replace("O-17,3350,-7050", "A-1,,")
        .replace(",secret", ",secret,mine")
    )
    (tmp_path / "data/worlds.csv").write_text(f"My title\n{own}Haven,Mine,,,,5,,,,,yes,keep me\n")
    worlds, _, result = run(tmp_path, "fan.csv", FAN)
    assert worlds["Tatooine"][1:6] == (6441.25, -6735, "outer-rim", "", 200_000)
    assert worlds["Naboo"].square == "A-1"
    assert worlds["=Evil"].population is None
    assert ("Haven" in worlds, "Null" in worlds, "Ha'ven (N-9)" in worlds) == (False, True, True)
    text = (tmp_path / "data/worlds.csv").read_text(encoding="utf-8")
    assert text.startswith("My title\nname,")
    assert "Haven,Mine,M-9,1500,500,5,,,,,yes,keep me" in text
    assert "\n'=Evil," in text
    for words in (
        "no name (1): line 7",
        "repeated (1): haven (line 8)",
        "no position (1): Nowhere",
    ):
        assert words in result.output
    run(tmp_path, "fan.csv", FAN)
    assert (tmp_path / "data/worlds.csv").read_text(encoding="utf-8") == text


def test_semicolons_and_decimal_commas_give_the_same_galaxy(tmp_path):
    (tmp_path / "other").mkdir()
    european = "Planets of the galaxy\n\n" + FAN.replace(",", ";").replace(".", ",").replace(
        "Name", "NAME"
    )
    assert run(tmp_path / "other", "fan.csv", european)[:2] == run(tmp_path, "fan.csv", FAN)[:2]


def test_lanes_replace_the_starters_of_the_same_name(tmp_path):
    lanes = {"Corellinan Run": ["Coruscant", "Lost", "Tatooine"], "New Way": ["Hoth", "Haven"]}
    (tmp_path / "lanes.json").write_text(json.dumps(lanes))
    _, charted, result = run(tmp_path, "fan.csv", FAN, "--lanes", str(tmp_path / "lanes.json"))
    qualities = {name: quality for name, quality, _ in charted}
    assert (qualities["Corellian Run"], qualities["New Way"]) == ("super-hyperroute", "")
    assert [len(stops) for name, _, stops in charted if name.startswith("Corelli")] == [2, 8]
    assert "not on the map (1): Lost" in result.output


def test_importing_again_keeps_every_edit_and_every_secret(tmp_path):
    lanes = {"Corellinan Run": ["Coruscant", "Tatooine"], "New Way": ["Hoth", "Haven"]}
    (tmp_path / "lanes.json").write_text(json.dumps(lanes))
    (tmp_path / "data").mkdir()
    tables = tmp_path / "data/worlds.csv", tmp_path / "data/lanes.csv"
    tables[1].write_text(starter_file("lanes").text.replace("Ryloth,", "Ryloth,yes"))
    more = "--lanes", str(tmp_path / "lanes.json")
    assert "Corellian Run" not in [lane[0] for lane in run(tmp_path, "fan.csv", FAN, *more)[1]]
    edits = ("Core Worlds,M-9,1500,500,", "Wild Space,A-1,,,9"), ("Hoth > Haven", "Hoth > Naboo")
    for table, edit in zip(tables, edits, strict=True):
        assert edit[0] in table.read_text()
        table.write_text(table.read_text().replace(*edit))
    edited = [table.read_text() for table in tables]
    run(tmp_path, "fan.csv", FAN, *more)
    assert [table.read_text() for table in tables] == edited


@pytest.mark.parametrize("text", ["colour,size\nred,3\n", "name,climate\nAa,wet\n"])
def test_a_file_with_no_worlds_changes_nothing(tmp_path, text):
    result = run(tmp_path, "fan.csv", text)[2]
    assert (result.exit_code, "Nothing was imported" in result.output) == (1, True)
    assert not (tmp_path / "data").exists()


def test_a_total_does_not_become_a_world_when_rows_are_added_under_it(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/worlds.csv").write_text("name,population\nArn,5\nTotal,5\n", encoding="utf-8")
    worlds, _, _ = run(tmp_path, "fan.csv", "name,grid\nBex,M-9\n")
    assert list(worlds) == ["Arn", "Bex"]


def test_a_workbook_is_refused_as_one(tmp_path):
    *_, result = run(tmp_path, "fan.xlsx", "PK")
    assert result.exit_code == 1
    assert result.output.endswith("Save it as CSV: a workbook is not read.\n")
