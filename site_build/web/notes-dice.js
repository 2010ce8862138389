// The tray in which a tapped roll is shown. Python rolls, reads the table and works out the odds.

import { make, root } from "./place.js";
import { ask, onProgress } from "./runtime.js";

let latest = 0;

/**
 * @param {HTMLElement} button
 * @param {HTMLElement} article
 */
export async function roll(button, article) {
  const turn = ++latest;
  const table = "table" in button.dataset ? button.closest("table") : null;
  const rows = [...table?.tBodies[0].rows ?? []];
  const expression = table?.dataset.roll ?? button.dataset.dice ?? "";
  const request = table
    ? { calculator: "roll-table", inputs: { die: expression, table: rows.map(asLine).join("") } }
    : { calculator: "dice", inputs: { expression } };
  const tray = trayFor(button, article, expression);
  const stopListening = onProgress((fraction) => tray.progress.value = fraction);
  try {
    const seed = crypto.getRandomValues(new Uint32Array(1))[0];
    const reply = await ask({ ...request, seed, root: root.href, form: "dice-tray" });
    if (turn !== latest) return;
    if (!reply.ok) throw new Error(reply.refused ?? reply.say);
    tray.finish("ready", reply.say, ...answerIn(reply.html));
    rows.forEach((row, at) => row.classList.toggle("rolled", at + 1 === reply.values.row));
  } catch (error) {
    const message = /** @type {Error} */ (error).message;
    if (turn === latest) tray.finish("error", message, make("p", { class: "dice-fault" }, message));
  } finally {
    stopListening();
  }
}

/**
 * A row as the calculator takes it, with its marked dice in backticks.
 * @param {HTMLTableRowElement} row
 */
function asLine(row) {
  const copy = /** @type {HTMLTableRowElement} */ (row.cloneNode(true));
  for (const die of copy.querySelectorAll(".dice")) die.replaceWith(`\`${die.textContent}\``);
  const [totals, ...others] = [...copy.cells].map((cell) => cell.textContent.replace(/\s+/g, " "));
  return `${totals}: ${others.filter(Boolean).join(" · ")}\n`;
}

/**
 * A calculator's answer without its form.
 * @param {string} html
 */
function answerIn(html) {
  const template = make("template");
  template.innerHTML = html;
  const extras = ".calc-inputs, .calc-foot, .calc-output > details";
  for (const extra of template.content.querySelectorAll(extras)) extra.remove();
  return [...template.content.children];
}

/**
 * Show the page's one tray, waiting for a roll. It is kept, so that the focus stays in it.
 * @param {HTMLElement} button
 * @param {HTMLElement} article
 * @param {string} expression
 */
function trayFor(button, article, expression) {
  const tray = article.querySelector(".dice-tray") ?? article.appendChild(newTray());
  const part = (
    /** @type {string} */ name,
  ) => /** @type {HTMLElement} */ (tray.querySelector(`.dice-${name}`));
  const progress = make("progress", { "aria-label": "Fetching the dice" });
  const close = () => {
    tray.remove();
    button.focus({ preventScroll: true });
  };
  tray.setAttribute("data-state", "loading");
  part("title").textContent = expression;
  part("answer").replaceChildren(progress);
  part("again").onclick = () => roll(button, article);
  part("close").onclick = close;
  /** @type {HTMLElement} */ (tray).onkeydown = ({ key }) => {
    if (key === "Escape") close();
  };
  part("again").focus({ preventScroll: true });
  return {
    progress,
    /**
     * @param {string} state
     * @param {string} spoken
     * @param {Element[]} answer
     */
    finish(state, spoken, ...answer) {
      tray.setAttribute("data-state", state);
      part("answer").replaceChildren(...answer);
      part("voice").textContent = spoken;
    },
  };
}

function newTray() {
  return make(
    "section",
    { class: "calc dice-tray", role: "dialog", "aria-label": "Dice" },
    make("div", { class: "dice-answer", tabindex: "0" }),
    make(
      "p",
      { class: "calc-buttons" },
      make("b", { class: "dice-title" }),
      make("button", { type: "button", class: "dice-again" }, "Roll again"),
      make("button", { type: "button", class: "dice-close" }, "Close"),
    ),
    make("span", { class: "calc-voice dice-voice", role: "status" }),
  );
}
