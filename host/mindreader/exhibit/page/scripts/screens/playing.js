// A game in play: the last round's envelope opened, the next one's sealed, and the rounds before them on tape.

import { shannonCells } from "../cells.js";
import { el, icon, region } from "../dom.js";
import { outcome, remembers, sheet, wayToPlay } from "../sheet.js";
import { tape } from "../tape.js";
import { weights } from "../weights.js";
import { opponent, say } from "../words.js";

/** In the ritual, the second line is always the step that the box is waiting for. */
function headline(round, { mode, target, fixed }, sealedNow, lamp, finalScore, block) {
  if (finalScore) return [el("h1", outcome(finalScore)), el("p.lead", say(`playing.over_${block}`))];
  if (mode === "ritual") {
    const title = sealedNow ? (lamp ? `lamp_${lamp}` : "lamp") : round ? `${round.winner}_point` : "ritual_first";
    return [el("h1", say(`playing.${title}`)), el("p.lead.announced", say(sealedNow ? "prompt.enter" : "prompt.call"))];
  }
  const rule = fixed ? say("playing.rule_fixed", { target }) : say("playing.rule", { target });
  return [
    el("h1", say(round ? `playing.${round.winner}_point` : "playing.first")),
    el("p.lead", round?.by ? [icon(round.by), say(`playing.${round.by}`)] : rule),
  ];
}

function opened({ number, machine }) {
  return [
    el(".envelope.opened", el(".slip", icon(machine), say(`names.${machine}`)), el(".pocket")),
    el("figcaption", say("playing.opened", { round: number })),
  ];
}

export function sealed(seal, round, rounds, fixed) {
  return [
    el(".envelope", el(".flap"), seal && [el(".wax", "?"), el("code", seal.slice(0, 12))]),
    el("figcaption", seal ? say(fixed ? "playing.sealed_of" : "playing.sealed", { round, rounds }) : say("playing.unsealed")),
  ];
}

/** The glass box: who won the last round, what the machine will guess in this one, and why. */
function lesson({ step, guess, holds }, last) {
  const why = holds ? `${step}_${holds}` : step;
  return [
    el("p.last-round", last ? say(`glass.${last.winner}_point_${last.machine}`) : say("glass.first")),
    el("h1", guess && icon(guess), say(`glass.will_guess_${guess ?? "either"}`)),
    el("p.lead", say(`glass.${why}`)),
  ];
}

export function playing() {
  const heading = region(".stack.heading", headline);
  const advice = region(".stack.heading.lesson", lesson);
  const [lastGuess, nextGuess] = [region("figure", opened), region("figure", sealed)];
  const seals = el(".envelopes", lastGuess, nextGuess);
  const cells = region("div", shannonCells);
  const models = weights();
  const history = tape();
  const { element, letterhead } = sheet("playing", heading, advice, seals, cells, models.element, history.element);

  function update({ setup, game, score }) {
    const last = game.rounds.at(-1);
    const title = game.block ? say(`blind.block_${game.block}`) : opponent(setup.opponent, "name");
    letterhead.show(title, wayToPlay(setup));

    const teaching = Boolean(game.lesson) && !game.over;
    heading.hidden = seals.hidden = teaching;
    advice.hidden = cells.hidden = !teaching;
    if (teaching) {
      advice.show(game.lesson, last);
      cells.show(game.lesson.cells, remembers(setup), game.lesson.situation);
    } else {
      const lampLit = setup.mode === "ritual" && Boolean(game.seal);
      heading.show(last, setup, lampLit, lampLit && game.lamp, game.over && score, game.block);
      lastGuess.hidden = !last || lampLit;
      nextGuess.hidden = game.over;
      if (last) lastGuess.show(last);
      nextGuess.show(game.seal, game.round, setup.target, setup.fixed);
    }
    element.classList.toggle("crowded", Boolean(game.weights));
    models.update(game.weights);
    history.update(game.rounds, setup.mode === "blind" || setup.mode === "glass");
  }

  return { element, update };
}
