// Under `tablelog open`, a game is only a copy until it is saved.

import { ask, gamePath } from "../client.js";
import { notice } from "../dom.js";
import { form, input } from "../fields.js";
import { backButton, menuItem, showPanel } from "./controls.js";
import { keepPending } from "./record.js";
import { gameId, reload, shown, view } from "./view.js";

/** @param {{ to: "file" | "store", name?: string }} body */
async function save(body) {
  await keepPending();
  /** @type {{ saved: string }} */
  const { saved } = await ask(`${gamePath(gameId)}/save`, { body });
  await reload({
    mode: view.mode === "rule" ? "game" : view.mode,
    news: notice("good", `Saved to ${saved}.`),
  });
}

export function askToSave() {
  const { file } = shown().outline;
  showPanel(
    "Save the game",
    file && menuItem(`Save to ${file}`, "The file that it came from.", () => save({ to: "file" })),
    menuItem("Save to the store", "Where tablelog keeps your games.", () => save({ to: "store" })),
    form(
      input("Or as a new file, in the folder where tablelog was started", "name", {
        required: true,
        placeholder: "final.tlog",
      }),
      "Save as a new file",
      ({ name }) => save({ to: "file", name }),
      backButton(),
    ),
  );
}
