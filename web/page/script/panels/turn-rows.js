// A list of turns that could be played. Pointing at a row shows its line, and a click plays it.
import { board } from "../board/board.js";
import { button, element } from "../dom.js";
import { playFrom, table } from "../game/table.js";
import { nameCells } from "../wording.js";

export class TurnRows {
  #list;
  #rows = [];
  #pointed = null;

  constructor(list) {
    this.#list = list;
  }

  // Each row is `{ line, score, detail, spoken }`. The elements stay, so that the focus does too.
  show(rows) {
    this.#rows = rows;
    while (this.#list.children.length < rows.length) this.#add(this.#list.children.length);
    [...this.#list.children].forEach((item, index) => {
      item.hidden = index >= rows.length;
      if (item.hidden) return;
      const { line, score, detail, spoken } = rows[index];
      const texts = [score, nameCells(line[0]), detail, line.slice(1).map(nameCells).join(" · ")];
      texts.forEach((text, part) => (item.firstChild.children[part].textContent = text));
      item.firstChild.ariaDescription = `Plays this turn, with ${spoken}`;
    });
    if (this.#pointed !== null) this.point(rows.length ? this.#pointed : null);
  }

  point(index) {
    if (index !== null || this.#pointed !== null) board.preview(this.#rows[index]?.line);
    this.#pointed = index;
    [...this.#list.children].forEach((item, place) => (item.lastChild.ariaPressed = place === index));
  }

  #add(index) {
    const play = button("", () => playFrom(table.position, this.#rows[index].line[0]), {
      className: "turn-row",
    });
    play.append(...["score", "stones", "detail", "line"].map((className) => element("span", { className })));
    play.onpointermove = ({ pointerType }) => pointerType === "mouse" && this.point(index);
    play.onfocus = () => play.matches(":focus-visible") && this.point(index);
    play.onmouseleave = play.onblur = () => this.point(null);
    // A finger cannot hover.
    const toggle = () => this.point(this.#pointed === index ? null : index);
    const show = button("Line", toggle, { className: "for-touch", ariaLabel: `Show line ${index + 1}` });
    this.#list.append(element("li", { className: `rank-${index}` }, play, show));
  }
}
