// The two seas of a Battleship duel, side by side. One step is one shot.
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

  function draw(svg, step) {
    const [across, down] = [10, (10 * (height + 1)) / (width + 1)];
    svg.setAttribute("viewBox", `0 -1 ${2 * across + 0.5} ${down + 1}`);
    const drawings = fleets.map((fleet, sea) => {
      const x = sea * (across + 0.5);
      addLabel(svg, x + across / 2, -0.5, 0.55, `${"AB"[sea]}'s fleet`);
      const drawing = new Drawing(addShape(svg, "svg", { x, width: across, height: down }), { width, height, surface: "sea" });
      const layer = drawing.layer("ships");
      for (const ship of words(fleet)) drawing.ship(layer, ship);
      return { drawing, layer };
    });
    shots.slice(0, step).forEach(({ sea, turn, at, answer }, index) => {
      const mark = drawings[sea].drawing.shot(drawings[sea].layer, `${at}`, answer, turn + 1);
      mark.classList.toggle("latest", index === step - 1);
      mark.dataset.step = index + 1;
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
