// The cards after rock-paper-scissors. Dice take the coin's place as the measure of luck.

import { auditCard } from "../cards/audit.js";
import { standing } from "../cards/earlier.js";
import { luck } from "../cards/luck.js";
import { el } from "../dom.js";
import { after as folder } from "../screens/after.js";
import { say } from "../words.js";

function result({ score: [wins, losses], rounds }, { earlier, luck: byLuck }) {
  const [lead, draws] = [Math.abs(wins - losses), rounds - wins - losses];
  return [
    el("p.lead", say("rps.result.rounds", { wins, losses, draws })),
    byLuck
      ? luck(byLuck, "result", wins > losses ? "ahead" : "behind", { lead })
      : el("p", say("rps.result.level")),
    standing(earlier),
  ];
}

function forecast({ luck: byLuck, noticed, ...counts }, { memory }) {
  const fate = memory?.inherited ? "rps.forecast.carried" : memory?.kept ? "memory.carried" : "memory.fresh";
  return [
    el(".stack", el("p.lead", say("rps.forecast.right", counts)), el("p", say("rps.forecast.third", counts))),
    luck(byLuck, "rps.forecast", "by_luck"),
    el(
      ".stack.noticed",
      el("p", say(`rps.noticed.${noticed.kind}`, noticed)),
      el("p.note", say(fate)),
    ),
  ];
}

function habit({ tell, luck: byLuck, dice }) {
  const caution = el("p.note", say("rps.habit.dice", { dice }));
  if (!tell) return [el(".stack", el("p.lead", say("tell.none")), el("p", say("tell.none_note"))), caution];
  const action = say(`rps.tell.then.${tell.then}`, { hits: tell.matches, support: tell.observations });
  return [el("p.lead", say(`rps.tell.when.${tell.when}`, { action })), luck(byLuck, "habit", "by_luck"), caution];
}

export const after = () => folder({ result, forecast, habit, audit: auditCard });
