// What a seat can do with its finished game.

import { gamePath } from "../client.js";
import { download } from "../download.js";
import { byId, byIdOfType } from "../dom.js";
import { fetchShareToken, sharedLink, shareIn } from "../sharing.js";
import { capital } from "../translation.js";
import { messageOf } from "../words.js";

/** @import { TableView } from "../api.js" */
/** @import { TokenSource } from "../tokens.js" */

export class GameOver {
  /**
   * @param {string} gameId
   * @param {TokenSource} token
   * @param {(text: string) => void} onTrouble
   */
  constructor(gameId, token, onTrouble) {
    /** @type {string | null} */
    this.shareToken = null;
    this.fetchShareToken = async () => {
      this.shareToken ??= await fetchShareToken(token(), gameId);
      return this.shareToken;
    };
    /** @param {() => Promise<void>} work */
    const showingErrors = (work) => () => work().catch((error) => onTrouble(messageOf(error)));

    for (const page of ["review", "replay"]) {
      byIdOfType(page, HTMLAnchorElement).href = `${location.pathname}/${page}${location.hash}`;
    }
    byId("record").onclick = showingErrors(() =>
      download(token(), `${gamePath(gameId)}/record`, `${gameId}.tlog`),
    );
    byId("share").onclick = showingErrors(async () => {
      const shareToken = this.shareToken ?? (await this.fetchShareToken());
      shareIn(byId("shared"), sharedLink(gameId, shareToken, "end"));
    });
  }

  /** @param {TableView} view */
  show(view) {
    byId("over").hidden = !view.finished;
    byId("review").hidden = view.seat === null;
    byId("result").textContent = view.ending ? `${capital(view.ending)}.` : "";
    // Ahead of the tap, since Safari copies nothing after a wait. The tap reports a failure.
    if (view.finished) this.fetchShareToken().catch(() => {});
    else byId("shared").hidden = true;
  }
}
