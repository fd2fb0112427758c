// Puts the cursor's line and step on the page. All text comes escaped, in fragments.

const MARK_PIXELS = 28;
const DEEPEST_INDENT = 8;
const SIGNS = { finding: "!", ruling: "§", claim: "?", review: "↑" };
const SIGN_NAMES = {
  finding: t("finding"),
  ruling: t("ruling"),
  claim: t("claim"),
  review: t("review"),
};

const THUMB_PIXELS = 16;
const ONE_COLUMN = matchMedia("(max-width: 55.99em), (max-height: 29.99em)"); // as in viewer.css

const scrubber = byIdOfType("scrub", HTMLInputElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} [attributes]
 */
function element(tag, attributes = {}, innerHtml = "") {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.innerHTML = innerHtml;
  return made;
}

/**
 * @param {string} tabId
 * @param {number} count
 */
function showCountOnTab(tabId, count) {
  const badge = byId(tabId).querySelector("small");
  if (badge) badge.textContent = count > 0 ? String(count) : "";
}

/**
 * The other lines that go on from a position.
 * @param {number} at
 */
function alternativeButtons(at, lead = "↳") {
  return alternativesAt(at).map(({ line }) => {
    const attributes = { class: "offer", "data-line": line.name, "data-from": at };
    return element("button", attributes, `${lead} ${html(line.title)}`);
  });
}

/** What could have stood in this step's place, and then what else could follow it. */
function offersOfStep() {
  const lead = `↳ ${t("Instead of this step:")}`;
  const instead = cursor.at > 0 ? alternativeButtons(cursor.at - 1, lead) : [];
  return [...instead, ...alternativeButtons(cursor.at)];
}

/**
 * One sign for each kind of mark. A fault in the withdrawn steps below is not this step's.
 * @param {Step} step
 */
function signsOf(step) {
  const ownMarks = step.marks.filter(({ ref }) => ref === step.refs[0]);
  const kinds = new Set(ownMarks.map(({ kind }) => kind));
  return [...kinds].map((kind) =>
    element(
      "span",
      { class: `sign ${kind}`, role: "img", "aria-label": SIGN_NAMES[kind] },
      SIGNS[kind],
    ),
  );
}

function drawMoves() {
  const list = element("ol");
  for (const [at, position] of cursor.path.entries()) {
    const step = stepOf(position);
    const item = element("li", { "data-index": at });
    if (position.line !== game) item.classList.add("detour");
    if (opensRound(at) && step.round)
      item.append(element("h2", {}, t("Round {round}", { round: step.round })));
    const attributes = { class: "move", "data-at": at, tabindex: -1 };
    const move = element("button", attributes, html(step.caption));
    move.append(...signsOf(step));
    item.append(
      move,
      element("div", { class: "notes" }, html(step.notes)),
      ...alternativeButtons(at),
    );
    list.append(item);
  }
  byId("moves").replaceChildren(list);
}

/**
 * The first mark of each kind at each step.
 * @param {LocatedMark[]} marks
 */
function distinctMarks(marks) {
  /** @type {Map<string, LocatedMark>} */
  const first = new Map();
  for (const mark of marks) {
    const key = `${mark.at} ${mark.kind}`;
    if (!first.has(key)) first.set(key, mark);
  }
  return [...first.values()];
}

/**
 * Marks that would cover each other stand side by side, as near to their steps as they can.
 * @param {LocatedMark[]} marks
 * @param {number} width
 */
function markRow(marks, width) {
  const wanted = marks.map(
    ({ at }) => THUMB_PIXELS / 2 + ((width - THUMB_PIXELS) * at) / Math.max(lastIndex(), 1),
  );
  const middles = spreadOut(wanted, MARK_PIXELS / 2, width - MARK_PIXELS / 2, MARK_PIXELS);
  const row = element("div");
  for (const [index, { kind, ref, label }] of marks.entries()) {
    const name = t("{label} at {ref}", { label, ref });
    const attributes = { class: `sign ${kind}`, "data-ref": ref, title: name, "aria-label": name };
    const button = element("button", attributes, SIGNS[kind]);
    button.style.left = `${(100 * middles[index]) / width}%`;
    row.append(button);
  }
  return row;
}

