// A blind test's question.

import { el, icon, region } from "../dom.js";
import { sheet, wayToPlay } from "../sheet.js";
import { say } from "../words.js";

/** The two games side by side, as the buttons are. `footing(block)` ends each card. */
export function blocks(scores, footing) {
  return el(
    "ol.blocks",
    scores.map(([player, machine], index) =>
      el(
        "li",
        el("h2", say(`blind.block_${index + 1}`)),
        el("p", say("blind.score", { player, machine })),
        footing(index + 1),
      ),
    ),
  );
}

function choices(scores, choice) {
  const footing = (block) => [
    el("b", icon("LR"[block - 1]), say(`names.${"LR"[block - 1]}`)),
    el("p.choice", block === choice && el("span.announced", say("blind.your_choice"))),
  ];
  const list = blocks(scores, footing);
  ["left", "right"].forEach((button, index) => (list.children[index].dataset.button = button));
  list.children[choice - 1]?.classList.add("chosen");
  return list;
}

export function question() {
  const games = region("div", choices);
  const heading = el(".stack", el("h1", say("blind.question")), el("p.lead", say("blind.question_text")));
  const { element, letterhead } = sheet("question", heading, games);

  function update({ setup, blocks: scores, wait }) {
    letterhead.show(wayToPlay(setup));
    games.show(scores, wait.choice);
  }

  return { element, update };
}
