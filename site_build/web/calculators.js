// Carries what a player types to Python, and Python's HTML back. It knows no calculator by name.

import { Filling } from "./calculator-filling.js";
import { morph } from "./calculator-morph.js";
import { root } from "./place.js";
import { download, RecordsBar } from "./records-bar.js";
import * as records from "./records.js";
import { ask, onProgress } from "./runtime.js";

const TYPING_MS = 250;
const NO_RECORDS = "The link does not carry the party's records. Export them to pass them on.";

/** @type {Map<HTMLFormElement, CalculatorForm>} */
const mounted = new Map();

records.changes.addEventListener("change", () => {
  for (const [form, calculator] of mounted) if (form.isConnected) calculator.recordsChanged();
});
// Someone who follows a link to a rule expects the same dice when they come back.
addEventListener("click", ({ target }) => {
  if (!(target instanceof Element && target.closest("a[href]:not([data-command])"))) return;
  for (const calculator of mounted.values()) calculator.leave();
}, { capture: true });
onProgress((fraction) => {
  for (const calculator of mounted.values()) calculator.showProgress(fraction);
});

/** @param {Element} article */
export function mount(article) {
  for (const form of mounted.keys()) if (!form.isConnected) mounted.delete(form);
  for (const form of article.querySelectorAll("form[data-calculator]")) {
    if (form instanceof HTMLFormElement && !mounted.has(form)) {
      mounted.set(form, new CalculatorForm(form));
    }
  }
}