/**
 * More marks than fit in a row are dealt out to several, so that each stays above its step.
 * @param {LocatedMark[]} marks
 */
function markRows(marks) {
  const width = Math.max(byId("timeline").getBoundingClientRect().width, MARK_PIXELS);
  const count = Math.ceil(marks.length / Math.floor(width / MARK_PIXELS));
  return Array.from({ length: count }, (_, row) => {
    const own = marks.filter((_, index) => index % count === row);
    return markRow(own, width);
  });
}

/** @param {number} at */
function roundButton(at) {
  const { round } = stepAt(at);
  const attributes = { "data-at": at, "aria-label": t("Round {round}", { round }) };
  const button = element("button", attributes, t("R{round}", { round }));
  button.style.left = `${(100 * (at - 1)) / lastIndex()}%`;
  return button;
}

/** @param {LocatedMark[]} marks */
function drawTimeline(marks) {
  scrubber.max = String(lastIndex());
  const notable = marks.filter(({ minor }) => !minor);
  byId("marks").replaceChildren(...markRows(distinctMarks(notable)));
  byId("rounds").replaceChildren(...roundStarts().map(roundButton));
}

/** @param {LocatedMark} mark */
function markCard({ at, ref, card }) {
  const made = element("div", { "data-index": at }, html(card));
  made.children[0].append(
    element("button", { class: "link", "data-ref": ref }, t("Show {ref}", { ref })),
  );
  return made;
}

/** @param {LocatedMark[]} marks */
function drawFindings(marks) {
  byId("status").innerHTML = html(cursor.line.seats[cursor.seat].status);
  byId("cards").replaceChildren(...marks.map(markCard));
  if (marks.length === 0) {
    byId("cards").append(element("p", { class: "soft" }, t("No findings, claims or rulings.")));
  }
  // Claims, rulings and better moves are listed too, but a legal game must not seem to have findings.
  showCountOnTab("findings-tab", marks.filter(({ kind }) => kind === "finding").length);
}

/**
 * @param {LineOfPlay} line
 * @param {number} depth
 */
function branchItem(line, depth) {
  const button = element("button", { "data-line": line.name }, html(line.title));
  if (line !== game) {
    button.prepend("↳ ");
    const { steps } = line.seats[cursor.seat];
    if (steps.length > 0) {
      button.append(element("span", { class: "first" }, html(data.steps[steps[0]].caption)));
    }
  }
  if (line === cursor.line) button.setAttribute("aria-current", "true");
  const item = element("li", { "aria-level": depth + 1 });
  item.style.marginLeft = `${Math.min(depth, DEEPEST_INDENT)}em`;
  item.append(button);
  return item;
}

/** Flat and without recursion, since a chain of branches may be thousands deep. */
function drawBranches() {
  const list = element("ul");
  const stack = [{ line: game, depth: 0 }];
  for (let next = stack.pop(); next; next = stack.pop()) {
    const { line, depth } = next;
    list.append(branchItem(line, depth));
    for (const child of [...line.children].reverse()) stack.push({ line: child, depth: depth + 1 });
  }
  byId("branches").replaceChildren(list);
  if (game.children.length === 0) {
    list.after(element("p", { class: "soft" }, t("This record has no branches.")));
  }
  showCountOnTab("branches-tab", lines.length - 1);
}

function drawLine() {
  const marks = marksOfLine();
  drawMoves();
  drawTimeline(marks);
  drawFindings(marks);
  drawBranches();
  const { line } = cursor;
  seatMenu.selectedIndex = cursor.seat;
  byId("detour").hidden = line === game;
  const title = html(line.title);
  byId("detour-title").innerHTML =
    line.kind === "branch" ? t("What if: {title}", { title }) : title;
}

