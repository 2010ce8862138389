// What a player has put in a form, and its dice. The page's history keeps them for Back and Reload.

/** What chat apps and mailers add to a link that is passed around. */
const TRACKING = /^(utm_.*|fbclid|gclid|igshid|mc_[ce]id)$/;

/** A restored worker repeats its own random numbers, so every seed comes from the browser. */
function newSeed() {
  return crypto.getRandomValues(new Uint32Array(1))[0];
}

/** @param {HTMLInputElement | HTMLSelectElement} control */
function isEdited(control) {
  if (control instanceof HTMLSelectElement) return !control.selectedOptions[0]?.defaultSelected;
  if (control.type === "checkbox") return control.checked !== control.defaultChecked;
  return control.value !== control.defaultValue;
}

export class Filling {
  /**
   * Only what was preset, linked or touched: Python fills in the rest.
   * @type {Record<string, string>}
   */
  inputs = {};
  seed = newSeed();
  #form;
  #key;
  #path = location.pathname;

  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.#form = form;
    this.#key = `${form.getAttribute("id")} ${form.dataset.calculator}`;
    this.reset();
    const left = history.state?.[this.#key];
    if (left) {
      this.inputs = {};
      this.seed = left.seed;
      this.set(left.inputs);
    } else if ("ownPage" in form.dataset) {
      for (const [name, text] of new URLSearchParams(location.search)) {
        if (!TRACKING.test(name)) this.set({ [name]: text });
      }
    }
    // A quick player types before this script arrives.
    for (const control of this.#controls()) if (isEdited(control)) this.take(control);
  }

  /**
   * Change some inputs, which makes the answer on show an old one.
   * @param {Record<string, string>} inputs
   */
  set(inputs) {
    Object.assign(this.inputs, inputs);
    this.#form.toggleAttribute("data-stale", true);
  }

  /** @param {HTMLInputElement | HTMLSelectElement} control */
  take(control) {
    const { name } = control;
    let text = control.value;
    if (control instanceof HTMLInputElement && control.type === "checkbox") {
      const ticked = this.#controls().filter((box) => box.name === name && box.checked);
      text = control.hasAttribute("value")
        ? ticked.map((box) => box.value).join(",")
        : String(control.checked);
    }
    // A cell means nothing without the list of its table's rows.
    const rows = this.#controls().find((other) => name.startsWith(`${other.name}.`));
    if (rows) this.inputs[rows.name] ??= rows.value;
    this.set({ [name]: text });
  }

  reset() {
    this.inputs = JSON.parse(this.#form.dataset.presets ?? "{}");
  }

  reseed() {
    delete this.inputs.seed;
    delete this.inputs.rolls;
    this.seed = newSeed();
  }

  /**
   * Write to the history, unless the page has already changed.
   * @param {string} query For the address, if the form has the page to itself.
   */
  remember(query) {
    if (location.pathname !== this.#path || !this.#form.isConnected) return;
    const address = "ownPage" in this.#form.dataset ? this.#path + (query && `?${query}`) : null;
    const state = { ...history.state, [this.#key]: { inputs: this.inputs, seed: this.seed } };
    const kept = JSON.stringify(state) === JSON.stringify(history.state);
    // Even a write that changes nothing would hold up the next page.
    if (!kept || (address && address !== location.pathname + location.search)) {
      history.replaceState(state, "", address);
    }
  }

  #controls() {
    const found = this.#form.querySelectorAll("input[name], select[name]");
    return /** @type {HTMLInputElement[]} */ ([...found]);
  }
}
