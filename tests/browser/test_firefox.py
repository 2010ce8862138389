"""Playwright cannot drive a stock Firefox, so a page plays the player and tells the server."""

import json
import shutil
import subprocess
import time

import pytest

from tests.browser.small_campaign import editions, server  # noqa: F401

# ruff: noqa: F811

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
NO_OTHER_HOSTS = 'user_pref("network.dns.disabled", true); user_pref("network.proxy.type", 0);'
PLAYER = """<!doctype html><body><script type="module">
async function until(find) {
  for (;;) {
    const found = await find();
    if (found) return found;
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}
async function answer(name, input, text, key) {
  const frame = document.createElement("iframe");
  frame.src = `/rim/calculators/${name}/`;
  document.body.replaceChildren(frame);
  const settled = () => until(() =>
    frame.contentDocument?.querySelector("form[data-state=ready], form[data-state=error]"));
  const form = await settled();
  form.elements[input].value = text;
  form.elements[input].dispatchEvent(new Event("input", { bubbles: true }));
  await settled();
  return form.querySelector(".calc-notice").textContent ||
    form.querySelector(`[data-value=${key}]`).value;
}
const stored = (name) => caches.open(`compendium:/rim/:${name}`).then((cache) => cache.keys());
const seen = [await answer("hyperspace", "parsecs", "2,400", "hours")];
await until(async () => (await stored("snapshot")).length === 2);
await until(async () => (await stored("files")).some(({ url }) => url.endsWith("start.bin")));
const snapshot = await caches.open("compendium:/rim/:snapshot");
await snapshot.put("/witness", new Response());
seen.push(await answer("odd", "mode", "calendar", "other"));
seen.push(Boolean(await caches.match("/witness")));  // a failed restore discards the whole cache
fetch(`/seen/${encodeURIComponent(JSON.stringify(seen))}`);
</script>"""


@pytest.mark.skipif(not FIREFOX, reason="Firefox is not on PATH")
def test_calculators_work_on_a_first_visit_and_from_the_snapshot(server, tmp_path):
    (tmp_path / "index.html").write_text(PLAYER, encoding="utf-8")
    (tmp_path / "user.js").write_text(NO_OTHER_HOSTS, encoding="utf-8")
    server.sites["/player/"] = tmp_path
    command = [FIREFOX, "--headless", "--no-remote", "--profile", tmp_path]
    with subprocess.Popen([*command, f"{server.origin}/player/"]) as firefox:
        deadline, reports = time.monotonic() + 180, []
        while not reports and time.monotonic() < deadline:
            time.sleep(0.1)
            reports = [path for path in server.requested if path.startswith("/seen/")]
        firefox.terminate()
    assert [json.loads(path.removeprefix("/seen/")) for path in reports] == [["96", "6", True]]
