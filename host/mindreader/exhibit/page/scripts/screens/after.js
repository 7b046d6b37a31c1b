// After a game: its result, and a few cards. They turn only when asked, by a button or a touch.

import { auditCard, stamp } from "../cards/audit.js";
import { habitCard } from "../cards/habit.js";
import { memoryCard } from "../cards/memory.js";
import { resultCard, revealCard } from "../cards/result.js";
import { el, region } from "../dom.js";
import { outcome, sheet } from "../sheet.js";
import { opponent, say } from "../words.js";

// In the order shown. A card is left out when the scene has nothing under its name.
const CARDS = { reveal: revealCard, result: resultCard, habit: habitCard, memory: memoryCard, audit: auditCard };
const BOTH_GAMES = ["reveal", "audit"];

function headline({ reveal, result, audit }) {
  const verdict = reveal && (reveal.answer === reveal.reader ? "right" : "wrong");
  return [el("h1", reveal ? say(`blind.${verdict}_${reveal.reader}`) : outcome(result.score)), stamp(audit)];
}

function cards(deck, summary) {
  const names = Object.keys(deck).filter((name) => summary[name]);
  const subject = (name) =>
    BOTH_GAMES.includes(name)
      ? say("blind.about_both")
      : say(`blind.about_${summary.reveal.reader}`, { name: opponent(summary.result.machine, "short") });
  const card = (name) =>
    el(
      `section.card.announced.${name}`,
      summary.reveal && el("h2.caption", subject(name)),
      deck[name](summary[name], summary),
    );
  const tab = (name, index) => el("button", { value: name, "data-touch": `card ${index + 1}` }, say(`${name}.tab`));
  return [el("nav", names.map(tab)), names.map(card)];
}

export function after(deck = CARDS) {
  const heading = region(".outcome", headline);
  const folder = region(".folder", (summary) => cards(deck, summary));
  const { element, letterhead } = sheet("after", heading, folder);
  let shown, sent;

  function turnTo(turns) {
    const tabs = folder.querySelectorAll("nav button");
    if (shown !== turns % tabs.length) element.querySelector(".matter").scrollTop = 0;
    shown = turns % tabs.length;
    tabs.forEach((tab, index) => tab.setAttribute("aria-pressed", index === shown));
    folder.querySelectorAll(".card").forEach((card, index) => (card.hidden = index !== shown));
  }

  folder.onclick = ({ target }) => {
    const tab = target.closest("nav button");
    if (tab) turnTo([...tab.parentElement.children].indexOf(tab));
  };

  function update({ cards: { measures, ...others }, wait }) {
    const summary = { ...others, ...measures };
    letterhead.show(summary.reveal ? say("modes.blind") : opponent(summary.result.machine, "name"));
    heading.show(summary);
    folder.show(summary);
    turnTo(wait.card === sent ? shown : wait.card); // a touch may be ahead of the box
    sent = wait.card;
  }

  return { element, update };
}
