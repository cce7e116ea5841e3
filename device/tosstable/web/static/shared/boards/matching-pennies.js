// Matching Pennies: two hidden coins, shown together.

import { sidePicture } from "../coins.js";
import { button, h } from "../dom.js";
import { capital } from "../words.js";
import { seatPlate } from "./seat-plate.js";

export const credit = "Traditional";
export const summary = "Two players each hide a coin. The hard bot learns your habits.";
export const rules = [
  "Each player secretly chooses heads or tails.",
  "If the coins match, Same scores. If not, Different does.",
  "The first to three points wins.",
];

export const advice = ({ seat }) => `Hide a coin. You score if the two ${seat === "same" ? "match" : "differ"}.`;

function drawRound({ winner, picks }, index) {
  const coin = (seat) => sidePicture(picks.find((pick) => pick.player === seat)?.face);
  return h("li", {}, coin("same"), h("span", {}, h("small", {}, `Round ${index + 1}`), `${capital(winner)} scores`), coin("different"));
}

export function draw(sight, player) {
  const { view, moves = [] } = sight;
  const choice = (line) => {
    const side = line.split(" ")[1];
    return button([sidePicture(side), capital(side)], () => player.play(line), "bare.side", { "aria-label": capital(side) });
  };
  const plate = (seat) => seatPlate(seat, sight, { note: view.ready === seat && "ready", look: seat === "different" ? "square" : "" });
  return h(
    "div.felt.matching-pennies",
    {},
    h("div.rivals", {}, plate("same"), plate("different")),
    h(
      "div.sides",
      {},
      player && moves.map(choice),
      view.penny && h("p.side", {}, sidePicture(view.penny), `You hid ${view.penny}`),
      !view.seat && !sight.outcome.finished && [0, 1].map(() => h("p.side", {}, sidePicture(null))),
    ),
    h("ol.rounds", {}, view.rounds.map(drawRound).reverse()),
  );
}
