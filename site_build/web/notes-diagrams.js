// Draws `mermaid` fences. One that cannot be drawn stays as its source.

import { link, make, Remembered } from "./place.js";

const mermaid = new Remembered(async () => {
  const script = make("script", { src: link("assets/mermaid/mermaid.tiny.js") });
  await new Promise((loaded, failed) => {
    Object.assign(document.head.appendChild(script), { onload: loaded, onerror: failed });
  });
  const library = Reflect.get(globalThis, "mermaid");
  library.initialize({ startOnLoad: false, theme: "neutral", suppressErrorRendering: true });
  return library;
});

// Below this, labels cannot be read, and the drawing scrolls instead.
const SMALLEST_SCALE = 0.65;
let drawn = 0;

/** @param {Element} source */
export async function draw(source) {
  const { svg } = await (await mermaid.get()).render(`diagram-${drawn++}`, source.textContent);
  const frame = make("div", { class: "diagram", tabindex: "0" });
  frame.innerHTML = svg;
  const drawing = frame.querySelector("svg");
  drawing?.style.setProperty("min-width", `${drawing.viewBox.baseVal.width * SMALLEST_SCALE}px`);
  source.replaceWith(frame);
}
