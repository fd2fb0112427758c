// Giving a bye, and taking one back.

import { changeOnce } from "../../changes.js";
import { bold, element, fill, notice, paragraph, row } from "../../dom.js";
import { form, input, signedForm, submitForm } from "../../fields.js";
import { capital, t } from "../../translation.js";
import { roundLabel } from "../../words.js";
import { roundField } from "../current.js";
import { clashOf, refusalNotice, whetherItCounts } from "../outcomes.js";
import { nameKey, tidy } from "../spelling.js";
import { nameField, nameQuestion, offersFor } from "./names.js";
import { roundOf } from "./rounds.js";
import { confirmOnGrid, loadGrid, screenHeading } from "./screens.js";

/** @import { Decision, Grid, GridBye } from "../../api.js" */
/** @import { FormValues } from "../../fields.js" */

/**
 * @param {string} name Of the tournament.
 * @param {Decision[]} decisions
 */
const decide = (name, decisions) => changeOnce("/v1/tournaments", { body: { name, decisions } });

/**
 * @param {string} name
 * @param {string | null} stage
 */
const byeTitle = (name, stage) =>
  stage
    ? t("bye for {name}, {round}", { name, round: roundLabel(stage) })
    : t("bye for {name}", { name });

/**
 * @param {Grid} grid
 * @param {string} firstStage
 */
export function newByeScreen(grid, firstStage) {
  const round = roundField(firstStage);
  const stageNow = () => round.querySelector("input")?.value ?? "";
  const player = nameField(
    t("Player"),
    () => offersFor(grid, stageNow()),
    () => player.field.blur(),
  );
  player.field.required = true;
  const points =
    grid.bye_points === null ? input(t("Points for a bye"), "points", { required: true }) : null;
  const answer = element("div");
  const settledNames = new Set();

  /** @param {FormValues} values */
  async function give({ stage = "", points }) {
    const question = nameQuestion([player.field], grid, settledNames, () => submitForm(made));
    fill(answer, question);
    if (question) return;
    const name = tidy(player.field.value);
    /** @type {Decision[]} */
    const decisions = [{ kind: "bye", name, stage }];
    if (points) decisions.unshift({ kind: "bye-points", points });
    try {
      await decide(grid.tournament, decisions);
    } catch (error) {
      if (!clashOf(error)) throw error;
      return fill(answer, refusalNotice(error));
    }
    const byes = roundOf(await loadGrid(grid.tournament), stage)?.byes ?? [];
    const bye = byes.find((each) => nameKey(each.name) === nameKey(name));
    const title = paragraph(bold(t("Kept: {title}", { title: byeTitle(name, stage) })));
    await confirmOnGrid(
      made,
      notice(bye?.counts === false ? "bad" : "good", title, bye && whetherItCounts(bye)),
    );
  }

  const playerField = element("div", { className: "field" }, t("Player"), player.holder);
  const made = form([row(round, points), playerField], t("Give the bye"), give);
  made.oninput = () => fill(answer);
  return [screenHeading(t("A bye")), made, answer];
}

/**
 * @param {Grid} grid
 * @param {string | null} stage
 * @param {GridBye} bye
 */
export function byeScreen(grid, stage, bye) {
  const title = byeTitle(bye.name, stage);
  const made = signedForm([], t("Take the bye back"), async (signature) => {
    await decide(grid.tournament, [{ kind: "undo", number: bye.number, ...signature }]);
    const lines = [
      paragraph(bold(t("Taken back: {title}", { title }))),
      paragraph(t("It no longer counts.")),
    ];
    await confirmOnGrid(made, notice("good", lines));
  });
  return [
    screenHeading(capital(title)),
    notice(bye.counts ? "good" : "bad", whetherItCounts(bye)),
    made,
  ];
}
