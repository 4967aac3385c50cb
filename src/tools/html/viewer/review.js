// A game's review: the graph of win chances, the comment on each turn, and its variations.
const review = {
  play: null,
  // The variation on the board, and the turn that it was opened from.
  open: null,

  get turn() {
    return this.open?.turn ?? viewer.step;
  },

  get labelled() {
    return this.play.comments.filter((comment) => comment.label);
  },

  commentOn(turn) {
    return this.play.comments.find((comment) => comment.turn === turn);
  },

  showTurn(turn) {
    this.open = null;
    viewer.showBoard(this.play, turn);
  },

  showVariation(turn, index) {
    const variation = this.commentOn(turn)?.variations[index];
    if (!variation) return;
    const { from, deciding, overline } = variation;
    const turns = [...this.play.turns.slice(0, from), ...variation.turns];
    this.open = { turn, index, title: variation.title };
    viewer.showBoard({ ...this.play, turns, deciding, overline }, 1, from);
    viewer.revealBoard();
  },
};

const GRAPH = { width: 560, height: 170, left: 48, right: 10, top: 10, bottom: 24 };

function graphPlace(turn, chance) {
  const { width, height, left, right, top, bottom } = GRAPH;
  const share = turn / Math.max(review.play.turns.length, 1);
  return [left + share * (width - left - right), top + (1 - chance) * (height - top - bottom)];
}

// Black's share of the chances is dark and White's is light.
function drawGraph() {
  const [svg, { comments, turns }] = [byId("graph"), review.play];
  svg.replaceChildren();
  svg.setAttribute("viewBox", `0 0 ${GRAPH.width} ${GRAPH.height}`);
  const [[left, top], [right, bottom]] = [graphPlace(0, 1), graphPlace(turns.length, 0)];
  const curve = comments.map(({ turn, chance }) => graphPlace(turn, chance));
  if (comments[0]?.turn === 1) curve.unshift([left, curve[0][1]]);
  const area = (y) => (curve.length ? [[curve[0][0], y], ...curve, [curve.at(-1)[0], y]].join(" ") : "");
  addShape(svg, "polygon", { class: "for-white", points: area(top) });
  addShape(svg, "polygon", { class: "for-black", points: area(bottom) });
  addShape(svg, "rect", { class: "frame", x: left, y: top, width: right - left, height: bottom - top });
  addShape(svg, "path", { class: "even", d: `M${left} ${(top + bottom) / 2}H${right}` });
  for (const [chance, text] of [[0.96, "Black"], [0.5, "even"], [0.04, "White"]]) {
    addShape(svg, "text", { x: left - 7, y: graphPlace(0, chance)[1] + 4, "text-anchor": "end" }, text);
  }
  const interval = [1, 2, 5, 10, 20, 50].find((step) => step * 12 >= turns.length);
  for (let turn = interval; turn <= turns.length; turn += interval) {
    addShape(svg, "text", { x: graphPlace(turn, 0)[0], y: bottom + 17, "text-anchor": "middle" }, turn);
  }
  addShape(svg, "path", { id: "cursor", d: `M0 ${top - 4}V${bottom + 4}` });
  for (const { turn, chance, label } of review.labelled) {
    const [cx, cy] = graphPlace(turn, chance);
    addShape(svg, "circle", { class: label, "data-turn": turn, cx, cy, r: 6 });
  }
}

function addBadge(parent, label) {
  addElement(parent, "span", { className: `badge ${label}`, textContent: label.replace("-", " ") });
}

function listLabelledTurns() {
  byId("labelled").replaceChildren();
  for (const { turn, label, text } of review.labelled) {
    const row = addElement(byId("labelled"), "button", { value: turn, onclick: () => (review.showTurn(turn), viewer.revealBoard()) });
    addElement(row, "b", { textContent: turn });
    addBadge(row, label);
    addElement(row, "span", { textContent: text });
  }
}

function showComment() {
  const [box, { turn, open }] = [byId("comment"), review];
  const comment = review.commentOn(turn);
  box.replaceChildren();
  const heading = addElement(box, "h3", { textContent: turn ? `Turn ${turn} ` : "The start" });
  if (!comment) return;
  if (comment.label) addBadge(heading, comment.label);
  addElement(box, "p", { textContent: comment.text + (comment.advice ? ` ${comment.advice}.` : "") });
  const buttons = addElement(box, "div", {});
  const addButton = (key, title, properties) => {
    const button = addElement(buttons, "button", properties);
    addElement(button, "kbd", { textContent: key });
    button.append(` ${title}`);
  };
  comment.variations.forEach(({ title }, index) => {
    const onclick = () => review.showVariation(turn, index);
    addButton(index + 1, title, { id: `line-${index + 1}`, ariaPressed: open?.index === index, onclick });
  });
  if (open) addButton("Esc", "Back to the game", { id: "leave", onclick: keys.Escape });
}

// Rings the cells of the better turn, as long as the game itself is on the board.
function markBetterTurn() {
  const comment = review.commentOn(review.turn);
  if (review.open || !comment?.label) return;
  for (const [cx, cy] of words(comment.variations[0].turns[0]).map(parseCell)) {
    const ring = addShape(byId("board"), "circle", { class: "better", cx, cy, r: 0.4 });
    ring.onclick = () => review.showVariation(comment.turn, 0);
    addShape(ring, "title", {}, comment.advice);
  }
}

function showReviewStep() {
  const { turn, open } = review;
  showComment();
  markBetterTurn();
  byId("cursor").setAttribute("transform", `translate(${graphPlace(turn, 0)[0]})`);
  byId("board").classList.toggle("variation", Boolean(open));
  if (open) byId("status").prepend(`${open.title}. `);
  for (const row of byId("labelled").children) row.ariaCurrent = Number(row.value) === turn;
}

function followPointer(event) {
  if (event.buttons !== 1) return;
  const { x } = new DOMPoint(event.clientX, event.clientY).matrixTransform(byId("graph").getScreenCTM().inverse());
  const [left, next] = [graphPlace(0, 0)[0], graphPlace(1, 0)[0]];
  review.showTurn(Math.round((x - left) / (next - left)));
}

function startReview() {
  const goTo = (comment) => comment && review.showTurn(comment.turn);
  viewer.onGame = (play) => {
    review.play = play;
    viewer.onStep = showReviewStep;
    byId("review").hidden = byId("review-keys").hidden = false;
    byId("graph").onpointerdown = byId("graph").onpointermove = followPointer;
    Object.assign(keys, {
      n: () => goTo(review.labelled.find(({ turn }) => turn > review.turn)),
      p: () => goTo(review.labelled.findLast(({ turn }) => turn < review.turn)),
      1: () => review.showVariation(review.turn, 0),
      2: () => review.showVariation(review.turn, 1),
      Escape: () => review.showTurn(review.turn),
    });
    drawGraph();
    listLabelledTurns();
    review.showTurn(play.opensAt ?? play.turns.length);
  };
}
