// Turns a tap on an empty part of the combat board into the hex under it.

/** @type {WeakSet<Element>} */
const attached = new WeakSet();

/** @param {Element} figure */
export function attach(figure) {
  showWhoIsUp(figure);
  if (attached.has(figure)) return;
  attached.add(figure);
  figure.addEventListener("click", (event) => {
    const { target, clientX, clientY } = /** @type {MouseEvent} */ (event);
    if (!(target instanceof Element) || target.closest("[role=button]")) return;
    const world = target.closest("svg[data-placing]")?.querySelector(".world");
    if (!(world instanceof SVGGraphicsElement)) return;
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      world.getScreenCTM()?.inverse(),
    );
    const r = Math.round(y / Number(world.dataset.down));
    const q = Math.round(x / Number(world.dataset.across) - r / 2);
    figure.dispatchEvent(
      new CustomEvent("calc-set", { bubbles: true, detail: { hex: `${q}, ${r}` } }),
    );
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
