// One turn in a study's tree, and so the position after it. It knows no rules.
import { words } from "../board/drawing.js";

const isSameTurn = (one, other) => `${words(one).sort()}` === `${words(other).sort()}`;

// `StudyNode` in src/tools/board/study.rs lists its fields.
export class Node {
  children = [];

  constructor(parent, fields) {
    Object.assign(this, fields, { parent, depth: parent ? parent.depth + 1 : 0 });
    parent?.children.push(this);
  }

  // From the first turn to this one.
  get path() {
    const path = [];
    for (let node = this; node.parent; node = node.parent) path.unshift(node);
    return path;
  }

  // The turn with which this line goes on. After the game's end, every child is a variation.
  get next() {
    return this.isEnd || this.result ? undefined : this.children[0];
  }

  get end() {
    return this.next?.end ?? this;
  }

  get siblings() {
    return this.parent?.children ?? [this];
  }

  get isScored() {
    return typeof this.chance === "number";
  }

  // The turn that a review has put beside this one.
  get better() {
    return this.label ? this.siblings.find((other) => other.remark && !other.isScored)?.turn : undefined;
  }

  // The child for `turn`, which is added if it is new. It takes the place of its own first half.
  after(turn) {
    const half = this.children.find((child) => child.isOpen && child.turn === words(turn)[0]);
    const whole = this.children.find((child) => !child.isOpen && isSameTurn(child.turn, turn));
    return whole ?? Object.assign(half ?? new Node(this, {}), { turn, isOpen: false });
  }

  // This node and all below it, each before its children.
  withDescendants() {
    return [this, ...this.children.flatMap((child) => child.withDescendants())];
  }

  detach() {
    this.siblings.splice(this.siblings.indexOf(this), 1);
  }

  makeMainLine() {
    for (const node of this.path) {
      node.detach();
      node.siblings.unshift(node);
      Object.assign(node.parent, { isEnd: false, result: null });
    }
  }
}
