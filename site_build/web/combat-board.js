// Turns a tap on an empty part of the combat board, or an arrow key, into a hex.

/** @type {WeakSet<Element>} */
const attached = new WeakSet();

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Element} figure */
export function attach(figure) {
  showWhoIsUp(figure);
  if (attached.has(figure)) return;
  attached.add(figure);

  /** @type {(q: number, r: number) => void} */
  const choose = (q, r) => {
    const hex = `${q}, ${r}`;
    // The next key goes on from here, even if it comes before the answer.
    figure.querySelector("svg[data-placing]")?.setAttribute("data-placing", hex);
    figure.dispatchEvent(new CustomEvent("calc-set", { bubbles: true, detail: { hex } }));
  };
  figure.addEventListener("click", (event) => {
    const { target, clientX, clientY } = /** @type {MouseEvent} */ (event);
    if (!(target instanceof Element) || target.closest("[role=button]")) return;
    const world = target.closest("svg[data-placing]")?.querySelector(".world");
    if (!(world instanceof SVGGraphicsElement)) return;
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      world.getScreenCTM()?.inverse(),
    );
    const r = Math.round(y / Number(world.dataset.down));
    choose(Math.round(x / Number(world.dataset.across) - r / 2), r);
  });
  figure.addEventListener("keydown", (event) => {
    const step = ARROWS[/** @type {KeyboardEvent} */ (event).key];
    const from = figure.querySelector("svg[data-placing]")?.getAttribute("data-placing");
    if (!step || !from || event.target instanceof HTMLSelectElement) return;
    event.preventDefault();
    const [q, r] = from.split(",").map(Number);
    choose(q + step[0], r + step[1]);
  });
}

/**
 * Slide the order of play sideways to the chosen ship. `scrollIntoView` would move the page too.
 * @param {Element} figure
 */
function showWhoIsUp(figure) {
  const chip = figure.querySelector(".board-order [aria-pressed=true]");
  if (!(chip instanceof HTMLElement && chip.parentElement)) return;
  const { scrollLeft, clientWidth } = chip.parentElement;
  const left = chip.offsetLeft;
  if (left < scrollLeft || left + chip.offsetWidth > scrollLeft + clientWidth) {
    chip.parentElement.scrollLeft = left;
  }
}
