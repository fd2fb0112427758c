// Moving for a player of a hosted game who is not there.

import { change } from "../changes.js";
import { gamePath, hasStatus } from "../client.js";
import { byId, fill, notice, row, soft } from "../dom.js";
import { form, officialsNameField, rememberOfficialsName } from "../fields.js";
import { t } from "../translation.js";
import { messageOf } from "../words.js";
import { action, picker } from "./controls.js";
import { gameId, NO_SEAT, reload, shown, view } from "./view.js";

/** @import { Move } from "../api.js" */

/** @param {Move} move */
function confirmationForm(move) {
  const { seat } = view;
  const { version } = shown().outline;
  return form(officialsNameField(), t("Confirm"), async ({ by = "" }, say) => {
    rememberOfficialsName(by);
    try {
      await change(`${gamePath(gameId)}/steps`, { step: move.text, by, version }, say);
    } catch (error) {
      if (!hasStatus(error, 409)) throw error;
      return reload({ news: notice("bad", messageOf(error)) });
    }
    await reload({
      seat: NO_SEAT,
      news: notice("good", t("The move for {player} is made.", { player: seat })),
    });
  });
}

export function drawHosted() {
  const { stage } = shown();
  if (!stage.to_move.includes(view.seat)) {
    const warning = t(
      "You will see what the player sees, so turn the screen away. The record names you.",
    );
    const buttons = stage.to_move.map((seat) =>
      action(t("Move for {player}", { player: seat }), () => reload({ seat })),
    );
    fill(byId("caption"), soft(warning));
    fill(byId("tools"), row(buttons));
    return;
  }
  const cancel = action(t("Cancel"), () => reload({ seat: NO_SEAT }));
  picker.offer(stage.moves, (move) => {
    fill(byId("tools"), move ? confirmationForm(move) : row(cancel));
  });
}
