// The audit of this game in plain words, and one seal for the visitor to check.

import { el, icon } from "../dom.js";
import { say } from "../words.js";

const MARKS = { passed: "passed", failed: "failed", too_few: "undecided" };
const MOVE = /^(L|R|rock|paper|scissors)$/;

export const stamp = ({ verdict }) => el(`p.stamp.caption.${verdict}`, say(`audit.stamp.${verdict}`));

/** Each space is drawn, or one at the end of a line could not be told from the wrapping. */
function specimen({ round, commit, text }, witnessed) {
  const words = text.split(" ").map((word) => [MOVE.test(word) ? el("mark", word) : word, el("span.space", " ")]);
  return el(
    ".specimen",
    el("p", say(witnessed ? "audit.seal" : "audit.seal_unseen", { round })),
    el("code.commit", commit),
    el("p", say("audit.opened"), " ", el("span.key", el("span.space", " "), " ", say("audit.space"))),
    el("code.text", words.flat().slice(0, -1)),
  );
}

export function auditCard(audit) {
  const claim = ([name, status]) => el("li", icon(MARKS[status]), say(`audit.${name}.${status}`, audit));
  return [
    el("p.finding", say(audit.doubt ? `audit.doubt.${audit.doubt}` : `audit.${audit.verdict}`)),
    el("ul.checks", Object.entries(audit.claims).map(claim)),
    audit.seal && specimen(audit.seal, audit.rounds > 0 && audit.witnessed === audit.rounds),
  ];
}
