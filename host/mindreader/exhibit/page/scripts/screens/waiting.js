// Nobody is playing: an invitation, the story, and what a visitor may choose or else two machines at play.

import { el, icon, region } from "../dom.js";
import { remembers, sheet } from "../sheet.js";
import { languageNames, number, opponent, say } from "../words.js";

function rematch({ rivals, score, moves, winner, target, rounds }) {
  const row = (name, side) =>
    el(
      "li",
      el("span", opponent(name, "short")),
      el(`span.move.${side ? "player" : "machine"}${winner === side ? ".won" : ""}`, icon(moves[side])),
      el(
        ".pips",
        Array.from({ length: target }, (_, pip) => el(pip < score[side] ? "i.won" : "i")),
      ),
      el("b", number(score[side])),
    );
  return [
    el("h2.caption", say("rematch.title")),
    el("ul", rivals.map(row)),
    el("p.note", say("rematch.total", { shannon: rounds[0], seer: rounds[1], first: rounds[0], second: rounds[1] })),
  ];
}

/** An ordinary game's invitation must be true of the opponent chosen. */
function challenge(setup) {
  if (setup.mode !== "normal") return setup.mode;
  if (setup.opponent === "coin") return "coin";
  if (remembers(setup)) return "carried";
  return setup.opponent === "shannon" ? "normal" : "learner";
}

function invitation(way, carried, rounds) {
  const text = { ritual: "ritual.rule", learner: "normal.text" }[way] ?? `${way}.text`;
  const lead = rounds ? say("invitation.fixed.text", { rounds }) : say(`invitation.${text}`);
  return [
    el("h1", say(`invitation.${way}.title`)),
    el("p.lead", lead, carried && way !== "carried" && [" ", say("invitation.remembers")]),
  ];
}

/** A row of buttons for the languages and one for the games, where there is a choice. */
function choices(offers, play, language) {
  const choice = (label, touch, chosen) => el("button", { "data-touch": touch, "aria-pressed": chosen }, label);
  const first = (game) => Object.keys(offers).find((name) => offers[name] === game);
  const rows = [
    languageNames().map((name, index) => choice(name, `language ${index}`, index === language)),
    [...new Set(Object.values(offers))].map((game) =>
      choice(say(`games.${game}`), `opponent ${first(game)}`, game === play),
    ),
  ];
  return rows.filter((row) => row.length > 1).map((row) => el("nav", row));
}

export function waiting(story = el("p.story", say("waiting.story"))) {
  const heading = region(".stack", invitation);
  const [offered, machines] = [region(".choices", choices), region("section.rematch", rematch)];
  const { element, letterhead } = sheet("waiting", heading, story, machines, offered);
  letterhead.show(say("waiting.letterhead"), say("waiting.dateline"));

  function update({ setup, demonstration }) {
    heading.show(challenge(setup), remembers(setup), setup.fixed && setup.mode === "normal" && setup.target);
    offered.show(setup.offers, setup.play, setup.language);
    machines.hidden = offered.hasChildNodes();
    machines.show(demonstration);
  }

  return { element, update };
}
