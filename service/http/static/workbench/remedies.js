// The kinds of ruling: what each does, what it needs, and its line.

/** @import { Finding, Outline } from "../api.js" */

/**
 * @typedef {"target" | "line" | "player" | "points" | "totals" | "due" | "shares" | "ruling"} Need
 */

/**
 * @typedef {object} Remedy
 * @property {string} name
 * @property {string} does
 * @property {Need[]} needs The fields of its form.
 * @property {boolean} [isPenalty] If so, it answers no claim unless the official ticks one.
 * @property {(outline: Outline) => boolean} [isOffered] By default it always is.
 * @property {(values: Partial<Record<Need, string>>) => string} write In a record's notation.
 */

/** @param {Finding} finding */
export const isOpenWrongSum = ({ rule, ruling }) => rule.endsWith("/payment") && !ruling;

/** @type {Remedy} */
export const ASSIGN_RESULT = {
  name: "Assign another line's result",
  does: "The game counts as a finished branch, or as a weighting of several.",
  needs: ["shares"],
  write: ({ shares }) => `assign ${shares}`,
};

/** @type {Remedy[]} */
export const REMEDIES = [
  {
    name: "Dismiss the claim",
    does: "Nothing changes.",
    needs: [],
    write: () => "rejected",
  },
  {
    name: "Let it stand",
    does: "The fault is acknowledged, and the game counts as it was played.",
    needs: ["target"],
    write: ({ target }) => `stands ${target}`,
  },
  {
    name: "Correct the totals",
    does:
      "A score or the result was added up wrongly. " +
      "The right total counts, and the difference reaches the final result once.",
    needs: ["target", "totals"],
    write: ({ target, totals }) => `correct ${target} ${totals}`,
  },
  {
    name: "Repay the difference",
    does: "A sum was wrong. The player pays or gets back the difference now, and play goes on.",
    needs: ["target", "due"],
    isOffered: ({ findings }) => findings.some(isOpenWrongSum),
    write: ({ target, due }) => (due ? `repay ${target} due ${due}` : `repay ${target}`),
  },
  {
    name: "Go back",
    does: "This step and all after it are withdrawn, and play goes on from before it.",
    needs: ["target"],
    write: ({ target }) => `rewind ${target}`,
  },
  {
    name: "Correct a line",
    does: "It was written down wrongly; something else happened.",
    needs: ["target", "line"],
    write: ({ target, line }) => `replace ${target} with ${JSON.stringify(line)}`,
  },
  {
    name: "Add a missing line",
    does: "Something happened before this step that was not written down.",
    needs: ["target", "line"],
    write: ({ target, line }) => `insert ${JSON.stringify(line)} before ${target}`,
  },
  {
    name: "Strike a line",
    does: "It was written down, but did not happen.",
    needs: ["target"],
    write: ({ target }) => `strike ${target}`,
  },
  {
    name: "Take points off",
    does: "They come off one player's total.",
    needs: ["player", "points"],
    isPenalty: true,
    write: ({ player, points }) => `adjust ${player} -${points}`,
  },
  {
    name: "Add points",
    does: "They are added to one player's total.",
    needs: ["player", "points"],
    isPenalty: true,
    write: ({ player, points }) => `adjust ${player} +${points}`,
  },
  {
    name: "Warn a player",
    does: "The result stays.",
    needs: ["player"],
    isPenalty: true,
    write: ({ player }) => `warn ${player}`,
  },
  {
    name: "Forfeit",
    does: "The player is placed last. Play may go on.",
    needs: ["player"],
    isPenalty: true,
    write: ({ player }) => `forfeit ${player}`,
  },
  {
    name: "Seat a bot",
    does: "A bot makes this player's moves from here on.",
    needs: ["player"],
    isPenalty: true,
    isOffered: ({ hosted, finished }) => hosted && !finished,
    write: ({ player }) => `bot ${player}`,
  },
  {
    name: "End the game here",
    does: "It is scored as it stands, without the unfinished round.",
    needs: [],
    isOffered: ({ finished }) => !finished,
    write: () => "close",
  },
  {
    name: "Uphold the signed result",
    does: "It holds, right or wrong. This ends the game.",
    needs: [],
    isOffered: ({ hosted }) => !hosted,
    write: () => "signed",
  },
  ASSIGN_RESULT,
  {
    name: "Void the game",
    does: "It counts for nothing. This ends the game.",
    needs: [],
    write: () => "void",
  },
  {
    name: "Overturn a ruling",
    does: "It no longer applies, and stays on record.",
    needs: ["ruling"],
    isOffered: ({ rulings }) => rulings.length > 0,
    write: ({ ruling }) => `overturn ${ruling}`,
  },
];
