// Keys, mouse, touch and the address: each moves the cursor.

const SWIPE_PIXELS = 50;
const PLAY_ICON = "M7 4v16l13-8z";
const PAUSE_ICON = "M6 5h4v14H6zm8 0h4v14h-4z";

/** @type {number | undefined} Set while autoplay is on. */
let autoplayTimer;
/** @type {Touch | null} */
let swipeStart = null;

const hasUrgentNotice = () => byId("now").classList.contains("urgent");

/** @param {Destination} destination */
function moveCursor({ at = cursor.at, line = cursor.line, seat = cursor.seat }) {
  const isFirstDraw = !byId("moves").firstChild;
  const changesLine = line !== cursor.line || seat !== cursor.seat;
  cursor.line = line;
  cursor.seat = seat;
  cursor.path = pathOf(line);
  cursor.at = Math.max(0, Math.min(at, lastIndex()));
  for (const position of cursor.path.slice(0, cursor.at + 1)) position.visited = true;
  if (game.end?.visited) cursor.revealed = true;

  const focused = document.activeElement;
  if (isFirstDraw || changesLine) drawLine();
  drawStep();
  if (hasUrgentNotice()) scrollTo(0, 0);
  if (focused && !focused.isConnected) byId("now").focus({ preventScroll: true });
  byId("news").hidden = true;
  setAddress(`#${addressOfCursor()}`);
}

/** @param {boolean} isOn */
function setAutoplay(isOn) {
  clearTimeout(autoplayTimer);
  const pace = Number(byIdOfType("pace", HTMLSelectElement).value);
  autoplayTimer = isOn ? setTimeout(() => autoplayFrom(cursor.at + 1), pace) : undefined;
  byId("play").ariaPressed = String(isOn);
  byId("play")
    .querySelector("path")
    ?.setAttribute("d", isOn ? PAUSE_ICON : PLAY_ICON);
}

/** @param {number} at */
function autoplayFrom(at) {
  moveCursor({ at });
  setAutoplay(cursor.at < lastIndex());
}

function toggleAutoplay() {
  if (autoplayTimer !== undefined) setAutoplay(false);
  else if (cursor.at === lastIndex()) autoplayFrom(0);
  else autoplayFrom(cursor.at + 1);
}

/**
 * A move that the reader asks for, which ends autoplay.
 * @param {Destination} destination
 */
function jump(destination) {
  setAutoplay(false);
  moveCursor(destination);
}

/**
 * On a phone, the next step's board and words would push the graph away from under the finger.
 * @param {Destination} destination
 */
function jumpFromGraph(destination) {
  const top = () => byId("moves-tab").getBoundingClientRect().top;
  const before = top();
  jump(destination);
  if (!hasUrgentNotice()) scrollBy(0, top() - before);
}

/** @param {number[]} indexes */
const nextOf = (indexes) => indexes.find((at) => at > cursor.at);

/** @param {number[]} indexes */
const previousOf = (indexes) => indexes.filter((at) => at < cursor.at).pop();

const markedIndexes = () => marksOfLine().map((mark) => mark.at);

/** @param {Position} position */
const startsLine = (position) => position.index === 0;

/** The first position of the next branch. After the last branch comes the first. */
function nextBranchStart() {
  // On a branch's first step, the next one is the branch beside it.
  const here = cursor.path[cursor.at];
  const siblings = here.parent?.children ?? [];
  const beside = siblings.slice(siblings.indexOf(here) + 1).find(startsLine);
  if (beside) return beside;
  const forks = indexesWhere((at) => alternativesAt(at).some(startsLine));
  if (forks.length === 0) return undefined;
  const fork = forks.find((at) => at >= cursor.at) ?? forks[0];
  return alternativesAt(fork).find(startsLine);
}

function enterNextBranch() {
  const line = nextBranchStart()?.line;
  if (line) jump({ line, at: line.shared });
}

