import json

import pytest

from rules_py.core.campaign import Campaign
from rules_py.general.worlds import GALAXY, World
from site_build.data.campaign import read_campaign
from site_build.data.files import Findings
from site_build.data.on_demand import open_campaign
from site_build.galaxy.entries import starter_file
from site_build.galaxy.pages import world_pages
from site_build.galaxy.reading import read_galaxy
from site_build.notes.model import FrontMatter
from tests.support import ask

WORLDS = """name,region,sector,grid,x,y,population,spaceport,trade_code,special_goods,secret
Arn,Core,,L-9,120.125,40,1500000,A,50-50-70,Bacta: superior agricultural 25,
Bex,Outer Rim,Cinder sector,M-9,,,,,,,
Cinder,Outer Rim,,N-9,,,900,E,,,
Dol,Mid Rim,,O-9,,,0,X,,,
"""
LANES = "name,quality,worlds\nCinder Run,major,Arn > Cinder > Dol\n"


def read(folder, worlds=WORLDS, lanes=LANES, notes=(), gm=False):
    (folder / "data").mkdir(exist_ok=True)
    (folder / "data/worlds.csv").write_text(worlds, encoding="utf-8")
    (folder / "data/lanes.csv").write_text(lanes, encoding="utf-8")
    findings = Findings()
    return read_galaxy(folder, notes, findings, gm=gm), findings


def by_name(data):
    return {row[0]: World(*row) for row in data["worlds"]}


def note(name, secret=False, **properties):
    return FrontMatter(f"docs/{name}.md", f"Places/{name}.md", name, properties, secret)


def test_the_starter_galaxy_is_sound_and_marked_as_ours():
    findings = Findings()
    data = read_galaxy(None, (), findings)
    worlds = by_name(data)
    assert not findings.problems
    assert 75 <= len(worlds) <= 90
    assert worlds["Tatooine"].square == "R-16"
    assert all(world.ours == bool(world.trade_code) for world in worlds.values())
    written = (
        row.split(",")[2].split(" > ") for row in starter_file("lanes").text.splitlines()[1:]
    )
    assert [len(stops) for stops in written] == [len(lane[2]) for lane in data["lanes"]]


def test_cells_are_read_and_blanks_are_not_zero(tmp_path):
    worlds = by_name(read(tmp_path)[0])
    assert worlds["Arn"][:8] == ("Arn", 120.125, 40, "core", "", 1_500_000, "A", [50, 50, 70])
    assert worlds["Arn"].special_goods == [["Bacta", "agricultural", "superior", 25, None]]
    assert worlds["Bex"][1:3] == (1500, 500)
    assert (worlds["Bex"].population, worlds["Dol"].population) == (None, 0)


def test_a_european_spreadsheet_gives_the_same_galaxy(tmp_path):
    worlds = """Our worlds;;

PLANET;Region;Sector;Grid square;X;Y;Population;Spaceport class;Trade Code;Special goods
Arn;CORE WORLDS;;l9;120,125 pc;40;1.500.000;Class A;50 – 50 – 70;Bacta (superior agricultural, 25)
;;;;
Bex;Outer Rim Territories;Cinder\u00a0sector;M 9;;;unknown
Cinder;the outer rim;;N-9;;;900;landing field
Dol;Mid-Rim;;O-9;;;0;none
Total;;;;;;1.500.900
"""
    lanes = "Lane;Type;Stop\nCinder Run;Major hyperlane;ARN\n;;cinder\n;;Dol\n"
    clean = read(tmp_path)[0]
    data, findings = read(tmp_path, worlds, lanes)
    assert (data, findings.problems) == (clean, [])


@pytest.mark.parametrize(
    "date", ["25/10/1970", "10/25/70", "1970-10-25", "25-Oct-70", "25866", "25.10.70"]
)
def test_a_trade_code_that_became_a_date_says_so(tmp_path, date):
    [error] = read(tmp_path, WORLDS.replace("50-50-70", date))[1].errors
    assert (error.line, "into a date" in error.message) == (2, True)


SECRET_ROW = {"worlds": WORLDS.replace("900,E,,,", "900,E,,,yes")}


SECRET_NOTES = [
    note("cinder", secret=True),
    note("Cinder (planet)", secret=True),
    note("The last base", secret=True, aliases=["Cinder"]),
]


