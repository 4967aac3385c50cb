// A game of stones with its variations, and the place in it that is on the board.
import { newId } from "../library.js";
import { Node } from "./node.js";

export class Study {
  id = newId();
  names = ["", ""];
  mode = "study";
  opponent = "friend";
  side = 0;
  // The last whole turn on the board, and the first stone of a turn after it.
  node = null;
  pending = "";

  // `nodes` begins with the root, and each later one names its parent's place. `at` is the place
  // of the node on the board, by default the game's last.
  constructor({ nodes = [{}], at, pending, ...fields }) {
    Object.assign(this, fields);
    const made = [];
    for (const { parent, ...node } of nodes) made.push(new Node(made[parent], node));
    this.root = made[0];
    this.goTo(made[at] ?? this.root.end);
    this.pending ||= pending ?? "";
  }

  static ofLine({ start, turns, pending }) {
    return new Study({ start, nodes: [{}, ...turns.map((turn, parent) => ({ turn, parent }))], pending });
  }

  toJSON() {
    const { root, node: shown, ...fields } = this;
    const places = new Map(root.withDescendants().map((node, place) => [node, place]));
    const stored = ({ parent, children, depth, ...node }) => ({ ...node, parent: places.get(parent) });
    return { ...fields, kind: "stones", nodes: [...places.keys()].map(stored), at: places.get(shown) };
  }

  // A position as the engine takes it.
  lineTo(node, pending = "") {
    return { start: this.start, turns: node.path.map(({ turn }) => turn), pending };
  }

  get line() {
    return this.lineTo(this.node, this.pending);
  }

  // The node on the board, which in a record may be half a turn.
  get shown() {
    return this.node.children.find((child) => child.isOpen && child.turn === this.pending) ?? this.node;
  }

  // The whole turns of the game itself.
  get mainLine() {
    return this.root.end.path.filter((node) => !node.isOpen);
  }

  // Takes in a review's tree, and leaves the user's own comments as they are.
  addNotes(nodes) {
    const own = [];
    for (const { parent, turn, remark, chance, label, isEnd } of nodes) {
      const node = parent === null ? this.root : own[parent].after(turn);
      if (remark) Object.assign(node, { remark }, chance !== null && { chance, label });
      node.isEnd ||= isEnd && !node.children.length;
      own.push(node);
    }
  }

  goTo(node) {
    if (node) [this.node, this.pending] = node.isOpen ? [node.parent, node.turn] : [node, ""];
  }

  back() {
    this.goTo(this.pending ? this.node : this.node.parent);
  }
}
