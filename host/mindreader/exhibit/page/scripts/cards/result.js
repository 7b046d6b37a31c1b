// The result, how much of it may be luck, and how others did; and a blind test's answer.

import { el, icon } from "../dom.js";
import { blocks } from "../screens/question.js";
import { leader } from "../sheet.js";
import { opponent, say } from "../words.js";
import { standing } from "./earlier.js";
import { luck } from "./luck.js";

function meaning({ counted, mode, machine, score }, byLuck) {
  if (!counted) return el("p", say(`result.${mode}`));
  if (machine === "coin") return el("p", say("result.luck"));
  return leader(score) === "draw" ? el("p", say("result.level")) : luck(byLuck, "result", `${leader(score)}_by_luck`);
}

export function resultCard(result, { earlier, luck: byLuck }) {
  const wins = say("result.wins", { wins: result.score[1], rounds: result.rounds });
  return [el("p.lead", wins), meaning(result, byLuck), earlier && standing(earlier)];
}

export function revealCard({ scores, reader, answer }, { result }) {
  const footing = (block) => [
    el("b", opponent(block === reader ? result.machine : "coin", "name")),
    el("p.choice", block === answer && [icon(answer === reader ? "passed" : "failed"), say("blind.your_choice")]),
  ];
  return [blocks(scores, footing), el("p", say("blind.caution"))];
}
