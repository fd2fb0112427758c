// The officials' page.

import { $, button, deliver, download, element, gamePath, request, tell } from "./client.js";
import { auditParts, claimChoices, gameList, placeOf, seatLinks, standingsParts } from "./desk.js";

const REFRESH_MS = 30_000;
const token = () => sessionStorage.getItem("official");
const ask = async (path, body) => (await request(token(), path, { body })).json();
const typedIn = (form) => [...new FormData(form)].map(([name, value]) => [name, String(value)]);
const filledIn = (form) => Object.fromEntries(typedIn(form).filter(([, value]) => value.trim()));
let opened = null;

async function attempt(work, where = "trouble") {
  try {
    await work();
    tell(where, null);
  } catch (error) {
    tell(where, error.status ? error.message : "The server does not answer, so this page may be out of date.");
    if (error.status === 401) signOut();
  }
}

function onSubmit(id, work, where) {
  const form = $(id);
  form.onsubmit = async (event) => {
    event.preventDefault();
    const values = filledIn(form);
    form.inert = true; // a double click must not make two tables, or two rulings
    await attempt(() => work(values, event.submitter), where);
    form.inert = false;
  };
}

function showDesk(signedIn) {
  $("enter").hidden = signedIn;
  $("desk").hidden = $("leave").hidden = !signedIn;
}

function signOut() {
  sessionStorage.clear();
  $("game").close();
  $("links").replaceChildren();
  showDesk(false);
}

function standingsPath(format) {
  const { points = "", ...others } = filledIn($("scoring"));
  const query = new URLSearchParams({ ...others, format });
  for (const scale of points.split(";")) if (scale.trim() && others.scheme !== "wins") query.append("points", scale);
  return `/v1/standings?${query}`;
}

async function refresh() {
  $("games").replaceChildren(gameList((await ask("/v1/games")).games, openGame));
  showDesk(true);
  const unscored = (error) => [element("p", { className: "notice" }, error.message)];
  $("standings").replaceChildren(...(await ask(standingsPath("json")).then(standingsParts, unscored)));
}

async function showAudit() {
  const audit = await ask(`${gamePath(opened.id)}/audit`);
  $("audit").replaceChildren(...auditParts(audit));
  $("answered").replaceChildren(...claimChoices(audit.claims));
  const seats = opened.hosted && !audit.finished ? opened.players : [];
  $("bots").replaceChildren(element("p", {}, seats.map((seat) => button(`Bot for ${seat}`, () => draftBotRuling(seat)))));
}

function draftBotRuling(seat) {
  $("rulings").ruling.value = `bot ${/[,;:#"]/.test(seat) ? JSON.stringify(seat) : seat}`;
  $("rulings").by.focus();
}

function openGame(game) {
  const page = `/games/${encodeURIComponent(game.id)}`;
  const link = (label, href) => element("a", { href, target: "_blank", rel: "opener" }, label);
  const guarded = (question, work) => () => (!question || confirm(question)) && attempt(work, "game-trouble");
  const save = guarded(!game.finished && "The record shows this running game's hidden cards. Save it?", () =>
    download(token(), `${gamePath(game.id)}/record`, `${game.id}.tlog`));
  const renew = (seat) => guarded(`The old link of ${seat} will stop working. Make a new one?`, async () =>
    $("new-links").append(seatLinks(await ask(`${gamePath(game.id)}/tokens`, { seat }), "New link")));
  opened = game;
  $("game-title").textContent = placeOf(game) || game.id;
  $("game-actions").replaceChildren(
    link("Watch", page), link("Replay", `${page}/replay`), link("Report", `${page}/report`), button("Save the record", save),
  );
  const renewals = game.hosted ? game.players.map((seat) => button(`New link for ${seat}`, renew(seat))) : [];
  $("new-links").replaceChildren(element("p", {}, renewals));
  for (const id of ["audit", "answered", "bots"]) $(id).replaceChildren();
  for (const form of $("game").querySelectorAll("form")) form.reset();
  $("game").showModal();
  attempt(showAudit, "game-trouble");
}

onSubmit("enter", (values) => {
  sessionStorage.setItem("official", values.token.trim());
  $("enter").reset();
  return refresh();
});
onSubmit("create", async (values) => {
  const players = values.players?.split("\n").filter((name) => name.trim()) ?? [];
  const made = await ask("/v1/games", { ...values, players });
  $("links").prepend(seatLinks(made, placeOf(values) || made.id));
  $("create").players.value = "";
  await refresh();
});
onSubmit("scoring", (_, { value: format }) =>
  format ? download(token(), standingsPath(format), `standings.${format}`) : refresh());
for (const kind of ["claims", "rulings"]) {
  onSubmit(kind, async (values) => {
    const onWait = () => tell("game-trouble", "Not confirmed yet. Still trying…");
    const ticked = new FormData($(kind)).getAll("claims").map(Number);
    await deliver(token(), `${gamePath(opened.id)}/${kind}`, ticked.length ? { ...values, claims: ticked } : values, onWait);
    $(kind).reset();
    await Promise.all([showAudit(), refresh()]);
  }, "game-trouble");
}
$("refresh").onclick = () => attempt(refresh);
$("leave").onclick = signOut;
setInterval(() => token() && !document.hidden && attempt(refresh), REFRESH_MS);
token() ? attempt(refresh) : showDesk(false);
