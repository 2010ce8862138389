// Pointer work on the star map: drag, pinch, wheel, keys, and a tap to choose a world.

import { BUTTONS_ACROSS, paint, readSky } from "./star-map-paint.js";

/** @typedef {import("./star-map-paint.js").View} View */
/** @typedef {import("./star-map-paint.js").Shown} Shown */

/** @type {WeakMap<HTMLCanvasElement, StarMap>} */
const maps = new WeakMap();
/**
 * A refusal takes the map away for a moment, and it should come back as it was.
 * @type {WeakMap<Element, View>}
 */
const views = new WeakMap();

const TAP_PIXELS = 8;
const REACH_PIXELS = 24;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
/** @type {Record<string, number>} */
const ZOOMS = { in: 1.8, out: 1 / 1.8, "+": 1.8, "=": 1.8, "-": 1 / 1.8 };

/** @param {HTMLElement} figure */
export function attach(figure) {
  const canvas = figure.querySelector("canvas");
  const shown = figure.querySelector("[data-shown]")?.getAttribute("data-shown");
  if (!canvas || !shown) return;
  const map = maps.get(canvas) ?? new StarMap(canvas);
  maps.set(canvas, map);
  map.show(shown);
}

class StarMap {
  #canvas;
  #card;
  #sky;
  /** @type {View} */
  #view;
  /** @type {Shown} */
  #shown = { path: [], offLane: [], marked: [] };
  #shownText = "";
  #chosen = -1;
  /** A choice made on the map leaves it where the player put it. */
  #stay = false;
  /** @type {Map<number, {x: number, y: number}>} */
  #pointers = new Map();
  #dragged = 0;
  #frame = 0;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    const box = /** @type {HTMLElement} */ (canvas.parentElement);
    const form = canvas.closest("form") ?? box;
    this.#canvas = canvas;
    this.#card = /** @type {HTMLElement} */ (box.querySelector(".star-map-card"));
    this.#sky = readSky(canvas);
    this.#view = views.get(form) ?? { x: 0, y: 0, scale: 0 };
    views.set(form, this.#view);
    new ResizeObserver(() => this.#view.scale ? this.#repaint() : this.#fit()).observe(canvas);

    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#dragged = this.#pointers.size ? Infinity : 0;
      this.#pointers.set(event.pointerId, this.#point(event));
    });
    canvas.addEventListener("pointermove", (event) => this.#drag(event));
    canvas.addEventListener("pointercancel", (event) => this.#pointers.delete(event.pointerId));
    canvas.addEventListener("pointerup", (event) => this.#pointers.delete(event.pointerId));
    // A tap's own click would land on a card that opened under the finger on `pointerup`.
    canvas.addEventListener("click", (event) => {
      if (this.#dragged < TAP_PIXELS) this.#choose(this.#nearest(this.#point(event)));
    });
    canvas.addEventListener("dblclick", (event) => this.#zoom(ZOOMS.in, this.#point(event)));
    canvas.addEventListener("wheel", (event) => {
      // Until the map has been touched, the wheel goes on scrolling the page.
      if (!event.ctrlKey && !box.contains(document.activeElement)) return;
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
      this.#zoom(2 ** (-Math.max(-150, Math.min(150, pixels)) / 200), this.#point(event));
    }, { passive: false });
    canvas.addEventListener("keydown", (event) => this.#key(event));
    box.addEventListener("click", (event) => this.#press(event));
  }

  /** @param {string} text */
  show(text) {
    if (text === this.#shownText) return;
    this.#shownText = text;
    this.#shown = JSON.parse(text);
    if (!this.#view.scale || (!this.#stay && !this.#inView())) this.#fit();
    else this.#repaint();
    this.#stay = false;
  }

  /**
   * Pixels from the middle of the canvas.
   * @param {MouseEvent} event
   */
  #point(event) {
    const box = this.#canvas.getBoundingClientRect();
    return {
      x: event.clientX - box.left - box.width / 2,
      y: event.clientY - box.top - box.height / 2,
    };
  }

  /** @param {number} world */
  #at(world) {
    const { x, y, scale } = this.#view;
    return { x: (this.#sky.xs[world] - x) * scale, y: (y - this.#sky.ys[world]) * scale };
  }

  #inView() {
    const { clientWidth, clientHeight } = this.#canvas;
    return [...this.#shown.path, ...this.#shown.marked].map((world) => this.#at(world))
      .every(({ x, y }) => Math.abs(x) < clientWidth / 2 && Math.abs(y) < clientHeight / 2);
  }

  /** Frame what the answer shows, or the whole galaxy. */
  #fit(whole = false) {
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    if (!width) return;
    const shown = [...this.#shown.path, ...this.#shown.marked];
    let [left, right, bottom, top] = [Infinity, -Infinity, Infinity, -Infinity];
    for (const world of whole || !shown.length ? this.#sky.names.keys() : shown) {
      const [x, y] = [this.#sky.xs[world], this.#sky.ys[world]];
      [left, right] = [Math.min(left, x), Math.max(right, x)];
      [bottom, top] = [Math.min(bottom, y), Math.max(top, y)];
    }
    const least = this.#sky.grid[2] * 2;
    const scale = Math.min(
      Math.max(width - BUTTONS_ACROSS - 50, 10) / Math.max(right - left, least),
      Math.max(height - 70, 10) / Math.max(top - bottom, least),
    );
    Object.assign(this.#view, { x: (left + right) / 2, y: (bottom + top) / 2, scale });
    this.#pan(-BUTTONS_ACROSS / 3, 0);
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  #pan(right, down) {
    this.#view.x -= right / this.#view.scale;
    this.#view.y += down / this.#view.scale;
    this.#repaint();
  }

  /** @param {number} factor */
  #zoom(factor, about = { x: 0, y: 0 }) {
    this.#pan(-about.x, -about.y);
    this.#view.scale = Math.min(20, Math.max(1e-4, this.#view.scale * factor));
    this.#pan(about.x, about.y);
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const from = this.#pointers.get(event.pointerId);
    if (!from) return;
    const to = this.#point(event);
    const other = [...this.#pointers.values()].find((point) => point !== from);
    this.#pointers.set(event.pointerId, to);
    this.#dragged += Math.hypot(to.x - from.x, to.y - from.y);
    if (!other) return this.#pan(to.x - from.x, to.y - from.y);
    const [before, after] = [from, to].map(({ x, y }) => Math.hypot(x - other.x, y - other.y));
    this.#pan((to.x - from.x) / 2, (to.y - from.y) / 2);
    if (before && after) {
      this.#zoom(after / before, { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 });
    }
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key in ARROWS) this.#pan(ARROWS[key][0] * 40, ARROWS[key][1] * 40);
    else if (key in ZOOMS) this.#zoom(ZOOMS[key]);
    else if (key === "Enter") this.#choose(this.#nearest({ x: 0, y: 0 }, Infinity));
    else if (key === "Escape") this.#choose(-1);
    else return;
    event.preventDefault();
  }

  /** @param {Event} event */
  #press(event) {
    const { zoom, pick } = /** @type {HTMLElement} */ (event.target).dataset;
    if (zoom === "fit") {
      const before = JSON.stringify(this.#view);
      this.#fit();
      if (before === JSON.stringify(this.#view)) this.#fit(true);
    } else if (zoom) this.#zoom(ZOOMS[zoom]);
    if (!pick) return;
    const detail = { [pick]: this.#sky.names[this.#chosen] };
    this.#stay = true;
    this.#choose(-1);
    this.#canvas.focus({ preventScroll: true });
    this.#canvas.dispatchEvent(new CustomEvent("calc-set", { bubbles: true, detail }));
  }

  /**
   * Worlds are listed busiest first, and a busier one wins a near tie.
   * @param {{x: number, y: number}} point
   */
  #nearest(point, reach = REACH_PIXELS) {
    let best = -1;
    for (const world of this.#sky.names.keys()) {
      const { x, y } = this.#at(world);
      const apart = Math.hypot(x - point.x, y - point.y);
      if (apart < reach) [best, reach] = [world, apart - 2];
    }
    return best;
  }

  /** @param {number} world */
  #choose(world) {
    const card = this.#card;
    this.#chosen = world;
    card.hidden = world < 0;
    if (world >= 0) {
      card.children[0].textContent = this.#sky.names[world];
      const about = [this.#sky.regionNames[this.#sky.regions[world]], this.#square(world)];
      card.children[1].textContent = about.filter(Boolean).join(" · ");
      card.toggleAttribute("data-above", this.#at(world).y > 0);
      for (const button of card.querySelectorAll("button")) {
        button.hidden = !button.form?.elements.namedItem(button.dataset.pick ?? "");
      }
    }
    this.#repaint();
  }

  /** @param {number} world */
  #square(world) {
    const { grid: [west, north, square], xs, ys } = this.#sky;
    const letter = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"[Math.floor((xs[world] - west) / square)];
    const row = Math.ceil((north - ys[world]) / square);
    return letter && row > 0 ? `${letter}-${row}` : "";
  }

  #repaint() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      if (!this.#view.scale) return;
      paint(this.#canvas, this.#sky, this.#view, this.#shown, this.#chosen);
      const { x, y, scale } = this.#view;
      this.#canvas.dataset.view = `${x} ${y} ${scale}`;
    });
  }
}
