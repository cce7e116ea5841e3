// Draws coins. A penny is smooth and marked 1, and a dime is milled and marked 10, so colour is never the only clue.

import { s } from "./dom.js";
import "./paints.js";

const EDGES = { penny: "#6b3113", dime: "#4a535d" };

/** About its centre, with a radius of 10. */
export function drawCoin(kind, mark = kind === "penny" ? "1" : "10") {
  const ring = (r, attributes) => s("circle", { r, fill: "none", stroke: EDGES[kind], ...attributes });
  return s(
    "g.coin",
    {},
    ring(9.7, { fill: `url(#${kind})`, "stroke-width": 0.6 }),
    kind === "dime" && ring(8.8, { "stroke-width": 1.4, "stroke-dasharray": "0.6 0.78", opacity: 0.7 }),
    ring(7.7, { "stroke-width": 0.4, opacity: 0.65 }),
    s("text", { x: 0.25, y: 3.6, fill: "#fff", opacity: 0.55 }, mark),
    s("text", { y: 3.3, fill: EDGES[kind] }, mark),
  );
}

export function coinPicture(kind, mark, label = kind) {
  return s("svg.coin-picture", { viewBox: "-10.2 -10.2 20.4 20.4", role: "img", "aria-label": label }, drawCoin(kind, mark));
}

/** Heads is copper and tails is silver, to tell them apart at a glance. Null is a hidden coin. */
export function sidePicture(side) {
  const picture = coinPicture(side === "tails" ? "dime" : "penny", side ? side[0].toUpperCase() : "?", side ?? "hidden");
  picture.classList.toggle("unknown", !side);
  return picture;
}
