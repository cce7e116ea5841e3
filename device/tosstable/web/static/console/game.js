// The game on the table: its screen and buttons, its board, undo, and ending it.

import { BOARDS } from "../shared/boards/index.js";
import { askedCoin } from "../shared/close-up.js";
import { button, fill, h, refill } from "../shared/dom.js";
import { Mat } from "../shared/mat.js";
import { confirm, table } from "../shared/page.js";
import { drawPlates, plateFacts } from "../shared/plates.js";
import { begin, send } from "./commands.js";
import { coinList, handEntry, slotTargets, tapSlot } from "./corrections.js";

async function endGame() {
  const command = begin();
  if (await confirm("End this game?", "If it is not finished, it is stored as abandoned and unranked.", "End the game")) await command("end_game");
}

function lineForm() {
  const input = h("input.grow", { id: "line", maxlength: 200, required: true, autocomplete: "off", autocapitalize: "none" });
  const onsubmit = async (event) => {
    event.preventDefault();
    await send("enter", { line: input.value });
    input.value = "";
  };
  return h(
    "form.box",
    { onsubmit },
    h("label", { for: "line" }, "Type a move as in a game record"),
    h("div.row", {}, input, h("button", {}, "Enter")),
    h("p.hint", {}, "Such as “red toss C3”, “p2 pair 6S a” or “same wins”."),
  );
}

export function open(element) {
  const [screen, orders, plates, otherBoard, coins, entry] = ["div.screen", "div.row.even", "div.plates", "div", "div.stack", "div.stack"].map((selector) => h(selector));
  const keys = ["ok", "change", "flip"].map((press) => button(press.toUpperCase(), () => send("press", { press })));
  const mat = new Mat();
  const arena = h("div.stack", {}, plates, mat.svg, h("p.hint", {}, "Tap a card to correct its face, or a marked slot to lay one by hand."));
  const line = lineForm();
  fill(element, h("div.stack", {}, h("section.box", {}, screen, h("div.row.even", {}, keys), orders), arena, otherBoard), h("div.stack", {}, entry, coins, line));

  return (state) => {
    const other = state.view && BOARDS[state.game];
    const board = other ? null : state.view?.board;
    refill(screen, state.screen, () => [h("b", {}, state.screen.headline), state.screen.lines.map((text) => h("span", {}, text))]);
    refill(orders, [state.game_id, state.game], () =>
      state.game_id
        ? [button("Undo", () => send("undo")), button("End game", endGame, "danger")]
        : button(`Start ${table.games[state.game].title}`, () => send("start_game"), "primary"),
    );
    arena.hidden = !board;
    line.hidden = !state.game_id;
    refill(otherBoard, other ? state.view : null, () => other?.draw(state));
    refill(coins, board ?? null, () => board && coinList(board));
    refill(entry, board ?? null, () => board && handEntry(board));
    if (!board) return;
    const facts = plateFacts(board, state.lamp);
    refill(plates, facts, () => drawPlates(facts));
    mat.frameSlots([...Object.keys(board.cards), ...(board.phase === "lay" ? board.open_slots : [])]);
    mat.showBoard(board, state.seen);
    mat.showMarks(board, askedCoin(state));
    mat.showTargets(slotTargets(board), (slot) => tapSlot(board, slot));
  };
}
