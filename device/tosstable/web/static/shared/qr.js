// Draws a QR code from the table's rows of 0 and 1.

import { s } from "./dom.js";

const QUIET = 3;

export function qrPicture(rows, label) {
  const side = rows.length + 2 * QUIET;
  const squares = rows.flatMap((row, y) => [...row].map((dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1z` : "")));
  return s(
    "svg.qr",
    { viewBox: `${-QUIET} ${-QUIET} ${side} ${side}`, role: "img", "aria-label": label, "shape-rendering": "crispEdges" },
    s("path", { d: squares.join("") }),
  );
}
