// The box or the server is away.

import { el, icon, region } from "../dom.js";
import { sheet } from "../sheet.js";
import { say } from "../words.js";

// Absences that are no fault, and the words for each.
const PASSING = { silent: "connecting", lent: "lent" };

function notice(choose) {
  const matter = region(".stack", (name, advice) => [
    icon("plug"),
    el("h1", say(`${name}.title`)),
    el("p.lead", say(`${name}.text`)),
    el("p.story", say(`${name}.${advice}`)),
  ]);
  const { element, letterhead } = sheet("notice", matter);
  letterhead.show(say("waiting.letterhead"), say("waiting.dateline"));
  return { element, update: (scene) => matter.show(...choose(scene)) };
}

export const absent = () =>
  notice(({ absence }) => (absence in PASSING ? [PASSING[absence], "staff"] : ["absent", absence]));
export const offline = () => notice(() => ["offline", "staff"]);
