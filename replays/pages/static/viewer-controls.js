
// Keys, mouse, touch and the address: each moves the reader.

const SWIPE_PIXELS = 50;
let timer = null;

function go({ at = reader.at, line = reader.line, seat = reader.seat }) {
  const changed = line !== reader.line || seat !== reader.seat || !byId("moves").firstChild;
  Object.assign(reader, { line, seat, path: pathTo(line.tip) });
  reader.at = Math.max(0, Math.min(at, lastPlace()));
  for (const node of reader.path.slice(0, reader.at + 1)) node.visited = true;
  reader.revealed ||= game.tip.visited === true;
  const focused = document.activeElement;
  if (changed) drawLine();
  drawStep();
  if (byId("now").classList.contains("urgent")) scrollTo(0, 0);
  if (!focused.isConnected) byId("now").focus({ preventScroll: true });
  byId("lost").hidden = true;
  try {
    history.replaceState(null, "", address());
  } catch {
    // Some browsers limit how often the address may change. The next step catches up.
  }
}

function setPlaying(playing) {
  clearTimeout(timer);
  timer = playing ? setTimeout(playOn, byId("pace").value) : null;
  byId("play").ariaPressed = playing;
  byId("play").querySelector("path").setAttribute("d", playing ? "M6 5h4v14H6zm8 0h4v14h-4z" : "M7 4v16l13-8z");
}

function playOn() {
  go({ at: reader.at + 1 });
  setPlaying(reader.at < lastPlace());
}

function jump(place) {
  setPlaying(false);
  go(place);
}

const after = (places) => places.find((at) => at > reader.at);
const before = (places) => places[lastIndex(places, (at) => at < reader.at)];
const markedPlaces = () => marksOfLine().map((mark) => mark.at);

function enterNextBranch() {
  const isBranch = (node) => node.nth === 0;
  const forks = placesWhere((at) => offersAt(at).some(isBranch));
  // On a branch's first step, the next one is the branch beside it.
  const siblings = reader.path[reader.at - 1]?.children ?? [];
  const beside = siblings.slice(siblings.indexOf(reader.path[reader.at]) + 1).find(isBranch);
  const at = forks.find((place) => place >= reader.at) ?? forks[0];
  const node = beside ?? (at === undefined ? null : offersAt(at).find(isBranch));
  if (node) jump({ line: node.line, at: node.line.shared });
}

function showKeys(shown) {
  byId("keys").hidden = !shown;
  byId(shown ? "close" : "help").focus();
}

const actions = {
  first: () => jump({ at: 0 }),
  last: () => jump({ at: lastPlace() }),
  back: () => jump({ at: reader.at - 1 }),
  next: () => jump({ at: reader.at + 1 }),
  "round-back": () => jump({ at: before(placesWhere(opensRound)) ?? 0 }),
  "round-next": () => jump({ at: after(placesWhere(opensRound)) ?? lastPlace() }),
  play() {
    if (timer) return setPlaying(false);
    if (reader.at === lastPlace()) reader.at = -1;
    playOn();
  },
  leave() {
    const { parent, shared } = reader.line;
    if (parent) jump({ line: parent, at: Math.min(reader.at, shared - 1) });
  },
  reveal() {
    reader.revealed = true;
    showTab(byId("scores-tab"));
    go({});
  },
  theme() {
    const { dataset } = document.documentElement;
    const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    dataset.theme = dark ? "light" : "dark";
  },
  help: () => showKeys(true),
  close: () => showKeys(false),
  copy() {
    // The newer way to the clipboard is closed to a page that was opened from a file.
    const field = document.body.appendChild(element("input", { class: "said", readonly: "", value: location.href }));
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    byId("lost").textContent = `${copied ? "Copied" : "The link is"}: ${location.href}`;
    byId("lost").hidden = false;
  },
};

const keys = {
  ArrowLeft: (event) => actions[event.shiftKey ? "round-back" : "back"](),
  ArrowRight: (event) => actions[event.shiftKey ? "round-next" : "next"](),
  "[": actions["round-back"],
  "]": actions["round-next"],
  Home: actions.first,
  End: actions.last,
  " ": actions.play,
  f: () => jump({ at: after(markedPlaces()) }),
  F: () => jump({ at: before(markedPlaces()) }),
  b: enterNextBranch,
  Escape: actions.leave,
  s: () => go({ seat: (reader.seat + 1) % byId("seat").length }),
  r: actions.reveal,
  t: actions.theme,
  "?": actions.help,
};

document.addEventListener("keydown", (event) => {
  // AltGr, which some keyboards need for a bracket, may come as Ctrl and Alt together.
  const modified = event.metaKey || (event.ctrlKey !== event.altKey && !"[]".includes(event.key));
  // Space works whatever the keyboard has reached; after a click it still means autoplay.
  const taken = event.key === " " && targetOf(event).matches(":is(button, summary):not(.clicked), select");
  if (!byId("keys").hidden) return event.key === "Escape" && showKeys(false);
  if (!Object.keys(keys).includes(event.key) || modified || taken) return;
  event.preventDefault();
  keys[event.key](event);
});

document.addEventListener("focusout", (event) => targetOf(event).classList?.remove("clicked"));

document.addEventListener("click", (event) => {
  const button = targetOf(event).closest("button");
  if (!button) return;
  if (event.detail) button.classList.add("clicked");
  const { at, ref, line, from } = button.dataset;
  const shown = button.closest("#marks") ? "now" : button.closest("aside") && (at || ref || line) && "stage";
  if (button.getAttribute("role") === "tab") {
    showTab(button);
    showCurrentMove();
  } else if (at) jump({ at: Number(at) });
  else if (ref) jump(find(reader.line, ref) ?? {});
  else if (line) {
    const chosen = lines.get(line);
    const entry = chosen === game ? Math.min(reader.at, lastOfGame()) : chosen.shared;
    jump({ line: chosen, at: from ? Number(from) + 1 : entry });
  } else actions[button.id]?.();
  // On a phone, what was asked for may lie off the screen.
  if (shown && !byId("now").classList.contains("urgent")) byId(shown).scrollIntoView({ block: "nearest" });
});

byId("scrub").addEventListener("input", (event) => jump({ at: event.target.valueAsNumber }));
byId("seat").addEventListener("change", (event) => go({ seat: event.target.selectedIndex }));
byId("chart").addEventListener("click", (event) => jump({ at: placeOnChart(event) }));

let touched = null;
byId("stage").addEventListener("touchstart", ({ touches }) => {
  touched = touches.length === 1 ? touches[0] : null;
}, { passive: true });
byId("stage").addEventListener("touchend", ({ changedTouches: [end] }) => {
  // On a page that is zoomed in, a swipe pans.
  if (!touched || visualViewport.scale > 1.05) return;
  const [across, down] = [end.clientX - touched.clientX, end.clientY - touched.clientY];
  if (Math.abs(across) > Math.max(SWIPE_PIXELS, 2 * Math.abs(down))) actions[across < 0 ? "next" : "back"]();
});

function followAddress() {
  const { hash } = location;
  const line = lines.get(data.opening);
  const place = hash ? readAddress(hash) : { line, at: line.shared };
  jump(place ?? {});
  byId("lost").textContent = `This record has no ${hash.slice(1)}, so the page shows ${address().slice(1)}.`;
  byId("lost").hidden = place !== null;
}

byId("plain").remove();
for (const part of all("header, main")) part.hidden = false;
addEventListener("resize", () => drawTimeline(marksOfLine()));
addEventListener("hashchange", followAddress);
showTab(byId("moves-tab"));
followAddress();
