// The bots that a player can choose among.

/**
 * @typedef {object} Bots
 * @property {string} policy The server's name for them.
 * @property {string} name
 * @property {string} note
 */

/** @type {Bots} */
export const QUICK_BOTS = {
  policy: "greedy",
  name: "quick bots",
  note: "They play soundly, and answer at once.",
};

export const ALL_BOTS = [
  QUICK_BOTS,
  {
    policy: "planner",
    name: "bots that plan",
    note: "They take more care over each move.",
  },
  {
    policy: "search",
    name: "bots that look ahead",
    note: "The strongest: they try moves out first. This can take minutes.",
  },
];
