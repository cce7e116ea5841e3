// King Lear: three piles, each of which scores for the two players beside it.

import { cardPicture } from "../cards.js";
import { button, h } from "../dom.js";
import { count, faceName, readFace, seatName, spokenFace } from "../words.js";
import { seatPlate } from "./seat-plate.js";

export const credit = "By Chris Dugan, Armand Silvani, Eszter Ozsvald and Nolan Filter";
export const summary = "Three players share three piles. Pair cards to 11 to bank them beside you.";
export const invitation = "Deal a King to each pile to play";
export const rules = [
  "Each pile scores for the two players beside it. On your turn, do one thing.",
  "Open an empty pile with a card. An Ace is 1.",
  "Bank: pair a pile's card to make 11. Cards whose suit matches a King there score, and the pile gains a King.",
  "Break: pair a pile's card to make 13. Both cards are thrown away.",
  "Or switch the cards in your two piles, or pass. The game ends when hands are empty or all three pass.",
];

// For a player at the bottom: the players and the piles, from left to right.
const AROUND = { p1: ["p2", "p3", "abc"], p2: ["p3", "p1", "bca"], p3: ["p1", "p2", "cab"] };
const OWNERS = { a: ["p1", "p2"], b: ["p2", "p3"], c: ["p3", "p1"] };
const BANK = 11;

const value = (face) => Number(readFace(face).rank.replace("A", "1"));

/** What has just happened, or null. */
export function lastMove({ last, passes, piles }) {
  if (!last) return null;
  const player = seatName(last.player);
  if (!last.card) return `${player} ${passes ? "passed" : "switched piles"}.`;
  const [card, pile] = [`the ${faceName(last.card)}`, `pile ${last.pile.toUpperCase()}`];
  if (!("king" in last)) return `${player} opened ${pile} with ${card}.`;
  return piles[last.pile].banked.includes(last.card) ? `${player} banked ${card} at ${pile}.` : `${player} paired ${pile} with ${card}.`;
}

function moveLabel(line, pile) {
  const [, verb, card, , king] = line.split(" ");
  if (verb === "open") return "Open";
  if (value(card) + value(pile.waiting) !== BANK) return "Break";
  const suits = pile.kings.map((each) => readFace(each).suit);
  const points = [card, pile.waiting].reduce((sum, face) => sum + (suits.includes(readFace(face).suit) ? value(face) : 0), 0);
  return [`Bank +${points}`, king && h("small", {}, ` and take ${faceName(king)}`)];
}

function drawPile(name, { view, moves = [] }, player) {
  const pile = view.board.piles[name];
  const owners = OWNERS[name].map((seat) => (seat === view.seat ? "you" : seat.toUpperCase()));
  const offered = moves.filter((line) => line.split(" ")[2] === player?.picked && line.split(" ")[3] === name);
  const offer = (line) => button(moveLabel(line, pile), () => player.play(line), "primary");
  return h(
    `section.pile.${owners.includes("you") ? "mine" : ""}`,
    { "aria-label": `Pile ${name.toUpperCase()}` },
    h("small", {}, h("b", {}, name.toUpperCase()), ` for ${owners.join(" and ")}`),
    h("div.kings", {}, pile.kings.map((king) => cardPicture(king))),
    h("div.waiting", {}, pile.waiting && cardPicture(pile.waiting), h("div.offers", {}, offered.map(offer))),
    h("p.banked", {}, pile.banked.map((card) => h(`span.${readFace(card).colour}`, {}, faceName(card)))),
    h("strong", {}, count(pile.points, "point")),
  );
}

function drawHand({ view, moves = [] }, player, plate) {
  const card = (face) =>
    button(cardPicture(face), () => player.pick(face), "bare", {
      "aria-label": spokenFace(face),
      "aria-pressed": String(face === player.picked),
      disabled: !moves.some((line) => line.split(" ")[2] === face),
    });
  const plain = (verb, label) => {
    const line = `${view.seat} ${verb}`;
    return button(label, () => player.play(line), "", { disabled: !moves.includes(line) });
  };
  return [h("div.cards-held", {}, view.hand.map(card)), h("div.moves", {}, plate, plain("switch", "Switch"), plain("pass", "Pass"))];
}

export function advice({ moves }, picked) {
  if (picked) return `Choose a pile for the ${faceName(picked)}.`;
  return moves.some((line) => line.split(" ").length > 2) ? "Pick a card. 11 banks, and 13 breaks." : "No card fits. Switch or pass.";
}

export function draw(sight, player) {
  const { board, seat } = sight.view;
  const bottom = seat ?? "p1";
  const [left, right, piles] = AROUND[bottom];
  const plate = (who) => seatPlate(who, sight, { note: count(board.hand_sizes[who], "card") });
  const stock = [`${board.cards_to_draw} to draw`, board.spare && `the first Bank takes the ${faceName(board.spare)}`];
  return h(
    "div.felt.king-lear",
    {},
    h("div.rivals", {}, plate(left), plate(right)),
    h("div.piles", {}, [...piles].map((name) => drawPile(name, sight, player))),
    h("p.news", {}, lastMove(board) ?? "Nobody has played yet.", h("small", {}, stock.filter(Boolean).join(" · "))),
    player && !sight.outcome.finished ? drawHand(sight, player, plate(bottom)) : plate(bottom),
  );
}
