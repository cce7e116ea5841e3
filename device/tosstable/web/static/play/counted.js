// Each coin as the table has counted it, newest first.

import { coinPicture } from "../shared/coins.js";
import { h, refill } from "../shared/dom.js";
import { COIN_OF, callName } from "../shared/words.js";

export function showCounted(element, board) {
  const row = ({ thrower, on, place, close_call, disputed, settled }) => {
    const share = place.shares.find(([slot]) => slot === on)?.[1];
    const note = close_call ? "close call" : disputed ? "flipped for" : settled && "agreed";
    const where = on ? `${share && share < 100 ? `${share}% on` : "On"} ${callName(board, on)}` : "A miss";
    return h("li", {}, coinPicture(COIN_OF[thrower]), h("span.grow", {}, where), note);
  };
  refill(element, [board?.coins, board?.cards], () => board?.coins.map(row).reverse());
}
