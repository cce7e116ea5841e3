// Each part's health and remedy, and the sensor's view for aiming it.

import { get } from "../shared/api.js";
import { fill, h } from "../shared/dom.js";
import { livePicture } from "../shared/live-picture.js";
import { table } from "../shared/page.js";
import { capital } from "../shared/words.js";
import { whenChanged } from "./loading.js";

const camera = table.sensor === "camera";
const PARTS = { sensor: camera ? "Camera" : "Grid", view: camera ? "View of the mat" : "Readings", oled: "OLED", disk: "SD card" };

function row([part, fault], blind) {
  if (part === "view" && blind && !fault) return null;
  return h(
    `li.part.${fault ? "failed" : ""}`,
    {},
    h("span.mark", { "aria-hidden": "true" }, fault ? "!" : "✓"),
    h("div.grow", {}, h("b", {}, PARTS[part] ?? capital(part)), fault && [h("p.trouble", {}, `${fault.headline}. ${fault.detail}`), h("p.remedy", {}, fault.remedy)]),
    !fault && h("small", {}, "No fault"),
  );
}

export function open(element) {
  const parts = h("ul.list");
  const advice = camera ? "Aim until the outline holds the whole mat and all six markers. Only you see this, and it is never stored." : "What the grid feels now.";
  fill(
    element,
    h("section.box", {}, h("h2", {}, "Parts"), parts),
    h("section.box", {}, h("h2", {}, camera ? "The camera's view" : "The grid's view"), livePicture("preview", "The sensor's view, with what it found"), h("p.hint", {}, advice)),
  );
  const update = whenChanged(() => get("health"), (health) => fill(parts, Object.entries(health).map((part) => row(part, health.sensor))));
  return (state) => update(JSON.stringify(state.faults));
}
