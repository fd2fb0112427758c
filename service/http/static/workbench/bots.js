// The bots that a player can choose among.

import { t } from "../translation.js";

/**
 * @typedef {object} Bots
 * @property {string} policy The server's name for them.
 * @property {string} name
 * @property {string} playingOn As a way to play on.
 * @property {string} note
 */

/** @type {Bots} */
export const QUICK_BOTS = {
  policy: "greedy",
  name: t("Quick bots"),
  playingOn: t("By quick bots"),
  note: t("They play soundly, and answer at once."),
};

export const ALL_BOTS = [
  QUICK_BOTS,
  {
    policy: "planner",
    name: t("Bots that plan"),
    playingOn: t("By bots that plan"),
    note: t("They take more care over each move."),
  },
  {
    policy: "search",
    name: t("Bots that look ahead"),
    playingOn: t("By bots that look ahead"),
    note: t("The strongest: they try moves out first. This can take minutes."),
  },
];
