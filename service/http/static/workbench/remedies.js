// The kinds of ruling: what each does, what it needs, and its line.

import { inContext, t } from "../translation.js";

/**
 * @typedef {"target" | "line" | "player" | "points" | "totals" | "due" | "shares" | "ruling"} Need
 */

/**
 * @typedef {object} Remedy
 * @property {string} kind As the server names it when it offers it.
 * @property {string} name
 * @property {(player: string) => string} [nameFor] Where it is set to a player.
 * @property {string} does
 * @property {Need[]} needs The fields of its form.
 * @property {boolean} [isPenalty] If so, it deals with a finding or claim only if that is ticked.
 * @property {(values: Partial<Record<Need, string>>) => string} write In a record's notation.
 */

/** @type {Remedy} */
export const ASSIGN_RESULT = {
  kind: "assign",
  name: t("Assign another line's result"),
  does: t("The game counts as a finished branch, or as a weighting of several."),
  needs: ["shares"],
  write: ({ shares }) => `assign ${shares}`,
};

/** @type {Remedy[]} */
export const REMEDIES = [
  {
    kind: "rejected",
    name: t("Dismiss the claim"),
    does: t("Nothing changes. This also closes a call that needs no ruling."),
    needs: [],
    write: () => "rejected",
  },
  {
    kind: "stands",
    name: t("Let it stand"),
    does: t("The fault is acknowledged. The play counts, and the totals recomputed from it."),
    needs: ["target"],
    write: ({ target }) => `stands ${target}`,
  },
  {
    kind: "correct",
    name: t("Correct the totals"),
    does: t("They were added up wrongly. The right ones count."),
    needs: ["target", "totals"],
    write: ({ target, totals }) => `correct ${target} ${totals}`,
  },
  {
    kind: "repay",
    name: t("Repay the difference"),
    does: t("The player pays it or gets it back now, and play goes on."),
    needs: ["target", "due"],
    write: ({ target, due }) => (due ? `repay ${target} due ${due}` : `repay ${target}`),
  },
  {
    kind: "rewind",
    name: t(inContext("remedy", "Go back")),
    does: t("This step and all after it are withdrawn, and play goes on from before it."),
    needs: ["target"],
    write: ({ target }) => `rewind ${target}`,
  },
  {
    kind: "replace",
    name: t("Correct a line"),
    does: t("It was written down wrongly; something else happened."),
    needs: ["target", "line"],
    write: ({ target, line }) => `replace ${target} with ${JSON.stringify(line)}`,
  },
  {
    kind: "insert",
    name: t("Add a missing line"),
    does: t("Something happened before this step that was not written down."),
    needs: ["target", "line"],
    write: ({ target, line }) => `insert ${JSON.stringify(line)} before ${target}`,
  },
  {
    kind: "strike",
    name: t("Strike a line"),
    does: t("It was written down, but did not happen."),
    needs: ["target"],
    write: ({ target }) => `strike ${target}`,
  },
  {
    kind: "deduct",
    name: t("Take points off"),
    nameFor: (player) => t("Take points off {player}", { player }),
    does: t("They come off the final total."),
    needs: ["player", "points"],
    isPenalty: true,
    write: ({ player, points }) => `adjust ${player} -${points}`,
  },
  {
    kind: "award",
    name: t("Add points"),
    nameFor: (player) => t("Add points for {player}", { player }),
    does: t("They are added to the final total."),
    needs: ["player", "points"],
    isPenalty: true,
    write: ({ player, points }) => `adjust ${player} +${points}`,
  },
  {
    kind: "warn",
    name: t("Warn a player"),
    does: t("The result stays."),
    needs: ["player"],
    isPenalty: true,
    write: ({ player }) => `warn ${player}`,
  },
  {
    kind: "forfeit",
    name: t(inContext("remedy", "Forfeit")),
    does: t("The player is placed last. Play may go on."),
    needs: ["player"],
    isPenalty: true,
    write: ({ player }) => `forfeit ${player}`,
  },
  {
    kind: "bot",
    name: t("Seat a bot"),
    does: t("A bot makes this player's moves from here on."),
    needs: ["player"],
    isPenalty: true,
    write: ({ player }) => `bot ${player}`,
  },
  {
    kind: "close",
    name: t("End the game here"),
    does: t("It is scored as it stands, without the unfinished round."),
    needs: [],
    write: () => "close",
  },
  {
    kind: "signed",
    name: t("Uphold the signed result"),
    does: t("It holds, right or wrong. This ends the game."),
    needs: [],
    write: () => "signed",
  },
  ASSIGN_RESULT,
  {
    kind: "void",
    name: t("Void the game"),
    does: t("It counts for nothing. This ends the game."),
    needs: [],
    write: () => "void",
  },
  {
    kind: "overturn",
    name: t("Overturn a ruling"),
    does: t("It no longer applies, and stays on record."),
    needs: ["ruling"],
    write: ({ ruling }) => `overturn ${ruling}`,
  },
];

/** @param {string} kind */
export function remedyOf(kind) {
  const remedy = REMEDIES.find((each) => each.kind === kind);
  if (!remedy) throw new Error(t("This page is out of date. Reload it."));
  return remedy;
}
