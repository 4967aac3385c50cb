// The two seas of a Battleship duel, side by side. One step is one shot, and one cell one unit wide.
boards.battleship = ({ width, height, start, first, fleets, shotsAt }) => {
  const seas = fleets.map((fleet, sea) => ({
    ships: words(fleet).map((ship) => ship.split("-").map(parseCell)),
    shots: words(shotsAt[sea]).map(parseCell),
  }));
  const covers = ([[left, top], [right, bottom]], [x, y]) => left <= x && x <= right && top <= y && y <= bottom;
  const shots = Array.from({ length: seas[0].shots.length + seas[1].shots.length }, (_, step) => {
    const [sea, turn] = [(first + 1 + step) % 2, Math.floor(step / 2)];
    const at = seas[sea].shots[turn];
    const ship = seas[sea].ships.find((ship) => covers(ship, at));
    const length = ship && ship[1][0] - ship[0][0] + ship[1][1] - ship[0][1] + 1;
    const holes = ship && seas[sea].shots.slice(0, turn + 1).filter((shot) => covers(ship, shot)).length;
    return { sea, turn, at, answer: !ship ? "miss" : holes === length ? `sunk ${length}` : "hit" };
  });
  const left = (sea) => sea * (width + 1.5);

  function draw(svg, step) {
    const water = { x: -1.4, y: -2.2, width: 2 * width + 2.7, height: height + 2 };
    svg.setAttribute("viewBox", Object.values(water).join(" "));
    addShape(svg, "rect", { class: "water", rx: 0.2, ...water });
    seas.forEach(({ ships }, sea) => {
      addLabel(svg, left(sea) + (width - 1) / 2, -1.65, 0.5, `${"AB"[sea]}'s fleet`);
      for (let x = 0; x < width; x++) addLabel(svg, left(sea) + x, -0.85, 0.42, x);
      for (let y = 0; y < height; y++) addLabel(svg, left(sea) - 0.9, y, 0.42, y);
      let d = "";
      for (let x = 0; x <= width; x++) d += `M${left(sea) + x - 0.5} -0.5v${height}`;
      for (let y = 0; y <= height; y++) d += `M${left(sea) - 0.5} ${y - 0.5}h${width}`;
      addShape(svg, "path", { class: "lines", d });
      for (const [[x, y], [right, bottom]] of ships) {
        const hull = { x: left(sea) + x - 0.45, y: y - 0.45, width: right - x + 0.9, height: bottom - y + 0.9 };
        addShape(svg, "rect", { class: "hull", rx: 0.4, ...hull });
      }
    });
    shots.slice(0, step).forEach(({ sea, turn, at: [x, y], answer }, index) => {
      const classes = `stone ${answer === "miss" ? "White" : "Struck"} ${index === step - 1 ? "latest" : ""}`;
      const mark = addShape(svg, "g", { class: classes, "data-step": index + 1 });
      addShape(mark, "circle", { cx: left(sea) + x, cy: y, r: 0.34 });
      addLabel(mark, left(sea) + x, y, 0.36, turn + 1);
    });
  }

  function describe(step) {
    if (step === 0) return `Before the first of ${shots.length} shots`;
    const { sea, at, answer } = shots[step - 1];
    return `Shot ${step} of ${shots.length}: ${"BA"[sea]} fires at ${at}, ${answer}`;
  }

  // What each side knows. The side to fire comes last, so a bot that gets it all takes that shot.
  function commands(step) {
    const side = (sea) => {
      const results = shots.slice(0, step).filter((shot) => shot.sea === sea);
      return [`# ${"BA"[sea]}'s shots`, start, ...results.map(({ at, answer }) => `RESULT ${at} ${answer}`)];
    };
    const target = (first + 1 + step) % 2;
    return [...side(1 - target), "", ...side(target)].join("\n");
  }

  return { steps: shots.length, draw, describe, commands };
};
