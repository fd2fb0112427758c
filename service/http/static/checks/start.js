// The ways into the quick checks, at the top of the first screen.

import { ask } from "../client.js";
import { element, heading } from "../dom.js";
import { capital, t } from "../translation.js";

/** @import { CheckKind } from "../api.js" */

export async function checkLinks() {
  /** @type {{ checks: CheckKind[] }} */
  const { checks } = await ask("/v1/checks");
  const links = checks.map(({ name, game, title, about }) => {
    const href = `/check#${new URLSearchParams({ check: name })}`;
    return element("a", { href, title: about }, title, element("small", {}, capital(game)));
  });
  return [heading(t("Check in a minute")), element("div", { className: "kinds" }, links)];
}
