// The result, on the rail where the hand lay, and a shower of the winner's coins.

import { coinPicture } from "../shared/coins.js";
import { h, refill } from "../shared/dom.js";
import { COIN_OF, capital, verdict } from "../shared/words.js";

const COINS_SHOWERED = 28;

export const resultWords = (outcome, { alone }) =>
  `${verdict(outcome, (side) => (!alone ? capital(side) : side === alone ? "You" : "The bot"))}!`;

function shower(winner) {
  const style = () => ({ left: `${Math.random() * 96}%`, "animation-delay": `${0.8 + Math.random() * 1.2}s` });
  return Array.from({ length: COINS_SHOWERED }, () => h("span.shower", { style: style() }, coinPicture(COIN_OF[winner])));
}

export function showFinale(element, { state, board, seat }) {
  const outcome = board && state.step === "result" ? state.outcome : null;
  refill(element, outcome, () => {
    if (!outcome) return null;
    const { winners, scores } = outcome;
    const cheered = winners.length === 1 && (seat.alone ?? winners[0]) === winners[0];
    const tally = `${Math.max(scores.red, scores.black)}–${Math.min(scores.red, scores.black)}`;
    return [cheered && shower(winners[0]), h("p.ribbon", {}, h("b", {}, resultWords(outcome, seat)), tally)];
  });
}
