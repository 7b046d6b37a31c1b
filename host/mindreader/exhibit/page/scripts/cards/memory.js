// What the machine knew when the game ended.

import { oracleCells, seerCells, shannonCells } from "../cells.js";
import { el } from "../dom.js";
import { model, percent, say } from "../words.js";

const CELLS = { shannon: shannonCells, seer: seerCells, oracle: oracleCells };

function models(weights) {
  const row = ([name, share]) => [
    el("dt", model(name, "name")),
    el("dd.share", percent(share)),
    el("dd", model(name, "about")),
  ];
  return el(
    "dl.accounts",
    Object.entries(weights)
      .sort((a, b) => b[1] - a[1])
      .map(row),
  );
}

export function memoryCard({ cells, weights, inherited, kept }, { result: { machine } }) {
  if (machine === "coin") return el("p.lead", say("memory.coin"));
  const fate = say(kept ? "memory.carried" : "memory.fresh");
  const picture = weights ? models(weights) : cells && CELLS[machine]?.(cells, inherited);
  if (!picture) return [el("p.lead", say("memory.no_picture")), el("p.note", fate)];
  return [
    el("p.lead", say(inherited ? "memory.from_everyone" : "memory.from_you")),
    picture,
    el("p.note", say(`memory.how.${weights ? "ensemble" : machine}`), " ", fate),
  ];
}