function leaveBranch() {
  const { parent, shared } = cursor.line;
  if (parent) jump({ line: parent, at: Math.min(cursor.at, shared - 1) });
}

function reveal() {
  cursor.revealed = true;
  moveCursor({});
}

function revealResult() {
  showTab(byId("scores-tab"));
  reveal();
}

function showChances() {
  const tab = document.getElementById("chances-tab");
  if (!tab) return;
  showTab(tab);
  byId("chances").scrollIntoView({ block: "nearest" });
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const systemTheme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const theme = dataset.theme ?? systemTheme;
  dataset.theme = theme === "dark" ? "light" : "dark";
}

/** @param {boolean} isShown */
function showKeys(isShown) {
  byId("keys").hidden = !isShown;
  byId(isShown ? "close" : "help").focus();
}

function whoCanOpenLink() {
  const isServed = location.protocol !== "file:" && /^\/games\/.+\/replay$/.test(location.pathname);
  if (!isServed) {
    return t(
      "It works only for those who have this file. If they keep it elsewhere, they add #{address} to its address.",
      { address: addressOfCursor() },
    );
  }
  if (new URLSearchParams(location.search).has("share")) {
    return t("It opens this moment for whoever gets it, and gives away no seat.");
  }
  return t("It opens only for officials, since the game is not over.");
}

function copyLink() {
  const link = currentAddress();
  const news = byId("news");
  news.hidden = false;
  if (copyToClipboard(link)) {
    news.replaceChildren(t("The link is copied."), " ", whoCanOpenLink());
  } else {
    news.replaceChildren();
    showLinkToCopyByHand(news, link);
    news.append(whoCanOpenLink());
  }
}

/** @type {Record<string, () => void>} By the id of the button. */
const ACTIONS = {
  first: () => jump({ at: 0 }),
  last: () => jump({ at: lastIndex() }),
  back: () => jump({ at: cursor.at - 1 }),
  next: () => jump({ at: cursor.at + 1 }),
  "round-back": () => jump({ at: previousOf(indexesWhere(opensRound)) ?? 0 }),
  "round-next": () => jump({ at: nextOf(indexesWhere(opensRound)) ?? lastIndex() }),
  play: toggleAutoplay,
  leave: leaveBranch,
  reveal: revealResult,
  "reveal-chances": reveal,
  theme: switchTheme,
  help: () => showKeys(true),
  close: () => showKeys(false),
  copy: copyLink,
};

/** @type {Record<string, (event: KeyboardEvent) => void>} */
const KEYS = {
  ArrowLeft: (event) => ACTIONS[event.shiftKey ? "round-back" : "back"](),
  ArrowRight: (event) => ACTIONS[event.shiftKey ? "round-next" : "next"](),
  "[": ACTIONS["round-back"],
  "]": ACTIONS["round-next"],
  Home: ACTIONS.first,
  End: ACTIONS.last,
  " ": toggleAutoplay,
  f: () => jump({ at: nextOf(markedIndexes()) }),
  F: () => jump({ at: previousOf(markedIndexes()) }),
  b: enterNextBranch,
  Escape: leaveBranch,
  s: () => moveCursor({ seat: (cursor.seat + 1) % seatMenu.length }),
  c: showChances,
  r: revealResult,
  t: switchTheme,
  "?": ACTIONS.help,
};

/** @param {KeyboardEvent} event */
function belongsToBrowser({ key, metaKey, ctrlKey, altKey, target }) {
  if (metaKey) return true;
  // AltGr, which some keyboards need for a bracket, may come as Ctrl and Alt together.
  if (ctrlKey !== altKey && key !== "[" && key !== "]") return true;
  // Space presses whatever the keyboard has reached. After a click it still means autoplay.
  const pressable = ":is(button, summary):not(.clicked), select";
  return key === " " && target instanceof Element && target.matches(pressable);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (!byId("keys").hidden) {
    if (event.key === "Escape") showKeys(false);
  } else if (Object.keys(KEYS).includes(event.key) && !belongsToBrowser(event)) {
    event.preventDefault();
    KEYS[event.key](event);
  }
}

