// The board of Connect6 and tic-tac-toe, on which one cell is one unit wide. A step is a stone, or in
// a review a turn. In a variation, the steps begin after the game's first `from` turns.
boards.inarow = (play, from = 0) => {
  const { width, height, crossings, letters, blocks, turns, deciding } = play;
  const color = (side) => (side % 2 ? "White" : "Black");
  const name = ([x, y]) => (letters ? `${columnName(x)}${y + 1}` : `${x},${y}`);
  const columnName = (x) => (letters ? String.fromCharCode(97 + x) : x);
  const cells = (text) => words(text).map(parseCell);
  const preset = play.setup.flatMap((text, side) => cells(text).map((cell) => ({ cell, color: color(side), step: 0 })));
  const played = turns
    .flatMap((text, turn) => cells(text).map((cell) => ({ cell, turn, color: color(play.first + turn) })))
    .map((stone, index) => ({ ...stone, step: play.comments ? stone.turn + 1 - from : index + 1 }));
  const steps = play.comments ? turns.length - from : played.length;
  const stonesAt = (step) => [...preset, ...played].filter((stone) => stone.step <= step);

  function drawGrid(svg) {
    const unit = Math.max(width, height, 8) / 19; // Keeps the labels one size on any board.
    const [corner, across, down] = [-0.5 - unit, width + 1.3 * unit, height + 1.3 * unit];
    svg.setAttribute("viewBox", `${corner} ${corner} ${across} ${down}`);
    addShape(svg, "rect", { class: "wood", x: corner, y: corner, width: across, height: down, rx: unit / 4 });
    const edge = crossings ? 0 : 0.5;
    const [right, bottom] = [width - 1 + edge, height - 1 + edge];
    let d = "";
    for (let x = -edge; x <= right; x++) d += `M${x} ${-edge}V${bottom}`;
    for (let y = -edge; y <= bottom; y++) d += `M${-edge} ${y}H${right}`;
    addShape(svg, "path", { class: "lines", d });
    const [margin, size] = [-0.5 - 0.4 * unit, 0.42 * unit];
    for (let x = 0; x < width; x++) addLabel(svg, x, margin, size, columnName(x));
    for (let y = 0; y < height; y++) addLabel(svg, margin, y, size, letters ? y + 1 : y);
  }

  function draw(svg, step) {
    drawGrid(svg);
    // Under the blocks, which some rules count as part of it.
    if (step === steps && deciding) addShape(svg, "polyline", { class: "deciding", points: deciding });
    for (const [x, y] of cells(blocks)) {
      const square = { x: x - 0.38, y: y - 0.38, width: 0.76, height: 0.76, rx: 0.1 };
      addShape(addShape(svg, "rect", { class: "block", ...square }), "title", {}, `Block ${name([x, y])}`);
    }
    const stones = stonesAt(step);
    for (const stone of stones) {
      const [x, y] = stone.cell;
      const shape = addShape(svg, "g", { class: `stone ${stone.color}` });
      addShape(shape, "circle", { cx: x, cy: y, r: 0.43 });
      if (stone.step <= 0) continue;
      shape.classList.toggle("latest", stone.turn === stones.at(-1).turn);
      shape.dataset.step = stone.step;
      addLabel(shape, x, y, stone.step < 100 ? 0.44 : 0.36, stone.step);
    }
  }

  function describe(step) {
    const [unit, units] = play.comments ? ["Turn", "turns"] : ["Stone", "stones"];
    if (step === 0) return `Before the first of ${steps} ${units}`;
    const stones = played.filter((stone) => stone.step === step);
    const what = stones.length ? `${stones[0].color} ${stones.map(({ cell }) => name(cell)).join(" ")}` : "a pass";
    const note = play.notes[stones[0]?.turn];
    return `${unit} ${step} of ${steps}: ${what}${note ? `, ${note}` : ""}`;
  }

  // SETUP takes the stones in order, so it needs a game of ordinary turns from an empty board.
  function position(step) {
    const stones = stonesAt(step);
    const listed = (stones) => stones.map(({ cell }) => ` ${cell}`).join("");
    const usualColor = (index) => color(crossings ? (index + 1) >> 1 : index);
    if (!preset.length && played.every((stone, index) => stone.color === usualColor(index))) {
      return `SETUP${listed(stones)}`;
    }
    const own = (side) => listed(stones.filter((stone) => stone.color === color(side)));
    const next = played.find((stone) => stone.step > step);
    const isMidTurn = next && next.turn === stones.at(-1)?.turn;
    const mover = (next?.color ?? color(play.first + turns.length)).toLowerCase();
    const sides = `${own(0) && ` black${own(0)}`}${own(1) && ` white${own(1)}`}`;
    return `POSITION${sides} next ${mover}${isMidTurn ? " left 1" : ""}`;
  }

  const commands = (step) => [play.start, ...(blocks ? [`BLOCK ${blocks}`] : []), position(step)].join("\n");
  return { steps, draw, describe, commands };
};
