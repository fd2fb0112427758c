// Keeping a check. Only now are names, a round and a table asked for.

import { change } from "../changes.js";
import { ask, isFinal } from "../client.js";
import { element, fill, heading, row, soft } from "../dom.js";
import {
  draftArea,
  form,
  input,
  labelled,
  officialsNameField,
  plainOptions,
  rememberOfficialsName,
  select,
  setOptions,
} from "../fields.js";
import { current, roundField, tableField, tournamentField } from "../officials/current.js";
import { workbenchLink } from "../officials/sections.js";
import { forgetDraft } from "../storage.js";
import { inContext, t } from "../translation.js";
import { messageOf, tableName } from "../words.js";
import { whyNotKept } from "./refusals.js";

/** @import { Checked, CheckSum, ListedGame, Option } from "../api.js" */
/** @import { FormValues, Say } from "../fields.js" */

const NEW_RECORD = " "; // No id is blank.
const PLAYERS_DRAFT = "players of a check";
// Unless the judge changes it, a record gets the same words in every language.
const USUAL_CLAIM = { shown: t("The sum is wrong."), written: "The sum is wrong." };
/** @type {Option} */
const NOT_CHOSEN = ["", t("Choose…")];

/**
 * @param {string} name
 * @param {Option[]} options
 */
function requiredMenu(name, options) {
  const menu = select(name, [NOT_CHOSEN, ...options]);
  menu.required = true;
  return menu;
}

/**
 * The newest first.
 * @param {string} kind
 */
async function gamesToJoin(kind) {
  /** @type {{ games: ListedGame[] }} */
  const { games } = await ask("/v1/games");
  return games.filter((game) => game.game === kind && !game.hosted && !game.taken_back).reverse();
}

/** @param {ListedGame} game */
function gameLabel(game) {
  return [tableName(game) || game.file, game.players.join(", ")].filter(Boolean).join(": ");
}

/**
 * @param {Checked} checked
 * @param {CheckSum} sum
 */
function whoLabel(checked, { player, text, stated }) {
  if (checked.sums.length === 1) return t("Whose sum was checked?");
  const facts = { player, total: text, stated };
  if (stated === null) return t("Who is {player}? ({total} by the rules, nothing written)", facts);
  return t("Who is {player}? ({total} by the rules, {stated} written)", facts);
}

/**
 * @param {Checked} checked
 * @param {Record<string, string>} answers
 */
