// Rock-paper-scissors in play: the three moves with the last round marked, the next one's envelope, and the tape.

import { el, icon, region } from "../dom.js";
import { sealed } from "../screens/playing.js";
import { outcome, sheet, wayToPlay } from "../sheet.js";
import { tape } from "../tape.js";
import { opponent, say } from "../words.js";
import { objects } from "./objects.js";

function headline(round, finalScore) {
  if (finalScore) return [el("h1", outcome(finalScore)), el("p.lead", say("playing.over_0"))];
  if (!round) return [el("h1", say("playing.first")), el("p.lead", say("rps.playing.choose"))];
  const why = round.winner === "draw" ? `both.${round.player}` : `beats.${round[round.winner]}`;
  return [
    el("h1", say(`rps.playing.${round.winner}_point`)),
    el("p.lead", say(`rps.${why}`), ". ", round.by && [icon(round.by), say(`playing.${round.by}`)]),
  ];
}

export function playing() {
  const heading = region(".stack.heading", headline);
  const [moves, nextRound, history] = [objects(), region("figure", sealed), tape()];
  const { element, letterhead } = sheet("playing", heading, el(".envelopes.beside", moves, nextRound), history.element);

  function update({ setup, game, score }) {
    const last = game.rounds.at(-1);
    letterhead.show(opponent(setup.opponent, "name"), wayToPlay(setup));
    heading.show(last, game.over && score);
    moves.show(last);
    nextRound.style.visibility = game.over ? "hidden" : "";
    nextRound.show(game.seal, game.round, setup.target);
    history.update(game.rounds, false);
  }

  return { element, update };
}
