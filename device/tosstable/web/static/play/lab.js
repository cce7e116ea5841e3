// What the sensor sees, and ways to make its life hard.

import { button, fill, h, refill } from "../shared/dom.js";
import { livePicture } from "../shared/live-picture.js";
import { table } from "../shared/page.js";
import { count } from "../shared/words.js";
import { act } from "./act.js";

const SENSOR = { camera: "camera", pressure: "pressure grid", ir: "infrared grid" }[table.sensor];
const DIMMED = 0.35;
// The sensor's view goes on changing for a while after the world has stopped.
const SETTLING_MS = 2500;

export class Lab {
  #changedAt = 0;
  #owed = true;

  constructor(element) {
    this.status = h("p.status");
    this.switches = h("div.switches");
    const wanted = () => {
      const owed = this.#owed;
      this.#owed = performance.now() - this.#changedAt < SETTLING_MS;
      return owed;
    };
    fill(
      element,
      h("h3", {}, `What the ${SENSOR} sees`),
      h(`div.${table.sensor}`, {}, livePicture("sim/preview", `The ${SENSOR}'s view, with what it found`, wanted)),
      this.status,
      h("h3", {}, "Try to break it"),
      this.switches,
    );
  }

  show(world, state) {
    const [trouble, status] = [Object.values(state.faults ?? {}), describe(state)];
    const facts = JSON.stringify([status, world.hand, world.light, world.coins, world.cards]);
    if (facts !== this.facts) [this.facts, this.#changedAt, this.#owed] = [facts, performance.now(), true];
    this.status.textContent = status;
    this.status.classList.toggle("trouble", !state.on || trouble.length > 0);
    const { powered, light, unplugged, litter } = world;
    refill(this.switches, [powered, light, unplugged, litter.length], () => switches(world));
  }
}

function describe({ on, faults, seen }) {
  if (!on) return "No power";
  if (Object.keys(faults).length) return Object.values(faults).join(". ");
  if (!seen) return "Starting";
  return seen.still ? `Still: ${count(seen.cards.length, "card")}, ${count(seen.coins.length, "coin")}` : "Something is moving";
}

function switches({ powered, light, unplugged, litter }) {
  const toggle = (label, on, action, details) => button(label, () => act(action, details), "", { "aria-pressed": String(on) });
  const plug = (part, label) => toggle(label, unplugged.includes(part), unplugged.includes(part) ? "plug_in" : "unplug", { part });
  return [
    button("Wave a hand", () => act("wave", { seconds: 4 })),
    toggle("Drop litter", litter.length > 0, litter.length ? "lift_litter" : "drop_litter"),
    toggle("Dim the lights", light === DIMMED, "light", { brightness: light === DIMMED ? 1 : DIMMED }),
    table.sensor === "camera" && button("Knock the mast", () => act("nudge_camera")),
    plug("sensor", "Unplug sensor"),
    plug("oled", "Unplug OLED"),
    toggle("Lights out", light === 0, "light", { brightness: light === 0 ? 1 : 0 }),
    toggle("Cut the power", !powered, "power", { on: !powered }),
  ];
}
