// Shows the advice: where the game stands, what to do next, and buttons that do it.

import { askedCoin, closeUp } from "../shared/close-up.js";
import { button, h, refill } from "../shared/dom.js";

const STAGES = ["Discard", "Lay", "Toss", "Check", "Score"];
const STAGE_OF = { "set-up": 0, lay: 1, toss: 2, check: 3, locked: 4 };
let pressing = false;

export function showGuide(element, { title, words, actions = [], hint }, { state, board, players, world }) {
  const discarding = Object.values(players?.tasks ?? {}).includes("discard");
  const stage = board ? (discarding ? 0 : STAGE_OF[board.phase]) : -1;
  const coin = askedCoin(state);
  const offered = actions.filter(Boolean);
  // While a button is down, the question on show is already being answered.
  pressing = Boolean(world.pressing);
  const draw = ({ key, label, act, disabled, look }, index) => {
    const content = [key && h(`kbd.${key}`, {}, key.toUpperCase()), label];
    return button(content, () => (key && pressing) || act(), look ?? (index ? "" : "primary"), { disabled });
  };
  refill(element, [stage, title, words, hint, offered, coin], () => [
    stage >= 0 && h("ol.stages", {}, STAGES.map((name, at) => h(`li.${at < stage ? "done" : ""}`, { "aria-current": at === stage && "step" }, name))),
    h("h2", {}, title),
    words && h("p", {}, words),
    coin && closeUp(state, coin),
    offered.length > 0 && h("div.actions", {}, offered.map(draw)),
    hint && h("p.hint", {}, hint),
  ]);
}
