// Each coin as the table has counted it, newest first.

import { coinPicture } from "../shared/coins.js";
import { h, refill } from "../shared/dom.js";
import { COIN_OF, callName } from "../shared/words.js";

export function showCounted(element, board) {
  const row = ({ thrower, on, place, close_call, disputed, settled }) => {
    const share = place.shares.find(([slot]) => slot === on)?.[1];
    const note = close_call ? "close call" : disputed ? "flipped for" : settled ? "agreed" : share && `${share}%`;
    return h("li", {}, coinPicture(COIN_OF[thrower]), h("span.grow", {}, on ? `On ${callName(board, on)}` : "A miss"), note || null);
  };
  refill(element, [board?.coins, board?.cards], () => board?.coins.map(row).reverse());
}
