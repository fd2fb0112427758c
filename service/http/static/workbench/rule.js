// The Rule tab: the open claims, filing a claim, and the kinds of ruling.

import { change } from "../changes.js";
import { gamePath } from "../client.js";
import { element, heading, notice, soft } from "../dom.js";
import { form, input, labelled } from "../fields.js";
import { backButton, menuItem, showPanel } from "./controls.js";
import { REMEDIES } from "./remedies.js";
import { openRulingForm } from "./ruling-form.js";
import { describeClaim } from "./sentences.js";
import { currentStep, gameId, reload, shown } from "./view.js";

/** @import { FormValues, Say } from "../fields.js" */

export function drawRuling() {
  const { outline } = shown();
  const openClaims = outline.claims.filter(({ open }) => open);
  const remedies = REMEDIES.filter(({ isOffered }) => !isOffered || isOffered(outline));
  showPanel(
    "",
    openClaims.map((claim) => notice("claim", describeClaim(claim))),
    menuItem("File a claim", "A player's protest, for a ruling to answer.", openClaimForm),
    heading("Make a ruling"),
    currentStepNote(),
    remedies.map((remedy) => menuItem(remedy.name, remedy.does, () => openRulingForm(remedy))),
  );
}

function currentStepNote() {
  const step = currentStep();
  if (!step?.is_step) return null;
  return soft(`You are at ${step.ref}: ${step.words} Find another step under Game.`);
}

/**
 * @param {FormValues} values
 * @param {Say} say
 */
async function fileClaim(values, say) {
  await change(`${gamePath(gameId)}/claims`, values, say);
  await reload();
}

function openClaimForm() {
  const players = shown().outline.players.map((value) => element("option", { value }));
  const suggestions = element("datalist", { id: "claimants" }, players);
  const claimant = element("input", { name: "by", required: true, maxLength: 100 });
  claimant.setAttribute("list", suggestions.id);
  const fields = [
    labelled("Who claims it", claimant),
    suggestions,
    input("What is claimed", "text", { required: true }),
    soft(
      "While hands are hidden, the other players see only that there is a claim. ",
      "They read it when the game ends.",
    ),
  ];
  showPanel("File a claim", form(fields, "File the claim", fileClaim, backButton()));
}
