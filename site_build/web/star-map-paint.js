// Paints the star map from the lists that Python wrote on its canvas.

/**
 * The point in the middle of the canvas, and the pixels for one unit of the map.
 * @typedef {{x: number, y: number, scale: number}} View
 */
/** @typedef {{path: number[], offLane: boolean[], marked: number[]}} Shown */
/** @typedef {ReturnType<typeof readSky>} Sky */

const SPACE = "#070b1d";
const GOLD = "#ffc857";
const STARS = [
  "#fff3c4",
  "#ffe08a",
  "#ffb877",
  "#ff9fb2",
  "#d7a5ff",
  "#8fb8ff",
  "#7fe0e8",
  "#9be3a4",
  "#d4d977",
  "#a9b0c9",
];
/** Width and color by quality, best first. */
const LANES = /** @type {const} */ ([
  [2, "#4f8fe0"],
  [1, "#3c6cb0"],
  [1, "#33517f"],
  [1, "#2d3d5f"],
  [1, "#4a3350"],
]);
const MOST_LABELS = 70;
const MOST_LABELS_TRIED = 600;

/** @param {HTMLCanvasElement} canvas */
export function readSky(canvas) {
  const { names = "", places = "", regions = "", lanes = "[]", grid = "[]" } = canvas.dataset;
  const figures = places.split(" ").map(Number);
  const column = (/** @type {number} */ at) => figures.filter((_, index) => index % 3 === at);
  return {
    names: names.split("\n"),
    xs: column(0),
    ys: column(1),
    regions: column(2),
    regionNames: regions.split("\n"),
    /** Each is a quality, then worlds. */
    lanes: /** @type {number[][]} */ (JSON.parse(lanes)),
    /** The west and north edges of square A-1, and a square's width. */
    grid: /** @type {number[]} */ (JSON.parse(grid)),
  };
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Sky} sky
 * @param {View} view
 * @param {Shown} shown
 * @param {number} chosen
 */
export function paint(canvas, sky, view, shown, chosen) {
  const { clientWidth: width, clientHeight: height } = canvas;
  const sharpness = Math.min(devicePixelRatio, 2);
  const [across, down] = [Math.round(width * sharpness), Math.round(height * sharpness)];
  if (canvas.width !== across || canvas.height !== down) {
    [canvas.width, canvas.height] = [across, down];
  }
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
  pen.setTransform(sharpness, 0, 0, sharpness, 0, 0);
  pen.fillStyle = SPACE;
  pen.fillRect(0, 0, width, height);
  const painter = new Painter(pen, sky, view, width, height);
  painter.grid();
  painter.lanes();
  const visible = painter.stars();
  painter.course(shown);
  const ends = shown.path.length ? [shown.path[0], shown.path[shown.path.length - 1]] : [];
  const picked = chosen < 0 ? [] : [chosen];
  painter.rings(shown.marked, "#7fd9a0", 5);
  painter.rings(ends, GOLD, 6);
  painter.rings(picked, "#fff", 9);
  painter.labels([...picked, ...ends, ...shown.marked], visible);
}