class CalculatorForm {
  #filling;
  /** Counts changes, so that an answer to older inputs is never shown. */
  #edition = 0;
  #touched = false;
  #acting = false;
  #seenRevision = "";
  /** @type {Promise<void> | undefined} */
  #working;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #mirroring;
  #query = location.search.slice(1);
  #form;
  #bar;
  #notice = document.createElement("div");
  #voice = document.createElement("p");

  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.#form = form;
    this.#filling = new Filling(form);
    this.#notice.className = "calc-notice";
    this.#notice.role = "alert";
    this.#voice.className = "calc-voice";
    this.#voice.role = "status";
    form.append(this.#notice);
    if ("records" in form.dataset) {
      this.#bar = new RecordsBar((work) => work && this.#perform(work));
      form.append(this.#bar.element);
    }
    form.append(this.#voice);
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("input", ({ target }) => {
      if (!(target instanceof HTMLInputElement || target instanceof HTMLSelectElement)) return;
      if (!target.name) return;
      this.#filling.take(target);
      this.#set({});
    });
    form.addEventListener("click", (event) => this.#press(event));
    form.addEventListener("keydown", (event) => {
      // A shape in a figure is not a button, so the keyboard does not press it by itself.
      if (event.target instanceof SVGElement && [" ", "Enter"].includes(event.key)) {
        this.#press(event);
      }
    });
    form.addEventListener("calc-set", (event) => {
      this.#set(/** @type {CustomEvent} */ (event).detail);
    });
    this.refresh();
    this.showProgress(0);
    this.#attachFigures();
  }

  /** Ask again. While a request is out, any number of changes make just one more. */
  refresh() {
    this.#edition++;
    this.#form.dataset.state = "loading";
    return this.#working ??= this.#catchUp();
  }

  /** The form that made the change asks again by itself, once its inputs are settled. */
  recordsChanged() {
    if (!this.#acting) this.refresh();
  }

  leave() {
    this.#filling.remember(this.#query);
  }

  /** @param {number} fraction */
  showProgress(fraction) {
    this.#part(".calc-head").style.setProperty("--progress", String(fraction));
    if (this.#working) this.#part(".calc-status").textContent = "Starting…";
  }

  /** @param {string} selector */
  #part(selector) {
    return /** @type {HTMLElement} */ (this.#form.querySelector(selector));
  }

  /** @param {Record<string, string>} inputs */
  #set(inputs) {
    this.#filling.set(inputs);
    this.#touched = true;
    return this.refresh();
  }

  /** @param {records.Held} held */
  #request(held) {
    return {
      calculator: this.#form.dataset.calculator,
      inputs: { ...this.#filling.inputs },
      seed: this.#filling.seed,
      records: held.text,
      root: root.pathname,
      form: this.#form.getAttribute("id"),
    };
  }

  async #catchUp() {
    let edition;
    do {
      edition = this.#edition;
      const held = await records.current();
      if (held.text !== null) this.#form.toggleAttribute("data-stale", true);
      try {
        const reply = await ask(this.#request(held));
        if (reply.refused) throw new Error(reply.refused);
        if (edition === this.#edition) this.#show(reply, held);
      } catch (error) {
        if (edition === this.#edition) this.#fail(error);
      }
      this.#bar?.show(held);
    } while (edition !== this.#edition);
    this.#working = undefined;
    this.#part(".calc-status").textContent = "";
  }

  /**
   * @param {Record<string, any>} reply
   * @param {records.Held} held
   */
  #show(reply, held) {
    const form = this.#form;
    // The lead is above the inputs, which must not jump when it gives way to a message.
    const lead = this.#part(".calc-lead");
    const body = this.#part(".calc-body");
    if (!reply.ok) body.style.setProperty("--lead", `${lead.offsetHeight}px`);
    morph(body, reply.html);
    this.#notice.innerHTML = reply.notice;
    this.#seenRevision = held.revision;
    form.toggleAttribute("data-stale", false);
    if (!this.#acting) form.dataset.state = reply.ok ? "ready" : "error";
    this.#attachFigures();
    if (!this.#touched) return;
    this.#voice.textContent = reply.say;
    this.#voice.classList.remove("aloud");
    this.#mirror(reply.link);
  }

  /**
   * Say for a moment what a button did, as its effect may be nowhere on this page.
   * @param {string} text
   */
  #announce(text) {
    this.#voice.textContent = text;
    this.#voice.classList.add("aloud");
    this.#voice.getAnimations().forEach((fading) => fading.currentTime = 0);
  }

  /** @param {string} link */
  #mirror(link) {
    // A full link pins what the records filled in, which a page that changes them must not do.
    const typed = String(new URLSearchParams(this.#filling.inputs));
    this.#query = this.#bar ? typed : link.split("?")[1] ?? "";
    const write = () => this.leave();
    // A new address costs as much as an answer, and Safari throws after 100 in 10 seconds.
    clearTimeout(this.#mirroring);
    if (document.activeElement?.matches("input")) this.#mirroring = setTimeout(write, TYPING_MS);
    else write();
  }

  #attachFigures() {
    for (const figure of this.#form.querySelectorAll("figure[data-script]")) {
      import(`./${figure.getAttribute("data-script")}`)
        .then((module) => module.attach(figure))
        .catch((error) => this.#complain(error));
    }
  }

  /** @param {unknown} error */
  #complain(error) {
    const note = document.createElement("p");
    note.className = "calc-note warning";
    note.textContent = error instanceof Error ? error.message : String(error);
    this.#notice.replaceChildren(note);
    return note;
  }

  /** @param {unknown} error */
  #fail(error) {
    this.#form.dataset.state = "error";
    this.#complain(error).insertAdjacentHTML(
      "beforeend",
      ' <button type="button" data-command="retry">Try again</button>',
    );
  }

  /** @param {Event} event */
  #press(event) {
    const target = /** @type {Element} */ (event.target);
    const pressed = target.closest("[data-action], [data-set], [data-command]");
    if (!(pressed instanceof HTMLElement || pressed instanceof SVGElement)) return;
    event.preventDefault();
    const { action, set, command } = pressed.dataset;
    if (action) {
      if (!this.#acting) this.#perform(this.#act(action, pressed)); // a double tap pays once
    } else if (set) this.#set(JSON.parse(set));
    else this.#command(command, pressed).catch((error) => this.#complain(error));
  }

  /**
   * See a change to the records through, and show where it leaves them.
   * @param {Promise<Record<string, any> | void>} work Gives Python's reply, if it was asked.
   */
  async #perform(work) {
    this.#acting = true;
    this.#form.dataset.state = "loading";
    const [outcome] = await Promise.allSettled([work]);
    this.#acting = false;
    const height = this.#form.offsetHeight;
    await this.#set({});
    // A much shorter answer, such as a voyage's report after its plan, would end above the screen.
    const shrunk = height - this.#form.offsetHeight > innerHeight / 2;
    if (shrunk) this.#part(".calc-output").scrollIntoView();
    if (outcome.status === "rejected") this.#complain(outcome.reason);
    else if (outcome.value?.refused) this.#notice.innerHTML = outcome.value.notice;
    else if (outcome.value) this.#announce(outcome.value.say);
  }

  /**
   * @param {string | undefined} command
   * @param {Element} pressed
   */
  async #command(command, pressed) {
    const { text = '""', filename = "" } = pressed.parentElement?.dataset ?? {};
    if (command === "save-text") return download(filename, JSON.parse(text));
    if (command === "retry") return this.refresh();
    if (command === "print") return print();
    if (command === "reset") this.#filling.reset();
    if (command === "roll") this.#filling.reseed();
    if (command === "reset" || command === "roll") return this.#set({});
    await this.#working;
    await navigator.clipboard.writeText(
      pressed instanceof HTMLAnchorElement ? pressed.href : JSON.parse(text),
    );
    if (command === "copy-link" && this.#bar) this.#announce(`Copied. ${NO_RECORDS}`);
    else this.#voice.textContent = "Copied.";
    pressed.toggleAttribute("data-done", true);
    setTimeout(() => pressed.removeAttribute("data-done"), 2000);
  }

  /**
   * @param {string} action
   * @param {Element} pressed
   */
  async #act(action, pressed) {
    const promised = pressed.textContent;
    await this.#working;
    const offered = [...this.#form.querySelectorAll(`[data-action="${CSS.escape(action)}"]`)];
    if (!offered.some((button) => button.textContent === promised)) {
      throw new Error("The answer changed before that could be done. Check it and press again.");
    }
    const seen = this.#seenRevision;
    const reply = await ask({ ...this.#request(await records.current()), action });
    if (reply.refused) return reply;
    await records.save(seen, reply.records, reply.label);
    this.#filling.reseed();
    this.#filling.set(reply.sets);
    return reply;
  }
}
