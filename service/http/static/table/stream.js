// Follows a game. A browser has six connections to a server, so only the tab that was used last
// holds a stream open, and the others ask every two seconds.

import { gamePath, newKey, pause, pieces, request } from "../client.js";

const SILENCE_MS = 25_000; // two pings were missed
const POLL_MS = 2000;
const tab = newKey();
const streaming = () => localStorage.getItem("streaming") === tab;

export async function follow(id, token, onView, onTrouble) {
  let stop = new AbortController();
  const lead = () => localStorage.setItem("streaming", tab);
  for (const event of ["focus", "pointerdown"]) addEventListener(event, lead);
  addEventListener("storage", ({ key }) => key === "streaming" && stop.abort());
  lead();
  for (let seen = 0; ; ) {
    stop = new AbortController();
    const giveUpLater = () => setTimeout(() => stop.abort(), SILENCE_MS);
    let silence = giveUpLater();
    try {
      // EventSource cannot send a token except in the address, where logs would keep it.
      const options = { headers: { "Last-Event-ID": seen }, signal: stop.signal };
      const response = await request(token(), `${gamePath(id)}/stream?boards=true&once=${!streaming()}`, options);
      onTrouble(null);
      for await (const block of pieces(response, "\n\n")) {
        clearTimeout(silence);
        silence = giveUpLater();
        if (!block.startsWith("event: view")) continue;
        const view = JSON.parse(block.slice(block.indexOf("data: ") + 6));
        seen = view.version;
        await onView(view);
      }
    } catch (error) {
      if (error.status === 409) location.reload(); // the store was put back to a backup
      if (error.final) throw error;
      const gaveWay = stop.signal.aborted && !streaming();
      if (!gaveWay) onTrouble("The connection is lost, so this table may be out of date. Trying again…");
    } finally {
      clearTimeout(silence);
      stop.abort();
    }
    await pause(streaming() ? 300 + 1000 * Math.random() : POLL_MS);
  }
}
