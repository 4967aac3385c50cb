// Black's chance through the game. Black's share of the picture is dark, and White's is light.
import { addShape } from "../board/drawing.js";
import { byId } from "../dom.js";
import { change, table } from "../game/table.js";

const [WIDTH, HEIGHT, MARGIN] = [400, 110, 7];
const svg = byId("graph");
svg.setAttribute("viewBox", `0 0 ${WIDTH} ${HEIGHT}`);

const spacing = (line) => (WIDTH - 2 * MARGIN) / Math.max(line.length - 1, 1);

export function drawGraph() {
  const { mainLine, node: shown } = table.study;
  const x = (node) => MARGIN + (node.depth - 1) * spacing(mainLine);
  const y = (chance) => MARGIN + (1 - chance) * (HEIGHT - 2 * MARGIN);
  const scored = mainLine.filter((node) => node.isScored);
  svg.replaceChildren();
  svg.toggleAttribute("hidden", !scored.length);
  if (!scored.length) return;
  const curve = scored.map((node) => [x(node), y(node.chance)]);
  const area = (edge) => [[curve[0][0], edge], ...curve, [curve.at(-1)[0], edge]].join(" ");
  addShape(svg, "polygon", { class: "for-white", points: area(y(1)) });
  addShape(svg, "polygon", { class: "for-black", points: area(y(0)) });
  addShape(svg, "path", { class: "even", d: `M${MARGIN} ${y(0.5)}H${WIDTH - MARGIN}` });
  if (mainLine.includes(shown)) addShape(svg, "path", { class: "here", d: `M${x(shown)} 0V${HEIGHT}` });
  for (const node of scored.filter(({ label }) => label)) {
    addShape(svg, "circle", { class: node.label, cx: x(node), cy: y(node.chance), r: 5 });
  }
}

svg.onpointerdown = svg.onpointermove = ({ buttons, clientX, clientY }) => {
  if (buttons !== 1) return;
  const { x } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());
  const { mainLine, node: shown } = table.study;
  const node = mainLine[Math.round((x - MARGIN) / spacing(mainLine))];
  if (node !== shown) change((study) => study.goTo(node));
};
