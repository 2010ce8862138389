// Paints the star map from the lists that Python wrote on its canvas.

/**
 * The point in the middle of the canvas, and the pixels for one unit of the map.
 * @typedef {{x: number, y: number, scale: number}} View
 */
/** @typedef {{path: number[], offLane: boolean[], marked: number[]}} Shown */
/** @typedef {{name: string, bold: boolean, left: number, right: number, y: number}} Label */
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
const PIXELS_A_LABEL = 5500;
/** The corner that the zoom buttons cover. */
export const [BUTTONS_ACROSS, BUTTONS_DOWN] = [48, 160];
const MOST_BRIGHT = 150;
const MOST_LABELS_TRIED = 600;

/** @param {HTMLCanvasElement} canvas */
export function readSky(canvas) {
  const { names = "", places = "", regions = "", lanes = "[]", grid = "[]" } = canvas.dataset;
  const figures = places.split(" ").map(Number);
  const column = (/** @type {number} */ at) => figures.filter((_, index) => index % 3 === at);
  const [xs, ys] = [column(0), column(1)];
  const mean = (/** @type {number[]} */ all) => all.reduce((sum, each) => sum + each) / all.length;
  const [x, y] = [mean(xs), mean(ys)];
  return {
    names: names.split("\n"),
    xs,
    ys,
    /** The galaxy's glow: its middle and radius. */
    disc: [x, y, 2.1 * mean(xs.map((east, at) => Math.hypot(east - x, ys[at] - y)))],
    /** The first worlds are known to be peopled, and shine brighter. */
    peopled: Number(canvas.dataset.peopled),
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
  const painter = new Painter(pen, sky, view, width, height);
  painter.space();
  painter.grid();
  painter.lanes();
  const visible = painter.stars();
  const ends = shown.path.length ? [shown.path[0], shown.path[shown.path.length - 1]] : [];
  const picked = chosen < 0 ? [] : [chosen];
  const labels = painter.labels([...picked, ...ends, ...shown.marked], visible, shown.path);
  painter.write(labels.filter(({ bold }) => !bold));
  painter.course(shown);
  painter.rings(shown.marked, "#7fd9a0", 5);
  painter.rings(ends, GOLD, 6);
  painter.rings(picked, "#fff", 9);
  painter.write(labels.filter(({ bold }) => bold));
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

  space() {
    const { pen, scale } = this;
    const [east, north, radius] = this.sky.disc;
    const [x, y] = [this.left + east * scale, this.top - north * scale];
    const glow = pen.createRadialGradient(x, y, 0, x, y, radius * scale + 1);
    glow.addColorStop(0, "#232250");
    glow.addColorStop(0.4, "#111838");
    glow.addColorStop(1, SPACE);
    pen.fillStyle = glow;
    pen.fillRect(0, 0, this.width, this.height);
  }

  grid() {
    const { pen } = this;
    const [west, north, square] = this.sky.grid;
    const step = square * this.scale;
    const [x, y] = [this.left + west * this.scale, this.top - north * this.scale];
    pen.fillStyle = "#8fa4ff1a";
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
    const room = Math.sqrt(width * height / visible.length);
    const radius = Math.min(3, room / 16);
    // In a crowd, squares are quicker than circles, and one for each few pixels is enough.
    const crowd = visible.length > 600;
    const taken = new Uint8Array(crowd ? (width + 8) * (height + 8) / 4 : 0);
    STARS.forEach((color, region) => {
      pen.fillStyle = color;
      pen.beginPath();
      for (const world of visible) {
        if (Math.min(this.sky.regions[world], STARS.length - 1) !== region) continue;
        const [x, y] = [xs[world], ys[world]];
        const bright = world < Math.min(this.sky.peopled, MOST_BRIGHT);
        if (bright || !crowd) {
          pen.moveTo(x, y);
          pen.arc(x, y, Math.max(radius, 1) + Number(bright), 0, 7);
        } else if (!taken[((y + 4) >> 2) * width + ((x + 4) >> 2)]++) {
          pen.fillRect(x - 0.75, y - 0.75, 1.5, 1.5);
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
    pen.lineCap = "round";
    offLane.forEach((dashed, at) => {
      pen.setLineDash(dashed ? [3, 7] : []);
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
   * @param {number[]} path The names at its ends keep out of its way.
   */
  labels(foremost, others, path) {
    const { pen, width, height } = this;
    /** @type {Label[]} */
    const labels = [];
    for (const world of new Set([...foremost, ...others.slice(0, MOST_LABELS_TRIED)])) {
      const [name, bold] = [this.sky.names[world], foremost.includes(world)];
      const [x, y, gap] = [this.xs[world], this.ys[world], bold ? 10 : 6];
      if (!bold && (y < 22 || y > height - 8)) continue;
      const length = name.length * (bold ? 7.8 : 6.2);
      const edge = width - (y < BUTTONS_DOWN ? BUTTONS_ACROSS : 0);
      const sides = [x + gap, x - gap - length];
      const next = world === path[0] ? path[1] : world === path.at(-1) ? path.at(-2) : undefined;
      if (next !== undefined && this.xs[next] > x) sides.reverse();
      const left = sides.find((from) =>
        from > 0 && from + length < edge &&
        labels.every((other) =>
          Math.abs(other.y - y) > 17 || from > other.right + 12 || from + length < other.left - 12
        )
      );
      const inView = x > 0 && x < width;
      if (left === undefined && !(inView && (world === path[0] || world === path.at(-1)))) continue;
      pen.font = font(bold);
      const exact = pen.measureText(name).width;
      // A course's end is named even where there is no room beside it: underneath.
      const under = Math.max(2, Math.min(x - exact / 2, width - exact - 2));
      const start = left === undefined ? under : left < x ? x - gap - exact : left;
      labels.push({ name, bold, left: start, right: start + exact, y: left ? y : y + 17 });
      if (!bold && labels.length > Math.min(70, width * height / PIXELS_A_LABEL)) break;
    }
    return labels;
  }

  /** @param {Label[]} labels */
  write(labels) {
    const { pen } = this;
    pen.textBaseline = "middle";
    for (const { name, bold, left, right, y } of labels) {
      pen.fillStyle = `${SPACE}${bold ? "c0" : "70"}`;
      pen.fillRect(left - 2, y - 7, right - left + 4, 14);
      pen.font = font(bold);
      pen.fillStyle = bold ? "#fff" : "#c3ccec";
      pen.fillText(name, left, y);
    }
  }
}

/** @param {boolean} bold */
function font(bold) {
  return `${bold ? "bold 13px" : "11px"} system-ui, sans-serif`;
}
