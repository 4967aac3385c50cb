// The board of Connect6 and tic-tac-toe. A step is a stone, or in
// a review a turn. In a variation, the steps begin after the game's first `from` turns.
boards.inarow = (play, from = 0) => {
  const { width, height, crossings, letters, blocks, turns, deciding } = play;
  const color = (side) => (side % 2 ? "White" : "Black");
  const preset = play.setup.flatMap((text, side) => words(text).map((cell) => ({ cell, color: color(side), step: 0 })));
  const played = turns
    .flatMap((text, turn) => words(text).map((cell) => ({ cell, turn, color: color(play.first + turn) })))
    .map((stone, index) => ({ ...stone, step: play.comments ? stone.turn + 1 - from : index + 1 }));
  const steps = play.comments ? turns.length - from : played.length;
  const stonesAt = (step) => [...preset, ...played].filter((stone) => stone.step <= step);

  function draw(svg, step) {
    const drawing = new Drawing(svg, { width, height, letters, surface: crossings ? "crossings" : "squares" });
    const [layer, stones] = [drawing.layer("stones"), stonesAt(step)];
    // Under the blocks, which some rules count as part of it.
    if (step === steps && deciding) drawing.line(layer, words(deciding), "deciding");
    for (const cell of words(blocks)) drawing.block(layer, cell);
    for (const stone of stones) {
      const shape = drawing.stone(layer, stone.cell, Number(stone.color === "White"), stone.step > 0 ? stone.step : "");
      if (stone.step <= 0) continue;
      shape.classList.toggle("latest", stone.turn === stones.at(-1).turn);
      shape.dataset.step = stone.step;
    }
  }

  function describe(step) {
    const [unit, units] = play.comments ? ["Turn", "turns"] : ["Stone", "stones"];
    if (step === 0) return `Before the first of ${steps} ${units}`;
    const stones = played.filter((stone) => stone.step === step);
    const what = stones.length ? `${stones[0].color} ${stones.map(({ cell }) => cellName(cell, letters)).join(" ")}` : "a pass";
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

  function line(step) {
    const [, game, ...options] = words(play.start);
    const start = { game, ...Object.fromEntries(options.map((option) => option.split("="))), blocks };
    const [black, white] = play.setup;
    Object.assign(start, { black, white, next: color(play.first).toLowerCase(), left: play.left });
    const [shown, next] = [stonesAt(step).slice(preset.length), played.find((stone) => stone.step > step)];
    // The last turn's stones go down one by one, as it may be unfinished.
    const count = next?.turn ?? Math.max(turns.length - 1, 0);
    const pending = shown.filter(({ turn }) => turn === count).map(({ cell }) => cell);
    return { start, turns: turns.slice(0, count), pending: pending.join(" ") };
  }

  const commands = (step) => [play.start, ...(blocks ? [`BLOCK ${blocks}`] : []), position(step)].join("\n");
  return { steps, draw, describe, commands, line };
};
