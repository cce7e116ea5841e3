// The welcome that lies over the mat between games.

import { button, h, refill } from "../shared/dom.js";
import { howToPlay } from "../shared/how-to-play.js";
import { act } from "./act.js";

export const deal = (bots) => act("deal", { bots });

export function startButtons(close = () => {}) {
  const start = (label, bots, look) => button(label, () => (close(), deal(bots)), look);
  return h(
    "div.starts",
    {},
    start("Play the bot", ["black"], "primary"),
    start("Play a friend", []),
    start("Watch two bots", ["red", "black"], "quiet"),
  );
}

const FINER_POINTS = [
  "While laying, you may pay a coin to redraw a card, or trade a card for free.",
  "A coin across two cards counts for the one it covers most. You may knock other coins.",
  "A Jack is 11, a Queen 12 and a King 13. The hidden card counts too.",
  "If you disagree about a throw or a landing, flip: the winner decides.",
];

export const fullRules = () => [howToPlay(), h("ul.finer-points", {}, FINER_POINTS.map((point) => h("li", {}, point)))];

export const isBetweenGames = ({ players, state }) => state.step === "attract" && (!players || players.over);

export function showCurtain(element, scene) {
  const shown = isBetweenGames(scene);
  const welcome = () =>
    h(
      "div.welcome",
      {},
      h("h1", {}, "Pennies and Dimes"),
      h("p.hint", {}, "A game by Brian Shurtleff, on a table that keeps score by itself"),
      howToPlay(),
      startButtons(),
    );
  refill(element, shown, () => shown && welcome());
}
