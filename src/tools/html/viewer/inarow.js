// The board of Connect6 and tic-tac-toe. One step is one stone, and one cell is one unit wide.
boards.stones = (plan, record) => {
  const { blocks, turns, line, "opening-turns": openingTurns } = record.play;
  const cells = (text) => (text ? text.split(" ").map((cell) => cell.split(",").map(Number)) : []);
  const [width, height] = plan.size.split("x").map((side) => Math.min(Number(side), 19));
  const stones = turns.flatMap((text, turn) =>
    cells(text).map((cell) => ({ cell, turn, color: turn % 2 ? "White" : "Black" })),
  );
  const isConnect6 = plan.game === "connect6";

  function drawGrid(svg) {
    const unit = Math.max(width, height, 8) / 19; // Keeps the labels one size on any board.
    const corner = -0.5 - unit;
    svg.setAttribute("viewBox", `${corner} ${corner} ${width + 1.3 * unit} ${height + 1.3 * unit}`);
    addShape(svg, "rect", { class: "wood", x: corner, y: corner, width: "100%", height: "100%" });
    // Connect6 is played on the crossings, tic-tac-toe between the lines.
    const edge = isConnect6 ? 0 : 0.5;
    const [right, bottom] = [width - 1 + edge, height - 1 + edge];
    let d = "";
    for (let x = -edge; x <= right; x++) d += `M${x} ${-edge}V${bottom}`;
    for (let y = -edge; y <= bottom; y++) d += `M${-edge} ${y}H${right}`;
    addShape(svg, "path", { class: "lines", d });
    const [margin, size] = [-0.5 - 0.4 * unit, 0.42 * unit];
    for (let x = 0; x < width; x++) addLabel(svg, x, margin, size, x);
    for (let y = 0; y < height; y++) addLabel(svg, margin, y, size, y);
  }

  function draw(svg, step) {
    drawGrid(svg);
    for (const [x, y] of cells(blocks)) {
      const square = { x: x - 0.4, y: y - 0.4, width: 0.8, height: 0.8, rx: 0.1 };
      addShape(addShape(svg, "rect", { class: "block", ...square }), "title", {}, `Block ${x},${y}`);
    }
    const deciding = step === stones.length ? cells(line) : [];
    if (deciding.length) addShape(svg, "polyline", { class: "deciding", points: deciding.join(" ") });
    stones.slice(0, step).forEach(({ cell: [x, y], turn, color }, index) => {
      const latest = turn === stones[step - 1].turn ? "latest" : "";
      const stone = addShape(svg, "g", { class: `stone ${color} ${latest}`, "data-step": index + 1 });
      addShape(stone, "circle", { cx: x, cy: y, r: 0.43 });
      addLabel(stone, x, y, index < 99 ? 0.44 : 0.36, index + 1);
    });
  }

  function describe(step) {
    if (step === 0) return `Before the first of ${stones.length} stones`;
    const { cell, turn, color } = stones[step - 1];
    const side = (color === "Black") === (record.first === "A") ? 0 : 1;
    const micros = record["turn-micros"][side][Math.floor((turn - openingTurns) / 2)];
    const source = turn < openingTurns ? "from the opening" : `after ${(micros / 1000).toFixed(1)} ms`;
    return `Stone ${step} of ${stones.length}: ${color} ${cell}, ${source}`;
  }

  function commands(step) {
    const terms = isConnect6 ? `size=${width} rules=${plan.rules}` : `size=${plan.size} k=${plan.k}`;
    const setup = ["SETUP", ...stones.slice(0, step).map(({ cell }) => cell)].join(" ");
    return [`START ${plan.game} ${terms}`, ...(blocks ? [`BLOCK ${blocks}`] : []), setup].join("\n");
  }

  return { steps: stones.length, draw, describe, commands };
};