export async function keepForm(checked, answers) {
  const games = await gamesToJoin(checked.game);
  /** @type {Option[]} */
  const places = [[NEW_RECORD, t("In a new record")], ...games.map(asOption)];
  const where = requiredMenu("", places);
  if (games.length === 0) where.value = NEW_RECORD;
  const chosenGame = () => games.find(({ id }) => id === where.value);

  const players = draftArea(PLAYERS_DRAFT, { rows: 4, required: true });
  const ofNewRecord = [
    row(
      tournamentField(current().tournament),
      roundField(current().stage, t(inContext("beside the round of a game", "Round"))),
      tableField(""),
    ),
    labelled(t("All players, clockwise from the first to start, one a line"), players),
  ];
  const ofStoredGame = officialsNameField();
  const typedNames = () => players.value.split("\n").map((line) => line.trim());
  const names = () => chosenGame()?.players ?? typedNames().filter(Boolean);

  const who = checked.sums.map(() => requiredMenu("", []));
  const claimant = select("claimant", []);
  const claimText = input(t("What is claimed"), "claim", {
    value: USUAL_CLAIM.shown,
    required: true,
  });
  const [place, others, claim, refusal, link] = Array.from({ length: 5 }, () => element("div"));
  /** @type {Map<string, HTMLElement>} Each keeps what was typed into it. */
  const signedFields = new Map();

  /** @param {string} name */
  function signedField(name) {
    const properties = { type: "number", min: "0", required: true };
    const label = t("Signed total of {player}", { player: name });
    const field = signedFields.get(name) ?? input(label, `signed ${name}`, properties);
    signedFields.set(name, field);
    return field;
  }

  function update() {
    for (const menu of who) setOptions(menu, [NOT_CHOSEN, ...plainOptions(names())]);
    setOptions(claimant, [["", t("Nobody: there is no claim")], ...plainOptions(names())]);
    fill(claim, claimant.value ? claimText : null);
    const needsResult =
      !checked.asks_round &&
      !chosenGame()?.finished &&
      checked.sums.some(({ stated }) => stated !== null);
    const hasTotal = who.filter((_, index) => checked.sums[index].stated !== null);
    const lacking = names().filter((name) => !hasTotal.some(({ value }) => value === name));
    fill(others, needsResult && who.every(({ value }) => value) ? lacking.map(signedField) : null);
  }

  function showPlace() {
    fill(place, where.value === NEW_RECORD ? ofNewRecord : where.value && ofStoredGame);
    fill(link, gameLink(where.value));
    update();
  }

  /** @param {string} id */
  function join(id) {
    where.value = id;
    fill(refusal);
    showPlace();
    where.scrollIntoView();
  }

  /**
   * @param {FormValues} values
   * @param {Say} say
   * @param {object} [agreed] What the judge has answered to the server's questions.
   */
  async function keep(values, say, agreed = {}) {
    fill(refusal);
    const game = chosenGame();
    const { tournament, stage, table, by } = values;
    if (!game && (tournament || table) && !stage) {
      throw new Error(
        t("Give the tournament's round too. The table's result finds this record by it."),
      );
    }
    if (by) rememberOfficialsName(by);
    const signed = names().filter((name) => values[`signed ${name}`]);
    const claimed = values.claim === USUAL_CLAIM.shown ? USUAL_CLAIM.written : values.claim;
    const body = {
      answers,
      who: who.map(({ value }) => value),
      round: checked.asks_round ? Number(values.round) : null,
      signed: Object.fromEntries(signed.map((name) => [name, Number(values[`signed ${name}`])])),
      claim: values.claimant ? { by: values.claimant, text: claimed } : null,
      ...(game ? { game: game.id, by, ...agreed } : { players: names(), tournament, stage, table }),
    };
    try {
      /** @type {{ id: string, ref: string }} */
      const { id, ref } = await change(`/v1/checks/${checked.check}/records`, body, say);
      forgetDraft(PLAYERS_DRAFT);
      location.replace(workbenchLink(id, { mode: "rule", at: ref }));
    } catch (error) {
      if (!isFinal(error)) throw error;
      const why = whyNotKept(error, {
        keepAgain: (more) =>
          keep(values, say, { ...agreed, ...more }).catch((e) => say(messageOf(e))),
        canJoin: (id) => games.some((each) => each.id === id),
        join,
      });
      fill(refusal, why);
      refusal.scrollIntoView({ block: "nearest" });
    }
  }

  where.onchange = showPlace;
  players.addEventListener("input", update);
  for (const menu of [...who, claimant]) menu.onchange = update;
  showPlace();

  const rounds = Array.from({ length: checked.last_round }, (_, index) => String(index + 1));
  const fields = [
    games.length > 0
      ? labelled(t("Where is it kept? Choose the table's game, if it is there."), where)
      : null,
    place,
    checked.asks_round
      ? labelled(
          t("In which round of the game was it?"),
          requiredMenu("round", plainOptions(rounds)),
        )
      : null,
    who.map((menu, index) => labelled(whoLabel(checked, checked.sums[index]), menu)),
    others,
    labelled(t("Who has called you?"), claimant),
    claim,
  ];
  const made = form(fields, t("Keep it, and go to the ruling"), keep);
  made.oninput = () => fill(refusal); // Its buttons are for what the form held before.
  return [heading(t("Keep this check")), soft(checked.message), made, refusal, link];
}

/**
 * @param {ListedGame} game
 * @returns {Option}
 */
const asOption = (game) => [game.id, gameLabel(game)];

/** @param {string} id */
function gameLink(id) {
  if (!id.trim()) return null;
  return element("a", { href: workbenchLink(id) }, t("Open that game without keeping the check"));
}
