// Correcting Pennies and Dimes, and entering it by hand. Each becomes one line of the game's record.

import { coinPicture } from "../shared/coins.js";
import { button, h } from "../shared/dom.js";
import { pickFace } from "../shared/face-picker.js";
import { choose, table, toast } from "../shared/page.js";
import { coinsLeft } from "../shared/plates.js";
import { COIN_OF, callName, capital, faceName } from "../shared/words.js";
import { begin, send } from "./commands.js";

const { middle } = table.mat;

/** Asks, and enters the line that `lineFor` makes of the answer. */
async function enter(question, lineFor) {
  const command = begin();
  const answer = await question;
  if (answer) await command("enter", { line: lineFor(answer) });
}

function places(board) {
  const label = (slot, face) => `${face ? faceName(face) : slot === middle ? "Hidden card" : "Card"} in ${slot}`;
  return [...Object.entries(board.cards).map(([slot, face]) => [label(slot, face), slot]), ["A miss", "miss"]];
}

export function slotTargets(board) {
  const cards = Object.keys(board.cards).map((slot) => ({ slot, look: "faint", label: `Correct the card in ${slot}` }));
  const open = board.phase === "lay" ? board.open_slots : [];
  return [...cards, ...open.map((slot) => ({ slot, label: `Lay in ${slot}` }))];
}

export function tapSlot(board, slot) {
  if (!(slot in board.cards)) {
    const question = pickFace(`Which card did ${capital(board.turn)} lay in ${slot}?`, [["Name it later", "?"]]);
    return enter(question, (face) => `${board.turn} lay ${face} ${slot}`);
  }
  if (slot === middle && !board.locked) return toast("The hidden card is named once the coins are locked.");
  const revealing = slot === middle && !board.revealed;
  return enter(pickFace(`Which card is in ${slot}?`), (face) => (revealing ? `reveal ${face}` : `face ${slot} ${face}`));
}

export function coinList(board) {
  if (board.phase === "lay") return null;
  const correct = ({ number }) => {
    const question = choose(`Where is coin ${number}?`, [...places(board), ["Remove this coin", "remove"]]);
    return enter(question, (on) => (on === "remove" ? `remove ${number}` : `agree ${number} ${on}`));
  };
  const row = (coin) => {
    const note = coin.disputed ? "settled by a flip" : coin.close_call ? "too close to call" : coin.settled && "agreed";
    return h(
      "li.row",
      {},
      coinPicture(COIN_OF[coin.thrower]),
      h("span.grow", {}, `${coin.number}. ${coin.on ? `On ${callName(board, coin.on)}` : "A miss"}`, note && h("small", {}, note)),
      button("Correct", () => correct(coin), "", { "aria-label": `Correct coin ${coin.number}` }),
    );
  };
  return h("section.box", {}, h("h2", {}, "Coins"), board.coins.length ? h("ol.list", {}, board.coins.map(row)) : h("p.hint", {}, "None is thrown yet."));
}

export function handEntry(board) {
  const line = (label, text, look) => button(label, () => send("enter", { line: text }), look);
  const add = (player) => {
    const question = () => choose(`Where is the ${COIN_OF[player]}?`, places(board));
    return button(`Add a ${COIN_OF[player]}`, () => enter(question(), (on) => `${player} toss ${on}`), "", { disabled: !coinsLeft(board, player) });
  };
  const name = (slot) => button(slot === middle ? "Name the hidden card" : `Name the card in ${slot}`, () => tapSlot(board, slot), "primary");
  const lock = line("Lock the coins", "lock", board.phase === "check" ? "primary" : "");
  const offered = {
    lay: [board.turn && line(`${capital(board.turn)} pays to redraw`, `${board.turn} redraw ?`)],
    toss: [add("red"), add("black"), lock],
    check: [lock],
    locked: board.faces_needed.map(name),
  }[board.phase];
  return offered?.length > 0 && h("section.box", {}, h("h2", {}, "By hand"), h("div.row.even", {}, offered));
}
