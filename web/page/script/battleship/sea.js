// One of Battleship's two seas.
import { Drawing } from "../board/drawing.js";
import { drawAim, takeInput } from "../board/input.js";
import { preferences } from "../preferences.js";
import { nameCells } from "../wording.js";

export class Sea {
  drawing = null;
  #svg;
  #shown;
  #chances = {};

  constructor(svg, choose) {
    [this.#svg, this.choose] = [svg, choose];
    takeInput(svg, this);
  }

  show({ width, height }, sea, picked = null) {
    const letters = preferences.notation === "letters";
    const drawing = (this.drawing = new Drawing(this.#svg, { width, height, surface: "sea", letters }));
    [this.#shown, this.#chances] = [sea, {}];
    drawing.layer("heat");
    const layer = drawing.layer("ships");
    for (const { ends } of sea.ships) drawing.ship(layer, ends).classList.toggle("picked", ends === picked);
    const marks = sea.shots.map(({ cell, answer }) => drawing.shot(layer, cell, answer));
    marks.at(-1)?.classList.add("latest");
  }

  // `shots` has each open cell with its chance of a hit, the best shot first.
  showHeat(shots) {
    const layer = this.drawing.layer("heat");
    const highest = Math.max(...shots.map(({ chance }) => chance), Number.MIN_VALUE);
    shots.forEach(({ cell, chance }, rank) => {
      this.#chances[cell] = Math.round(100 * chance);
      const disc = this.drawing.disc(layer, cell, rank ? "chance" : "chance best", this.#chances[cell], 0.45);
      disc.style.setProperty("--heat", (chance / highest) ** 2);
    });
  }

  aim(cell, by) {
    if (!this.drawing) return;
    const layer = drawAim(this.drawing, cell, by);
    if (cell && by === "mouse") this.drawing.disc(layer, cell, "cursor", "", 0.45);
  }

  describe(cell) {
    const ship = this.#shown.ships.find(({ cells }) => cells.includes(cell));
    const shot = this.#shown.shots.find((shot) => shot.cell === cell);
    const chance = cell in this.#chances && `${this.#chances[cell]}% to hit`;
    const facts = [ship && `a ship of ${ship.cells.length}`, shot?.answer ?? "not fired at", chance];
    return [nameCells(cell), ...facts].filter(Boolean).join(", ");
  }
}
