from pathlib import Path
from random import Random

from benchmarks.generated_inputs import some_inputs
from rules_py.core.campaign import Campaign
from rules_py.core.catalogue import calculators
from site_build.data.campaign import read_campaign
from tests.parity import differences

SAMPLE = Path(__file__).parents[3]

FURTHER = [
    {"calculator": "hyperspace", "inputs": {"parsecs": "1e4", "use_computer": "-5"}, "seed": 2**53},
    {"calculator": "hyperspace", "inputs": {"parsecs": "far"}},
    {"calculator": "hiperspace"},
]


def defaults(campaign, seeds):
    with campaign.in_play():
        return [{"calculator": each.name, "seed": seed} for each in calculators() for seed in seeds]


def test_every_calculator_gives_the_same_seeded_reply_in_pyodide(tmp_path):
    campaign, _ = read_campaign(SAMPLE)
    requests = defaults(campaign, seeds=(7, 2**32 - 1))
    assert {"hyperspace", "dice"} <= {request["calculator"] for request in requests}
    with campaign.in_play():
        requests += [
            {"calculator": each.name, "inputs": some_inputs(each, Random(seed)), "seed": seed}
            for each in calculators()
            for seed in range(4)
        ]
    assert differences(campaign, SAMPLE, requests + FURTHER, tmp_path) == []


def test_a_ruleset_that_builds_on_another_works_with_that_one_off(tmp_path):
    campaign = Campaign(rulesets=("forum",))
    assert differences(campaign, SAMPLE, defaults(campaign, seeds=(7,)), tmp_path) == []
