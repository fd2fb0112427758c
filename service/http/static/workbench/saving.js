// Under `tablelog open`, a game is only a copy until it is saved.

import { ask, gamePath } from "../client.js";
import { form, input, notice } from "../dom.js";
import { back, bench, item, reload, showPanel } from "./bench.js";
import { keepPending } from "./record.js";

async function save(body) {
  await keepPending();
  const { saved } = await ask(`${gamePath(bench.id)}/save`, { body });
  await reload({ mode: bench.mode === "rule" ? "game" : bench.mode, news: [notice("good", `Saved to ${saved}.`)] });
}

export function askToSave() {
  const { file } = bench.outline;
  showPanel("Save the game",
    file && item(`Save to ${file}`, "The file that it came from.", () => save({ to: "file" })),
    item("Save to the store", "Where tablelog keeps your games.", () => save({ to: "store" })),
    form(input("Or as a new file, in the folder where tablelog was started", "name", { required: true, placeholder: "final.tlog" }),
      "Save as a new file", ({ name }) => save({ to: "file", name }), back()));
}
