// Sends the operator's commands, each for the state that was on show when it was begun.

import { DOUBLE_TAP_MS, post } from "../shared/api.js";

let revision;
let sent = { text: "", at: -Infinity };

export function setRevision(newest) {
  revision = newest;
}

/** Call before asking the operator anything, and send the command with what it returns. */
export function begin() {
  const expected = revision;
  return async (name, details = {}) => {
    const command = { do: name, ...details };
    const text = JSON.stringify(command);
    if (text === sent.text && performance.now() - sent.at < DOUBLE_TAP_MS) return;
    sent = { text, at: performance.now() };
    await post("commands", { revision: expected, command });
  };
}

export const send = (name, details) => begin()(name, details);
