// The bar beside the board that shows who leads.
import { byId } from "../dom.js";
import { percent } from "../wording.js";

// `score` is Black's expected score, in which a draw counts half.
export function showLead({ sides }, score, draw = 0) {
  const shares = [Math.max(0, score - draw / 2), draw, Math.max(0, 1 - score - draw / 2)];
  const bar = byId("lead");
  shares.forEach((share, index) => (bar.children[index].style.flexGrow = share));
  const text = [`${sides[0]} wins`, "Draw", `${sides[1]} wins`]
    .map(
      (name, index) => shares[index] > 0 && `${name} ${shares[index] < 1 ? percent(shares[index]) : "100%"}`,
    )
    .filter(Boolean);
  bar.title = bar.ariaLabel = text.join(", ");
}
