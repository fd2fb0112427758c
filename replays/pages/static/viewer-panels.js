
// Puts the reader's line and step on the page. All text comes escaped, in fragments.

const MARK_PIXELS = 28;
const SIGNS = { finding: "!", ruling: "§", claim: "?", review: "↑" };

function element(tag, attributes, inner = "") {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.innerHTML = inner;
  return made;
}

function along(made, at) {
  made.style.left = `${(100 * at) / lastPlace()}%`;
  return made;
}

// One mark of each kind for each step.
const distinct = (marks) =>
  marks.filter((mark, n) => marks.findIndex((m) => m.kind === mark.kind && m.at === mark.at) === n);

const offerButtons = (at) => offersAt(at).map(({ line }) =>
  element("button", { class: "offer", "data-line": line.name, "data-from": at }, `↳ ${html(line.title)}`));

function drawMoves() {
  const list = element("ol", {});
  reader.path.forEach((node, at) => {
    const step = stepOf(node);
    const item = list.appendChild(element("li", node.line === game ? {} : { class: "detour" }));
    if (opensRound(at) && step.round) item.append(element("h2", {}, `Round ${step.round}`));
    // A fault in the withdrawn steps below is not this step's.
    const signs = distinct(step.marks.filter(({ ref }) => ref === step.refs[0])).map(({ kind }) =>
      `<span class="sign ${kind}" role="img" aria-label="${kind}">${SIGNS[kind]}</span>`);
    const row = { class: "move", "data-at": at, tabindex: -1 };
    item.append(element("button", row, html(step.caption) + signs.join("")));
    item.append(element("div", { class: "notes" }, html(step.notes)), ...offerButtons(at));
  });
  byId("moves").replaceChildren(list);
}

function drawTimeline(marks) {
  byId("scrub").max = lastPlace();
  // Marks that would cover each other stand side by side, as near to their steps as they can.
  const shown = distinct(marks);
  const room = byId("marks").clientWidth - MARK_PIXELS;
  let taken = 0;
  byId("marks").replaceChildren(...shown.map(({ at, kind, ref, label }, n) => {
    const name = `${label} at ${ref}`;
    const made = element("button", { class: `sign ${kind}`, "data-ref": ref, title: name, "aria-label": name }, SIGNS[kind]);
    const left = Math.floor(Math.min((room * at) / lastPlace(), room - MARK_PIXELS * (shown.length - 1 - n)));
    made.style.marginLeft = `${Math.max(left - taken, 0)}px`;
    taken = Math.max(left, taken) + MARK_PIXELS;
    return made;
  }));
  byId("rounds").replaceChildren(...placesWhere((at) => opensRound(at) && stepAt(at).round).map((at) => {
    const { round } = stepAt(at);
    return along(element("button", { "data-at": at, "aria-label": `Round ${round}` }, `R${round}`), at - 1);
  }));
}

function drawFindings(marks) {
  byId("status").innerHTML = html(reader.line.seats[reader.seat].status);
  byId("cards").replaceChildren(...marks.map(({ at, ref, card }) => {
    const made = element("div", { "data-place": at }, html(card));
    made.firstChild.append(element("button", { class: "link", "data-ref": ref }, `Show ${ref}`));
    return made;
  }));
  if (!marks.length) byId("cards").innerHTML = '<p class="soft">No findings, claims or rulings.</p>';
  byId("findings-tab").lastChild.textContent = marks.length || "";
}

// Flat and without recursion, since a chain of branches may be thousands deep.
function drawBranches() {
  const list = element("ul", {});
  for (const waiting = [[game, 0]]; waiting.length; ) {
    const [line, depth] = waiting.pop();
    const button = element("button", { "data-line": line.name }, (depth ? "↳ " : "") + html(line.title));
    const first = depth && line.seats[reader.seat].steps[0];
    if (first) button.append(element("span", { class: "first" }, html(data.steps[first].caption)));
    if (line === reader.line) button.setAttribute("aria-current", "true");
    const item = list.appendChild(element("li", { "aria-level": depth + 1 }));
    item.style.marginLeft = `${Math.min(depth, 8)}em`;
    item.append(button);
    waiting.push(...line.children.map((child) => [child, depth + 1]).reverse());
  }
  byId("branches").replaceChildren(list);
  if (!game.children.length) list.after(element("p", { class: "soft" }, "This record has no branches."));
  byId("branches-tab").lastChild.textContent = data.lines.length - 1 || "";
}

function drawLine() {
  const marks = marksOfLine();
  drawMoves();
  drawTimeline(marks);
  drawFindings(marks);
  drawBranches();
  const { line } = reader;
  byId("seat").selectedIndex = reader.seat;
  byId("detour").hidden = line === game;
  byId("detour-title").innerHTML = (line.kind === "branch" ? "What if: " : "") + html(line.title);
}

function showCurrentMove() {
  const panel = byId("moves");
  const old = panel.querySelector("[aria-current]");
  const row = panel.querySelector(`[data-at="${reader.at}"]`);
  const focused = old === document.activeElement;
  old?.removeAttribute("aria-current");
  old?.setAttribute("tabindex", -1);
  row.setAttribute("aria-current", "step");
  row.tabIndex = 0;
  if (focused) row.focus({ preventScroll: true });
  // Not scrollIntoView, which on a phone would pull the page away from the table.
  panel.scrollTop = row.offsetTop - (panel.clientHeight - row.offsetHeight) / 2;
}

function drawStep() {
  const { at, line, revealed } = reader;
  const step = stepAt(at);
  const atEnd = at === lastPlace();
  const intro = at === line.shared || (atEnd && at < line.shared);
  byId("board").innerHTML = html(step.board);
  byId("caption").innerHTML = html(step.caption);
  byId("detail").innerHTML = (intro ? html(line.seats[reader.seat].intro) : "") + html(step.detail);
  byId("offers").replaceChildren(...offerButtons(at));
  byId("now").scrollTop = 0;
  byId("scrub").value = at;
  byId("scrub").setAttribute("aria-valuetext", step.refs[0]);
  for (const id of ["first", "round-back", "back"]) byId(id).ariaDisabled = at === 0;
  for (const id of ["next", "round-next", "last"]) byId(id).ariaDisabled = atEnd;

  const reached = frontier();
  const result = reached === lastPlace() ? html(line.result) : "";
  byId("result").innerHTML = byId("ending").innerHTML = result;
  byId("ending").hidden = !atEnd || !result;
  byId("unrevealed").hidden = revealed || reached === lastPlace();
  byId("now").classList.toggle("urgent", byId("now").querySelector(".notice:not([hidden])") !== null);
  // biome-ignore lint/performance/useDomNodeTextContent: what is hidden must not count
  byId("now").classList.toggle("silent", !byId("now").innerText.trim());
  for (const spoiler of all("[role=tabpanel] .spoiler")) {
    const place = spoiler.closest("[data-place]")?.dataset.place;
    spoiler.hidden = (place ?? spoiler.closest("li").querySelector(".move").dataset.at) > reached;
  }
  drawChart();
  showCurrentMove();
}

function showTab(chosen) {
  for (const tab of document.querySelectorAll("[role=tab]")) {
    tab.ariaSelected = String(tab === chosen);
    byId(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
  }
}
