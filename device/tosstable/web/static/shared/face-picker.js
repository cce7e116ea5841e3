// Asks which card something is.

import { button, h } from "./dom.js";
import { ask } from "./page.js";
import { faceName, readFace, spokenFace } from "./words.js";

const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];

/** `extras` are further pairs of a label and an answer. */
export function pickFace(title, extras = []) {
  return ask(title, (close) => {
    const key = (face) => button(faceName(face), () => close(face), readFace(face).colour, { "aria-label": spokenFace(face) });
    return [
      [..."HSDC"].map((suit) => h("div.faces", {}, RANKS.map((rank) => key(rank + suit)))),
      h("div.row", {}, extras.map(([label, answer]) => button(label, () => close(answer)))),
    ];
  });
}
