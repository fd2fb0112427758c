// Moving for a player of a hosted game who is not there.

import { deliver, gamePath, keep, kept, officialsToken } from "../client.js";
import { $, fill, form, input, notice, row, soft } from "../dom.js";
import { action, bench, picker, reload } from "./bench.js";

export const officialsName = () => input("Your name", "by", { required: true, maxLength: 100, value: kept("official's name") ?? "" });
export const rememberName = (by) => keep("official's name", by);

export function drawHosted() {
  const { stage, outline, seat } = bench;
  if (!stage.to_move.includes(seat)) {
    fill($("caption"), soft("You will see what the player sees, so turn the screen away. The record names you."));
    return fill($("tools"), row(stage.to_move.map((name) => action(`Move for ${name}`, () => reload({ seat: name })))));
  }
  const send = async ({ by }, say) => {
    rememberName(by);
    try {
      await deliver(officialsToken, `${gamePath(bench.id)}/steps`, { step: picker.chosen.text, by, version: outline.version }, say);
    } catch (error) {
      if (error.status !== 409) throw error;
      return reload({ news: [notice("bad", error.message)] });
    }
    await reload({ seat: "", news: [notice("good", `The move for ${seat} is made.`)] });
  };
  bench.onChoice = (move) =>
    fill($("tools"), move ? form(officialsName(), "Confirm", send) : row(action("Cancel", () => reload({ seat: "" }))));
  picker.offer(stage.moves);
}