/**
 * Where a button links to. Null if it is no link.
 * @param {HTMLButtonElement} button
 * @returns {Destination | null}
 */
function destinationOf(button) {
  const { at, ref, line: lineName, from } = button.dataset;
  if (at) return { at: Number(at) };
  if (ref) return findRef(cursor.line, ref) ?? {};
  const line = linesByName.get(lineName ?? "");
  if (!line) return null;
  if (from) return { line, at: Number(from) + 1 };
  if (line === game) return { line, at: Math.min(cursor.at, lastIndexInGame()) };
  return { line, at: line.shared };
}

/**
 * @param {HTMLButtonElement} button
 * @param {Destination} destination
 */
function followLink(button, destination) {
  // The jump may take the button off the page, so look where it is first.
  const isOnTimeline = button.closest("#marks") !== null;
  const isInPanel = button.closest("aside") !== null;
  jump(destination);
  // On a phone, what was asked for may lie off the screen.
  if (hasUrgentNotice()) return;
  if (isOnTimeline) byId("now").scrollIntoView({ block: "nearest" });
  else if (isInPanel) byId("stage").scrollIntoView({ block: "nearest" });
}

/** @param {MouseEvent} event */
function onClick({ target, detail: clickCount }) {
  const button = target instanceof Element ? target.closest("button") : null;
  if (!button) return;
  if (clickCount > 0) button.classList.add("clicked"); // A key press counts no clicks.
  const destination = destinationOf(button);
  if (destination) {
    followLink(button, destination);
  } else if (button.getAttribute("role") === "tab") {
    showTab(button);
    showCurrentMove();
    if (button.id === "chances-tab") showChances();
  } else {
    ACTIONS[button.id]?.();
  }
}

/** @param {TouchEvent} event */
function onTouchStart({ touches }) {
  swipeStart = touches.length === 1 ? touches[0] : null;
}

/** @param {TouchEvent} event */
function onTouchEnd({ changedTouches }) {
  const isZoomedIn = (visualViewport?.scale ?? 1) > 1.05; // A swipe then pans.
  if (!swipeStart || isZoomedIn) return;
  const across = changedTouches[0].clientX - swipeStart.clientX;
  const down = changedTouches[0].clientY - swipeStart.clientY;
  if (Math.abs(across) <= Math.max(SWIPE_PIXELS, 2 * Math.abs(down))) return;
  if (across < 0) ACTIONS.next();
  else ACTIONS.back();
}

function followAddress() {
  const address = location.hash.slice(1);
  const opening = linesByName.get(data.opening) ?? game;
  const destination = address ? readAddress(address) : { line: opening, at: opening.shared };
  jump(destination ?? {});
  if (destination) return;
  const shown = addressOfCursor();
  byId("news").textContent = t("This record has no {address}, so the page shows {shown}.", {
    address,
    shown,
  });
  byId("news").hidden = false;
}

document.addEventListener("keydown", onKey);
document.addEventListener("click", onClick);
document.addEventListener("focusout", ({ target }) => {
  if (target instanceof Element) target.classList.remove("clicked");
});
scrubber.addEventListener("input", () => jump({ at: scrubber.valueAsNumber }));
seatMenu.addEventListener("change", () => moveCursor({ seat: seatMenu.selectedIndex }));
byId("stage").addEventListener("touchstart", onTouchStart, { passive: true });
byId("stage").addEventListener("touchend", onTouchEnd);
addEventListener("resize", () => drawTimeline(marksOfLine()));
ONE_COLUMN.addEventListener("change", drawStep);
addEventListener("hashchange", followAddress);

byId("plain").remove();
for (const part of document.querySelectorAll("header, main")) part.removeAttribute("hidden");
// A review begins by telling how the game ended, so it has nothing to keep back.
cursor.revealed = hasReview;
showTab(byId(hasReview ? "chances-tab" : "moves-tab"));
followAddress();
