// A scored picture, corrected by tapping. The table adds it up again after each correction.

import { post } from "../shared/api.js";
import { coinPicture } from "../shared/coins.js";
import { button, fill, h } from "../shared/dom.js";
import { pickFace } from "../shared/face-picker.js";
import { choose } from "../shared/page.js";
import { drawPlates } from "../shared/plates.js";
import { capital, count, faceName } from "../shared/words.js";
import { cardName, cardWidth, drawOverlay } from "./overlay.js";

const COIN_TO_CARD = 0.146;

export class ScoreSheet {
  #adding = false;

  constructor(element, picture, found, another) {
    Object.assign(this, { element, picture, found, another });
  }

  async update() {
    const { cards, coins } = this.found;
    this.total = await post("photo/total", { cards: cards.map((card) => card.scores_as), coins: coins.map((coin) => coin.on) });
    this.#draw();
  }

  #draw() {
    const { cards, coins } = this.found;
    const held = (index) => coins.some((coin) => coin.on === index);
    const doubts = coins.filter((coin) => coin.close_call).length + cards.filter((card, index) => !card.sure && held(index)).length;
    const hidden = cards.some((card, index) => !card.scores_as && held(index));
    const plates = Object.entries(this.total.score).map(([colour, score]) => ({ colour, score, coins: 0 }));
    const toggleAdding = () => {
      this.#adding = !this.#adding;
      this.#draw();
    };
    this.overlay = drawOverlay(this.picture, this.found, {
      tapCard: (index, event) => (this.#adding ? this.#addCoin(index, event) : this.#correctCard(index)),
      tapCoin: (index) => this.#correctCoin(index),
    });
    fill(
      this.element,
      h(
        "div.result",
        {},
        h("div.plates", {}, drawPlates(plates)),
        this.overlay,
        h(
          "section.box",
          {},
          doubts > 0 && h("p.check", {}, `Check ${count(doubts, "thing")} marked in amber.`),
          hidden && h("p.check", {}, "Tap the face-down card to name it."),
          h("p.hint", {}, this.#adding ? "Tap where the coin lies on its card." : "Tap a card or a coin to correct it."),
          h("ol", {}, coins.map((coin, index) => this.#row(coin, index))),
          h("div.row.apart", {}, button("Add a coin", toggleAdding, "", { "aria-pressed": String(this.#adding) }), this.another),
        ),
      ),
    );
  }

  #row(coin, index) {
    const card = this.found.cards[coin.on];
    const place = card ? `${coin.share ? `${Math.max(1, Math.round(coin.share * 100))}% on` : "on"} the ${cardName(card)}` : "a miss";
    const points = this.total.points[index];
    const content = [coinPicture(coin.kind ?? "dime", coin.kind ? undefined : "+"), h("span.grow", {}, `Coin ${index + 1}: ${place}${coin.close_call ? "?" : ""}`), points > 0 && h("b", {}, `+${points}`)];
    return h("li", {}, button(content, () => this.#correctCoin(index), `coin-row.${coin.close_call ? "check" : ""}`));
  }

  async #correctCard(index) {
    const card = this.found.cards[index];
    const guesses = card.guesses.slice(0, 2).map((face) => [`It is the ${faceName(face)}`, face]);
    const face = await pickFace("Which card is this?", [...guesses, ["Face down", "back"]]);
    if (!face) return;
    Object.assign(card, { scores_as: face === "back" ? null : face, sure: true });
    await this.update();
  }

  async #correctCoin(index) {
    const { cards, coins } = this.found;
    const coin = coins[index];
    const distance = ({ corners: [a, , c] }) => Math.hypot((a[0] + c[0]) / 2 - coin.center[0], (a[1] + c[1]) / 2 - coin.center[1]);
    const nearestFirst = [...cards.keys()].sort((a, b) => distance(cards[a]) - distance(cards[b]));
    const places = nearestFirst.map((on) => [capital(cardName(cards[on])), { on }]);
    const answer = await choose(`Which card is coin ${index + 1} on?`, [...places, ["A miss", { on: null }], ["It is no coin", { removed: true }]]);
    if (!answer) return;
    if (answer.removed) coins.splice(index, 1);
    else Object.assign(coin, { on: answer.on, share: answer.on === coin.on ? coin.share : 0, close_call: false });
    await this.update();
  }

  async #addCoin(on, event) {
    const [a, , c] = this.found.cards[on].corners;
    const tapped = event.detail && new DOMPoint(event.clientX, event.clientY).matrixTransform(this.overlay.getScreenCTM().inverse());
    const center = tapped ? [tapped.x, tapped.y] : [(a[0] + c[0]) / 2, (a[1] + c[1]) / 2];
    this.found.coins.push({ center, on, radius: cardWidth(this.found) * COIN_TO_CARD });
    this.#adding = false;
    await this.update();
  }
}
