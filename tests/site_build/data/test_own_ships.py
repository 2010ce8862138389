import pytest

from rules_py.saga.ships.stock import hulls, stock_ship
from site_build.data.campaign import read_campaign

GUNS = "name,points,price,kind,damage\nRail gun,2,3000,cannon,6d8x2\n"
SHIPS = (
    "name,size,hp,price,hyperdrive,weapons\n"
    "Gnat,huge,40,12000,1.5,Rail gun + linked; Light ion cannon\n"
)


def campaign_with(folder, **files):
    (folder / "data").mkdir()
    for name, text in files.items():
        (folder / "data" / name.replace("_", ".")).write_text(text, encoding="utf-8")
    return read_campaign(folder, rulesets=["saga"])


@pytest.mark.parametrize(
    "ships",
    [
        {"ships_csv": SHIPS},
        {
            "ships_csv": "Our ships\n\nShip;Size;Hit Points;Used Price;Hyperdrive;Weapons;Backup\n"
            'Gnat;Huge;40;12 000;1,5;"RAIL GUN+Linked; light ion cannon";None\n'
        },
        {
            "ships_yml": "- {name: Gnat, size: huge, hp: 40, price: 12000, hyperdrive: x1.5,\n"
            "   weapons: [Rail gun + linked, Light ion cannon]}\n"
        },
    ],
)
def test_a_gms_ship_carries_the_gms_weapons(tmp_path, ships):
    campaign, problems = campaign_with(tmp_path, emplacements_csv=GUNS, **ships)
    assert not problems
    with campaign.in_play():
        ship = stock_ship("Gnat")
    assert (ship.max_hp, ship.base_price, ship.hyperdrive) == (40, 12_000, 1.5)
    assert [str(weapon.damage) for weapon in ship.weapons] == ["7d8x2", "3d10x2"]


def test_a_misspelled_weapon_is_reported_with_its_line(tmp_path):
    ships = SHIPS.replace("Rail gun", "Rale gun")
    _, (problem,) = campaign_with(tmp_path, emplacements_csv=GUNS, ships_csv=ships)
    assert (problem.line, "Did you mean Rail gun?" in problem.message) == (2, True)


def test_a_gms_hull_replaces_its_namesake_and_a_secret_one_stays_out(tmp_path):
    ships = "name,size,hp,secret\nx-wing,huge,7,\nGhost,huge,9,yes\n"
    campaign, _ = campaign_with(tmp_path, ships_csv=ships)
    with campaign.in_play():
        assert stock_ship("X-wing").max_hp == 7
        assert not {"X-wing", "Ghost"} & set(hulls())
