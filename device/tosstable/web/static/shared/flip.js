// The fair flip. The table has already stored its winner: this only shows it.

import { coinPicture, sidePicture } from "./coins.js";
import { h, refill } from "./dom.js";
import { COIN_OF, capital, other, seatName } from "./words.js";

const REASONS = {
  "who goes last": " and goes last",
  "a throw": " and rules on the throw",
  "a landing": " and makes the call",
};

function faces(winner) {
  if (winner in COIN_OF) return [winner, other(winner)].map((side) => coinPicture(COIN_OF[side], side[0].toUpperCase()));
  if (winner === "heads" || winner === "tails") return [winner, winner === "heads" ? "tails" : "heads"].map(sidePicture);
  return [coinPicture("penny", /^p\d$/.test(winner) ? winner[1] : winner[0].toUpperCase()), coinPicture("dime", "?")];
}

export function showFlip(element, flip) {
  refill(element, flip ?? null, () => {
    if (!flip) return null;
    const { winner, reason } = flip;
    const words = reason === "just a flip" ? capital(winner) : `${seatName(winner)} wins the flip${REASONS[reason] ?? ""}`;
    return h("div.flip-show", {}, h("div.flip-coin", {}, faces(winner)), h("p", {}, words));
  });
}
