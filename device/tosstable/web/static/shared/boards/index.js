// The board of each game other than Pennies and Dimes.
//
// A board's `draw(sight, player)` gets `{view, outcome, due, moves, players}`, of which the last three may be
// missing. `player` is `{play(line), picked, pick(thing)}` for someone who holds the seat.

import * as kingLear from "./king-lear.js";
import * as matchingPennies from "./matching-pennies.js";
import * as teamPennies from "./team-pennies.js";

export const BOARDS = { "king-lear": kingLear, "matching-pennies": matchingPennies, "team-pennies": teamPennies };
