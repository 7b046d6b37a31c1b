// The three objects, drawn large. They look like buttons, and so they are.

import { el, icon } from "../dom.js";
import { BUTTONS, CAPS } from "../foot.js";
import { say } from "../words.js";

/** Each is its own button, or else all are `button`. `show(round)` marks who chose what, or else what beats what. */
export function objects(button) {
  const faces = CAPS.rps.map((move, place) =>
    el("button.object", { "data-button": button ?? BUTTONS[place] }, icon(move, say(`names.${move}`))),
  );
  const captions = CAPS.rps.map(() => el("span"));
  const element = el(
    "ul.objects",
    faces.map((face, place) => el("li", face, captions[place])),
  );
  element.show = (round) =>
    CAPS.rps.forEach((move, place) => {
      const choosers = ["player", "machine"].filter((who) => round?.[who] === move);
      const names = choosers.map((who) => say(`names.${who}`)).join(", ");
      captions[place].textContent = round ? names : say(`rps.beats.${move}`);
      faces[place].dataset.mark = !choosers.length ? "" : choosers.includes(round.winner) ? round.winner : "chosen";
    });
  element.show();
  return element;
}