@pytest.mark.parametrize("how", [SECRET_ROW, *({"notes": [each]} for each in SECRET_NOTES)])
def test_a_secret_world_on_a_public_lane_is_nowhere(tmp_path, how):
    data, findings = read(tmp_path, **how)
    with (campaign := Campaign(data={GALAXY: data})).in_play():
        published = json.dumps([data, world_pages(campaign), ask("route").blocks[3].drawing])
    assert "cinder" not in published.lower()
    assert data["lanes"] == [["", "major", [0, 2]]]
    assert [line for _, line, _ in findings.secrets] == [4]
    assert not findings.problems
    assert "Cinder" in by_name(read(tmp_path, **how, gm=True)[0])


def test_published_records_may_not_name_a_secret_world(tmp_path):
    read(tmp_path, **SECRET_ROW)
    records = {"format": 1, "sections": {"saga.trade.log": {"location": "Cinder"}}}
    (tmp_path / "data/records.json").write_text(json.dumps(records), encoding="utf-8")
    campaign, [problem] = read_campaign(tmp_path, rulesets=["saga"])
    assert (campaign.records, problem.level, "Cinder" in problem.message) == ({}, "error", True)
    assert read_campaign(tmp_path, rulesets=["saga"], gm=True)[0].records == records["sections"]


def test_a_gms_private_note_beside_a_public_one_hides_only_itself(tmp_path):
    notes = [note("Cinder"), note("Cinder", secret=True, population=5)]
    assert by_name(read(tmp_path, notes=notes)[0])["Cinder"].population == 900


def test_notes_extend_and_define_worlds_but_people_and_cities_are_not_worlds(tmp_path):
    notes = [
        note("Bex", Population="2 billion", region="[[Wild Space]]"),
        note("Arn", grid="A-1"),
        note("Eel", type="planet", grid="P-9", trade_code="10-11-12"),
        note("Orin", world="Bex", grid="M-9"),
        note("Mos Town", population=400, region="Dunes"),
        note("Hush", secret=True, type="world", grid="Q-9"),
    ]
    worlds = by_name(read(tmp_path, notes=notes)[0])
    assert list(worlds) == ["Arn", "Bex", "Cinder", "Dol", "Eel"]
    assert (worlds["Bex"].population, worlds["Bex"].region) == (2 * 10**9, "wild-space")
    assert (worlds["Arn"].square, worlds["Eel"].trade_code) == ("A-1", [10, 11, 12])


def test_a_misspelled_stop_is_named_with_its_line(tmp_path):
    [problem] = read(tmp_path, lanes="from,to\nArn,Cindre\n")[1].problems
    assert (problem.line, problem.message[-21:]) == (2, " Did you mean Cinder?")


def test_a_worlds_name_stays_text_on_its_page(tmp_path):
    data, _ = read(tmp_path, 'name,grid,region\n"<b>A/B</b> [[x]]%%",L-9,<i>%%\n', "")
    with (campaign := Campaign(data={GALAXY: data})).in_play():
        pages = world_pages(campaign)
    assert list(pages) == ["galaxy/b-a-b-b-x.md", "galaxy/index.md"]
    shown = "".join(page.rpartition("---\n")[2] for page in pages.values())
    assert not [mark for mark in ("<b>", "<i>", "%%") if mark in shown]


def test_the_command_line_follows_a_note_that_turns_secret(tmp_path):
    read(tmp_path)
    (tmp_path / "docs").mkdir()
    (tmp_path / "public").mkdir()
    config = "site_name: T\ndocs_dir: public\ntheme: material\nplugins: [compendium]\n"
    (tmp_path / "mkdocs.yml").write_text(config, encoding="utf-8")
    for text, known in (("Ash.", True), ("Ash.", True), ("---\nsecret: true\n---\nAsh.", False)):
        if not known or not (tmp_path / "docs/Cinder.md").exists():
            (tmp_path / "docs/Cinder.md").write_text(text, encoding="utf-8")
        assert ("Cinder" in by_name(open_campaign(tmp_path)[0].data[GALAXY])) == known


def test_a_heading_over_a_regions_worlds_is_no_world(tmp_path):
    data, findings = read(tmp_path, WORLDS.replace("Bex", "OUTER RIM TERRITORIES,,,\nBex"))
    assert list(by_name(data)) == ["Arn", "Bex", "Cinder", "Dol"]
    assert not findings.problems


@pytest.mark.parametrize(
    "lanes",
    [
        "Lane,Quality,Stop 1,Stop 2,Stop 3,Stop 4\nCinder Run,major,Arn,Cinder,Dol,",
        "Lane,Quality,World,Order\nCinder Run,major,Dol,10\n,,Arn,1\nCinder Run,,Cinder,2",
    ],
)
def test_stops_in_columns_or_in_numbered_rows(tmp_path, lanes):
    data, findings = read(tmp_path, lanes=lanes)
    assert data["lanes"] == [["Cinder Run", "major", [0, 2, 3]]]
    assert not findings.problems