function showCurrentMove() {
  const panel = byId("moves");
  const previous = panel.querySelector("[aria-current]");
  const current = panel.querySelector(`[data-at="${cursor.at}"]`);
  if (!(current instanceof HTMLElement)) return;
  const hadFocus = previous === document.activeElement;
  previous?.removeAttribute("aria-current");
  previous?.setAttribute("tabindex", "-1");
  current.setAttribute("aria-current", "step");
  current.tabIndex = 0;
  if (hadFocus) current.focus({ preventScroll: true });
  // Not scrollIntoView, which on a phone would pull the page away from the table.
  panel.scrollTop = current.offsetTop - (panel.clientHeight - current.offsetHeight) / 2;
}

/** A branch's introduction is shown with its first step, or at its end if it has none. */
function detailOfStep() {
  const { at, line, seat } = cursor;
  const detail = html(stepAt(at).detail);
  const opensLine = at === Math.min(line.shared, lastIndex());
  return opensLine ? html(line.seats[seat].intro) + detail : detail;
}

/** In one column the commentary lies below the table, a screen away from the step's caption. */
function bringSumsToCaption() {
  const holder = byId("with-caption");
  const sums = byId("detail").querySelectorAll(":scope > :is(h3, .sums, .declared, .note)");
  holder.replaceChildren(...(ONE_COLUMN.matches && cursor.at > 0 ? sums : []));
  holder.scrollTop = 0;
}

function drawControls() {
  scrubber.value = String(cursor.at);
  scrubber.setAttribute("aria-valuetext", stepAt(cursor.at).refs[0]);
  for (const id of ["first", "round-back", "back"]) {
    byId(id).ariaDisabled = String(cursor.at === 0);
  }
  for (const id of ["next", "round-next", "last"]) {
    byId(id).ariaDisabled = String(cursor.at === lastIndex());
  }
}

/** The result, and whatever else gives the game away, is hidden until the reader gets there. */
function drawSpoilers() {
  const reached = furthestSeen();
  const hasSeenAll = reached === lastIndex();
  const result = hasSeenAll ? html(cursor.line.result) : "";
  byId("result").innerHTML = result;
  byId("ending").innerHTML = result;
  byId("ending").hidden = cursor.at !== lastIndex() || !result;
  byId("unrevealed").hidden = hasSeenAll;
  for (const spoiler of document.querySelectorAll("[role=tabpanel] .spoiler")) {
    const at = Number(spoiler.closest("[data-index]")?.getAttribute("data-index"));
    spoiler.toggleAttribute("hidden", at > reached);
  }
}

function drawStep() {
  const step = stepAt(cursor.at);
  const commentary = byId("now");
  byId("board").innerHTML = html(step.board);
  byId("caption").innerHTML = html(step.caption);
  byId("detail").innerHTML = detailOfStep();
  byId("offers").replaceChildren(...offersOfStep());
  bringSumsToCaption();
  commentary.scrollTop = 0;
  drawControls();
  drawSpoilers();
  const isUrgent = commentary.querySelector(".notice:not([hidden])") !== null;
  commentary.classList.toggle("urgent", isUrgent);
  byId("with-caption").classList.toggle("brief", isUrgent);
  // biome-ignore lint/performance/useDomNodeTextContent: what is hidden must not count
  commentary.classList.toggle("silent", !commentary.innerText.trim());
  drawScores();
  drawChances();
  showCurrentMove();
}

/** @param {Element} chosen */
function showTab(chosen) {
  for (const tab of document.querySelectorAll("[role=tab]")) {
    tab.ariaSelected = String(tab === chosen);
    byId(tab.getAttribute("aria-controls") ?? "").hidden = tab !== chosen;
  }
}
