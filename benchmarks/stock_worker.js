// The yardstick: the site's worker as Pyodide's manual would have it, with the rules as source.

const root = new URL("../../", import.meta.url).href;

/** @param {{manifest: string}} files */
async function start({ manifest }) {
  const stock = `${root}assets/0123456789/`;
  const get = (/** @type {string} */ path) => fetch(root + path);
  const source = fetch(`${stock}rules.zip`).then((response) => response.arrayBuffer());
  const listed = get(manifest).then((response) => response.json());
  const campaign = listed.then(async ({ campaign }) => (await get(campaign)).text());
  const { loadPyodide } = await import(`${stock}pyodide.mjs`);
  const pyodide = await loadPyodide();
  pyodide.unpackArchive(await source, "zip");
  const rules = pyodide.pyimport("rules_py.browser");
  rules.start(await campaign);
  const { datasets } = await listed;

  /** @param {object} request */
  return async (request) => {
    while (true) {
      const reply = rules.handle(JSON.stringify(request));
      const { needs } = JSON.parse(reply);
      if (!needs) return reply;
      rules.give(needs, datasets[needs] ? await (await get(datasets[needs])).text() : "null");
    }
  };
}

const started = start(JSON.parse(self.name));
self.onmessage = async ({ data: { request } }) => {
  if (request) postMessage({ reply: await (await started)(request) });
};
