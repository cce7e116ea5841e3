// More games. The address says where we are: nothing for the lobby, `#room` for its host or a spectator,
// and `#room/key` for one seat.

import { byId } from "../shared/dom.js";
import { showHeader } from "../shared/page.js";
import { showLobby } from "./lobby.js";
import { Room } from "./room.js";

let room;

function route() {
  const [name, key] = location.hash.slice(1).split("/").map(encodeURIComponent);
  room?.leave();
  room = name ? new Room(byId("sheet"), name, key) : null;
  if (!name) showLobby(byId("sheet"));
}

showHeader();
window.addEventListener("hashchange", route);
route();
