"""Comparing CPython's replies with those of Pyodide running a site's own bundle."""

import json

from rules_py.browser import reply
from site_build.runtime.bundle import bundle
from site_build.runtime.trial import ask_pyodide


def differences(campaign, folder, requests, scratch):
    """Each request that the two answer differently, with where they part. Pyodide starts once."""
    written = bundle(campaign, folder, scratch)
    found = []
    for request, theirs in zip(
        requests, ask_pyodide(scratch, written.manifest, requests), strict=True
    ):
        with campaign.in_play():
            ours = json.dumps(reply(request))
        if ours != (theirs := json.dumps(theirs)):
            same = next(
                i for i, pair in enumerate(zip(ours, theirs, strict=False)) if len(set(pair)) > 1
            )
            start = max(0, same - 80)
            found.append((request, ours[start : same + 200], theirs[start : same + 200]))
    return found
