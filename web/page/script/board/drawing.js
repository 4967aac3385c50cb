// Draws a board into an <svg>: for this page, and for the pages of reviews and of the arena, which
// inline this file. So it imports nothing. A cell is "x,y", and one unit wide.

export const words = (text) => text.match(/\S+/g) ?? [];
export const parseCell = (cell) => cell.split(",").map(Number);

export function addShape(parent, tag, attributes = {}, text = "") {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
  shape.textContent = text;
  return parent.appendChild(shape);
}

// Text centred on x,y. It is scaled down, as browsers enlarge and misplace a tiny font.
export function addLabel(parent, x, y, size, text) {
  const transform = `translate(${x} ${y}) scale(${size / 20})`;
  return addShape(parent, "text", { transform, y: 7, "font-size": 20, "text-anchor": "middle" }, text);
}

const columnName = (x, letters) => (letters ? String.fromCharCode(97 + x) : `${x}`);

export function cellName(cell, letters) {
  const [x, y] = parseCell(cell);
  return letters ? `${columnName(x, true)}${y + 1}` : cell;
}

const COLORS = ["Black", "White"];
const SHINE = { Black: ["#666b73", "#1d1f23", "#08090a"], White: ["#ffffff", "#f0efea", "#c4c2ba"] };

export class Drawing {
  #layers = new Map();

  // `surface` is "crossings" (stones on the lines), "squares" (X and O between them) or "sea".
  // With `letters` the top left is a1, not 0,0. A `flipped` board has its first row at the bottom.
  constructor(svg, { width, height, surface, letters = false, flipped = false }) {
    Object.assign(this, { svg, width, height, surface, letters, flipped });
    svg.replaceChildren();
    svg.classList.add("drawing");
    svg.dataset.surface = surface;
    this.#drawSurface();
    this.#drawLines();
    if (surface === "crossings") this.#defineShine();
  }

  // An empty group to draw in. Layers lie in the order in which they were first asked for.
  layer(name) {
    if (!this.#layers.has(name)) this.#layers.set(name, addShape(this.svg, "g", { class: name }));
    const layer = this.#layers.get(name);
    layer.replaceChildren();
    return layer;
  }

  centreOf(cell) {
    const [x, y] = parseCell(cell);
    return [x, this.#row(y)];
  }

  // The cell at a column and row of the picture, if the board has one there.
  cellAt(column, row) {
    const [x, y] = [Math.round(column), this.#row(Math.round(row))];
    return x >= 0 && x < this.width && y >= 0 && y < this.height ? `${x},${y}` : null;
  }

  stone(layer, cell, side, label = "") {
    const stone = this.#group(layer, cell, `stone ${COLORS[side]}`);
    if (this.surface === "crossings") {
      addShape(stone, "circle", { class: "shadow", cx: 0.035, cy: 0.055, r: 0.48 });
      addShape(stone, "circle", { class: "body", r: 0.47 });
      if (label) addLabel(stone, 0, 0, `${label}`.length > 2 ? 0.38 : 0.48, label);
    } else {
      addShape(stone, "rect", { class: "square", x: -0.5, y: -0.5, width: 1, height: 1 });
      if (side) addShape(stone, "circle", { class: "sign", r: 0.26 });
      else addShape(stone, "path", { class: "sign", d: "M-.24-.24l.48.48m0-.48l-.48.48" });
      if (label) addLabel(stone, 0.37, 0.38, 0.2, label);
    }
    return stone;
  }

  block(layer, cell) {
    const block = this.#group(layer, cell, "block");
    addShape(block, "rect", { x: -0.4, y: -0.4, width: 0.8, height: 0.8, rx: 0.12 });
    addShape(block, "title", {}, `Block ${cellName(cell, this.letters)}`);
  }

  disc(layer, cell, kind, label = "", radius = 0.42) {
    const disc = this.#group(layer, cell, kind);
    addShape(disc, "circle", { r: radius });
    if (label !== "") addLabel(disc, 0, 0, `${label}`.length > 2 ? 0.33 : 0.42, label);
    return disc;
  }

  line(layer, cells, kind) {
    const points = cells.map((cell) => this.centreOf(cell)).join(" ");
    return addShape(layer, "polyline", { class: kind, points });
  }

  // A ship is written by its ends, as "0,0-4,0".
  ship(layer, ship) {
    const [[left, one], [right, other]] = ship.split("-").map((cell) => this.centreOf(cell));
    const [width, height] = [right - left + 0.84, Math.abs(other - one) + 0.84];
    const [x, y] = [left - 0.42, Math.min(one, other) - 0.42];
    return addShape(layer, "rect", { class: "hull", x, y, width, height, rx: 0.42 });
  }

  // `answer` is "miss", "hit" or "sunk N".
  shot(layer, cell, answer, label = "") {
    const radius = answer === "miss" && label === "" ? 0.16 : 0.32;
    return this.disc(layer, cell, `shot ${words(answer)[0]}`, label, radius);
  }

  #row(y) {
    return this.flipped ? this.height - 1 - y : y;
  }

  #group(layer, cell, kind) {
    const transform = `translate(${this.centreOf(cell)})`;
    return addShape(layer, "g", { class: kind, transform, "data-cell": cell });
  }

  #drawSurface() {
    const { svg, width, height, letters } = this;
    const unit = Math.max(width, height, 4) / 19; // Keeps the labels one size on any board.
    const [corner, across, down] = [-0.5 - 0.8 * unit, width + 1.6 * unit, height + 1.6 * unit];
    svg.setAttribute("viewBox", `${corner} ${corner} ${across} ${down}`);
    const frame = { x: corner, y: corner, width: across, height: down, rx: unit / 3 };
    addShape(svg, "rect", { class: "surface", ...frame });
    const labels = addShape(svg, "g", { class: "coordinates", "aria-hidden": true });
    const [margin, size] = [0.5 + 0.36 * unit, (this.surface === "sea" ? 0.6 : 0.44) * unit];
    for (let x = 0; x < width; x++) {
      for (const y of [-margin, height - 1 + margin]) addLabel(labels, x, y, size, columnName(x, letters));
    }
    for (let y = 0; y < height; y++) {
      for (const x of [-margin, width - 1 + margin])
        addLabel(labels, x, this.#row(y), size, letters ? y + 1 : y);
    }
  }

  #drawLines() {
    const edge = this.surface === "crossings" ? 0 : 0.5;
    const [right, bottom] = [this.width - 1 + edge, this.height - 1 + edge];
    let d = "";
    for (let x = -edge; x <= right; x++) d += `M${x} ${-edge}V${bottom}`;
    for (let y = -edge; y <= bottom; y++) d += `M${-edge} ${y}H${right}`;
    addShape(this.svg, "path", { class: "lines", d });
    const stars = edge || this.width < 13 ? [] : [3, right / 2, right - 3].filter(Number.isInteger);
    for (const cx of stars) {
      for (const cy of stars) addShape(this.svg, "circle", { class: "star", cx, cy, r: 0.09 });
    }
  }

  #defineShine() {
    for (const color of COLORS) {
      const shine = addShape(this.svg, "radialGradient", {
        id: `shine-${color}`,
        cx: 0.36,
        cy: 0.3,
        r: 0.75,
      });
      SHINE[color].forEach((tone, index) =>
        addShape(shine, "stop", { offset: index / 2, "stop-color": tone }),
      );
    }
  }
}
