// Choosing a game, and who takes each seat.

import { post } from "../shared/api.js";
import { BOARDS } from "../shared/boards/index.js";
import { cardPicture } from "../shared/cards.js";
import { sidePicture } from "../shared/coins.js";
import { fill, h } from "../shared/dom.js";
import { table } from "../shared/page.js";
import { signIn } from "../shared/sign-in.js";
import { seatName } from "../shared/words.js";
import { keepSeats } from "./hosting.js";

const PLAYERS = { here: "On this screen", phone: "On a phone", easy: "Easy bot", hard: "Hard bot" };
const EMBLEMS = {
  "king-lear": () => ["KS", "KH", "KC"].map((king) => cardPicture(king)),
  "matching-pennies": () => ["heads", "tails"].map(sidePicture),
  "team-pennies": () => ["heads", "tails", null, null].map(sidePicture),
};

async function deal(game, form) {
  const chosen = Object.fromEntries(new FormData(form));
  const players = Object.fromEntries(Object.entries(chosen).map(([seat, who]) => [seat, who === "here" || who === "phone" ? "person" : who]));
  const { room, seats } = await post("rooms", { game, players });
  for (const seat in seats) seats[seat].here = chosen[seat] === "here";
  keepSeats(room, seats);
  location.hash = room;
}

function offer([game, { summary, credit }]) {
  const { title, seats } = table.games[game];
  const seatRow = (seat, index) => {
    const options = Object.entries(PLAYERS).map(([value, name]) => h("option", { value, selected: value === (index ? "hard" : "here") }, name));
    return h("label.row.apart", {}, seatName(seat), h("select", { name: seat }, options));
  };
  const onsubmit = (event) => {
    event.preventDefault();
    return deal(game, event.target);
  };
  return h(
    "form.box.offer",
    { onsubmit, "aria-label": title },
    h("div.emblem", { "aria-hidden": "true" }, EMBLEMS[game]()),
    h("h2", {}, title),
    h("p", {}, summary),
    h("p.hint", {}, credit),
    seats.map(seatRow),
    h("button.primary", {}, `Play ${title}`),
  );
}

export async function showLobby(element) {
  await signIn(element, "The operator deals these games. Players then join by a QR code, with no sign-in.");
  if (!location.hash) fill(element, h("div.lobby", {}, Object.entries(BOARDS).map(offer)));
}
