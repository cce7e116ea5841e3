// Team Pennies: four players round a box that hides each one's partner.

import { sidePicture } from "../coins.js";
import { button, h } from "../dom.js";
import { seatName } from "../words.js";
import { seatPlate } from "./seat-plate.js";

export const credit = "Our reconstruction, from an abstract at the NYU Game Center";
export const summary = "Two teams of two. Match the coins of a partner whom you cannot see.";
export const rules = [
  "Partners sit opposite. You see your own coins and your opponents', but never your partner's.",
  "Your team is perfect when your inner coins match each other, and your outer coins do too.",
  "On your turn, trade a coin for an opponent's in the same ring. Watch what your partner takes.",
  "Call “Perfect!” instead of a trade, or straight after it. If you are right you win the round, and if not you lose it.",
  "A round is drawn after 24 turns. Win three of five.",
];

const SEATS = ["p1", "p2", "p3", "p4"];
const PLACES = ["south", "west", "north", "east"];
const MOST_TURNS = 24;
const TRADES_SHOWN = 6;

const teamOf = (seat) => (SEATS.indexOf(seat) % 2 ? "even" : "odd");

export const advice = (_sight, picked) => (picked ? "Trade for it, and call if that makes you perfect." : "Pick an opponent's coin to trade for, or call.");

function news({ in_round, results, turns, caller }) {
  if (caller) return `${seatName(caller)} calls “Perfect!”`;
  if (in_round || !results.length) return `Round ${results.length + 1}, turn ${turns + 1} of ${MOST_TURNS}`;
  const last = results.at(-1);
  if (!last.winner) return "Nobody called, so the round is drawn.";
  return `${seatName(last.caller)} called, and was ${teamOf(last.caller) === last.winner ? "right" : "wrong"}.`;
}

function drawMoves({ view: { seat } }, { picked, play }) {
  const trade = `${seat} trade ${picked}`;
  return h(
    "div.moves",
    {},
    button("Trade", () => play(trade), "primary", { disabled: !picked }),
    button("Trade and call", () => play(`${trade} call`), "", { disabled: !picked }),
    button("Call “Perfect!”", () => play(`${seat} call`)),
  );
}

export function draw(sight, player) {
  const { view, outcome, moves = [] } = sight;
  const { board } = view;
  const coins = board.in_round ? view.coins : (board.results.at(-1)?.coins ?? {});
  const coin = (seat, ring) => {
    const [side, trade] = [coins[seat]?.[ring], `${ring} ${seat}`];
    if (!player || !moves.includes(`${view.seat} trade ${trade}`)) return h(`span.${ring}`, {}, sidePicture(side));
    const attributes = { "aria-label": `${seatName(seat)}'s ${ring} coin, ${side}`, "aria-pressed": String(player.picked === trade) };
    return button(sidePicture(side), () => player.pick(trade), `bare.${ring}`, attributes);
  };
  const place = (where, steps) => {
    const seat = SEATS[(SEATS.indexOf(view.seat ?? "p1") + steps) % SEATS.length];
    const note = view.seat && where === "north" && "partner";
    const plate = seatPlate(seat, sight, { score: null, note, look: teamOf(seat) === "even" ? "square" : "" });
    return h(`div.place.${where}`, {}, plate, coin(seat, "outer"), coin(seat, "inner"));
  };
  const told = ({ trade, gave, got }) => h("li", {}, h("b", {}, seatName(trade.player)), ` took ${trade.ring} ${got} from ${trade.opponent.toUpperCase()}, for ${gave}`);
  const team = (side) => seatPlate(side, { view: {}, outcome }, { look: side === "even" ? "square" : "" });
  return h(
    "div.felt.team-pennies",
    {},
    h("div.rivals", {}, team("odd"), team("even")),
    h("div.rings", {}, h(`div.hiding-box.${board.in_round ? "" : "lifted"}`), PLACES.map(place)),
    h("p.news", {}, news(board)),
    player && moves.length > 0 && drawMoves(sight, player),
    h("ol.trades", {}, view.trades.slice(-TRADES_SHOWN).map(told).reverse()),
  );
}
