// The board of Connect6 and tic-tac-toe. One step is one stone, and one cell is one unit wide.
boards.inarow = ({ width, height, crossings, start, blocks, setup, first, turns, notes, deciding }) => {
  const COLORS = ["Black", "White"];
  const cells = (text) => words(text).map(parseCell);
  const preset = setup.flatMap((text, side) => cells(text).map((cell) => ({ cell, color: COLORS[side] })));
  const stones = turns.flatMap((text, turn) =>
    cells(text).map((cell) => ({ cell, turn, color: COLORS[(first + turn) % 2] })),
  );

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
    for (let x = 0; x < width; x++) addLabel(svg, x, margin, size, x);
    for (let y = 0; y < height; y++) addLabel(svg, margin, y, size, y);
  }

  function drawStone(svg, { cell: [x, y], color }) {
    const stone = addShape(svg, "g", { class: `stone ${color}` });
    addShape(stone, "circle", { cx: x, cy: y, r: 0.43 });
    return stone;
  }

  function draw(svg, step) {
    drawGrid(svg);
    // Under the blocks, which some rules count as part of it.
    if (step === stones.length && deciding) addShape(svg, "polyline", { class: "deciding", points: deciding });
    for (const [x, y] of cells(blocks)) {
      const square = { x: x - 0.38, y: y - 0.38, width: 0.76, height: 0.76, rx: 0.1 };
      addShape(addShape(svg, "rect", { class: "block", ...square }), "title", {}, `Block ${x},${y}`);
    }
    preset.forEach((stone) => drawStone(svg, stone));
    stones.slice(0, step).forEach((stone, index) => {
      const shape = drawStone(svg, stone);
      shape.classList.toggle("latest", stone.turn === stones[step - 1].turn);
      shape.dataset.step = index + 1;
      addLabel(shape, ...stone.cell, index < 99 ? 0.44 : 0.36, index + 1);
    });
  }

  function describe(step) {
    if (step === 0) return `Before the first of ${stones.length} stones`;
    const { cell, turn, color } = stones[step - 1];
    return `Stone ${step} of ${stones.length}: ${color} ${cell}${notes[turn] ? `, ${notes[turn]}` : ""}`;
  }

  function commands(step) {
    const position = ["SETUP", ...stones.slice(0, step).map(({ cell }) => cell)].join(" ");
    return [start, ...(blocks ? [`BLOCK ${blocks}`] : []), position].join("\n");
  }

  return { steps: stones.length, draw, describe, commands };
};