class Painter {
  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Sky} sky
   * @param {View} view
   * @param {number} width
   * @param {number} height
   */
  constructor(pen, sky, view, width, height) {
    this.pen = pen;
    this.sky = sky;
    this.scale = view.scale;
    this.width = width;
    this.height = height;
    this.left = width / 2 - view.x * view.scale;
    this.top = height / 2 + view.y * view.scale;
    this.xs = sky.xs.map((x) => this.left + x * view.scale);
    this.ys = sky.ys.map((y) => this.top - y * view.scale);
  }

  grid() {
    const { pen } = this;
    const [west, north, square] = this.sky.grid;
    const step = square * this.scale;
    const [x, y] = [this.left + west * this.scale, this.top - north * this.scale];
    pen.fillStyle = "#151d3b";
    for (let line = 0; line <= 26; line++) {
      pen.fillRect(Math.round(x + line * step), y, 1, 26 * step);
      pen.fillRect(x, Math.round(y + line * step), 26 * step, 1);
    }
    if (step < 12) return;
    pen.fillStyle = "#7683b3";
    pen.font = "10px system-ui, sans-serif";
    pen.textBaseline = "middle";
    for (let line = 0; line < 26; line++) {
      pen.fillText(String.fromCharCode(65 + line), x + (line + 0.5) * step - 3, 9);
      pen.fillText(String(line + 1), 3, y + (line + 0.5) * step);
    }
  }

  lanes() {
    const { pen, xs, ys } = this;
    // Lines of one device pixel are many times quicker to draw, which a crowded map needs.
    const crowded = xs.length > 5000;
    LANES.forEach(([width, color], quality) => {
      pen.beginPath();
      for (const lane of this.sky.lanes) {
        if (lane[0] !== quality) continue;
        pen.moveTo(xs[lane[1]], ys[lane[1]]);
        for (let at = 2; at < lane.length; at++) pen.lineTo(xs[lane[at]], ys[lane[at]]);
      }
      pen.lineWidth = crowded ? 1 / pen.getTransform().a : width;
      pen.strokeStyle = color;
      pen.stroke();
    });
  }

  /** Gives the worlds in view, busiest first. */
  stars() {
    const { pen, xs, ys, width, height } = this;
    /** @type {number[]} */
    const visible = [];
    for (let world = 0; world < xs.length; world++) {
      const [x, y] = [xs[world], ys[world]];
      if (x > -4 && y > -4 && x < width + 4 && y < height + 4) visible.push(world);
    }
    const round = visible.length < 400;
    const size = round ? 5 : 2;
    const taken = new Uint8Array(round ? 0 : (width + 8) * (height + 8));
    STARS.forEach((color, region) => {
      pen.fillStyle = color;
      pen.beginPath();
      for (const world of visible) {
        if (Math.min(this.sky.regions[world], STARS.length - 1) !== region) continue;
        const [x, y] = [xs[world], ys[world]];
        if (round) {
          pen.moveTo(x, y);
          pen.arc(x, y, size / 2, 0, 7);
        } else if (!taken[((y + 4) >> 2) * width + ((x + 4) >> 2)]++) {
          pen.fillRect(Math.round(x) - 1, Math.round(y) - 1, size, size);
        }
      }
      pen.fill();
    });
    return visible;
  }

  /** @param {Shown} shown */
  course({ path, offLane }) {
    const { pen, xs, ys } = this;
    pen.strokeStyle = GOLD;
    pen.lineWidth = 3;
    offLane.forEach((dashed, at) => {
      pen.setLineDash(dashed ? [6, 4] : []);
      pen.beginPath();
      pen.moveTo(xs[path[at]], ys[path[at]]);
      pen.lineTo(xs[path[at + 1]], ys[path[at + 1]]);
      pen.stroke();
    });
    pen.setLineDash([]);
  }

  /**
   * @param {number[]} worlds
   * @param {string} color
   * @param {number} radius
   */
  rings(worlds, color, radius) {
    const { pen } = this;
    pen.strokeStyle = color;
    pen.lineWidth = 2;
    for (const world of worlds) {
      pen.beginPath();
      pen.arc(this.xs[world], this.ys[world], radius, 0, 7);
      pen.stroke();
    }
  }

  /**
   * As many names as fit without touching.
   * @param {number[]} foremost
   * @param {number[]} others
   */
  labels(foremost, others) {
    const { pen } = this;
    /** @type {number[][]} */
    const boxes = [];
    const bold = new Set(foremost);
    pen.textBaseline = "middle";
    for (const world of new Set([...foremost, ...others.slice(0, MOST_LABELS_TRIED)])) {
      const name = this.sky.names[world];
      const [length, gap] = bold.has(world) ? [name.length * 7.5, 10] : [name.length * 6, 6];
      const [x, y] = [this.xs[world], this.ys[world]];
      const left = [x + gap, x - gap - length].find((from) =>
        from > 0 && from + length < this.width &&
        boxes.every(([a, b, at]) => Math.abs(at - y) > 14 || from > b + 6 || from + length < a - 6)
      );
      if (left === undefined) continue;
      pen.font = `${bold.has(world) ? "bold 13px" : "11px"} system-ui, sans-serif`;
      const width = pen.measureText(name).width;
      const start = left < x ? x - gap - width : left;
      pen.fillStyle = `${SPACE}b0`;
      pen.fillRect(start - 1, y - 7, width + 2, 14);
      pen.fillStyle = bold.has(world) ? "#fff" : "#b9c3e6";
      pen.fillText(name, start, y);
      if (boxes.push([Math.min(left, x), Math.max(left + length, x), y]) === MOST_LABELS) break;
    }
  }
}
