// Everything that this page does, it does to the simulated world. The table finds out through its sensor.

import { post } from "../shared/api.js";

export const act = (action, details = {}) => post("sim/actions", { do: action, ...details });
export const press = (button) => act("press", { press: button });
