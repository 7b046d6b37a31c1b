// What each button would do now, and the line above them. A job has a `label`, and perhaps another for a `hold`.
// Its `touch` is what the page can ask of a real box instead, since it can press none of its buttons.

import { BUTTONS } from "./foot.js";
import { languageNames, opponent, say } from "./words.js";

const job = (key, more) => ({ label: say(key), ...more });
const sides = (both) => ({ left: both, right: both });

function waiting({ setup }) {
  const [names, offers] = [languageNames(), Object.keys(setup.offers)];
  const language = (setup.language + 1) % names.length;
  const next = offers[(offers.indexOf(setup.opponent) + 1) % offers.length];
  const game = setup.offers[next];
  return {
    left: names.length > 1 ? { label: names[language], touch: `language ${language}` } : job("buttons.start"),
    centre:
      offers.length > 1
        ? job(game === setup.play ? "prompt.choose" : `games.${game}`, { touch: `opponent ${next}` })
        : undefined,
    right: job("buttons.start"),
  };
}

function playing({ setup, wait, game }) {
  const leave = { hold: say("buttons.hold_afresh") };
  if (wait.state === "next") {
    if (setup.centre_confirms) return { centre: job("blind.block_2", leave) };
    return sides(job("buttons.hold_second"));
  }
  if (game.over) return {};
  if (wait.state === "call") return { centre: job("buttons.call") };
  if (setup.moves.length === BUTTONS.length) {
    return Object.fromEntries(BUTTONS.map((name, place) => [name, job(`names.${setup.moves[place]}`)]));
  }
  const { step, side, holds } = game.lesson ?? {};
  if (side) return { [side === "L" ? "left" : "right"]: job(`glass.${step === "teach" ? holds : step}_${side}`) };
  return { left: job("prompt.press_L"), centre: leave, right: job("prompt.press_R") };
}

function question({ setup, wait }) {
  const hold = setup.centre_confirms ? undefined : say("buttons.hold_answer");
  return {
    left: job("prompt.answer_1", { hold }),
    centre: setup.centre_confirms && wait.choice ? job("buttons.confirm") : undefined,
    right: job("prompt.answer_2", { hold }),
  };
}

function after({ setup, wait }) {
  if (wait.state !== "waiting") return {};
  const hold = setup.centre_confirms ? undefined : say("buttons.hold_again");
  const onward = job("panel.next_card", { touch: `card ${wait.card + 2}` });
  return {
    left: job("buttons.back", { hold, touch: `card ${wait.card}` }),
    centre: { ...(setup.centre_confirms ? job("prompt.play_again") : onward), hold: say("buttons.hold_afresh") },
    right: { ...onward, hold },
  };
}

export const jobsFor = (scene) => ({ waiting, playing, question, after })[scene.screen]?.(scene) ?? {};

const plain = (key, values) => ({ text: say(`prompt.${key}`, values) });
const urgent = (key, seconds) => ({ ...plain(key), urgent: true, seconds });

function invitationNote({ recording, setup }) {
  if (!recording) return plain("not_recording");
  if (!setup.buttons) return plain("old_firmware");
  return plain(setup.mode === "blind" ? "blind_opponent" : "opponent", { about: opponent(setup.opponent, "about") });
}

function playingNote({ setup, wait, game }) {
  if (wait.state === "next") return plain(setup.centre_confirms ? "second_by_centre" : "second_by_hold");
  if (game.over) return undefined;
  if (wait.still && setup.buttons > 2) return plain("newcomer");
  if (wait.hint === "wrong") {
    return urgent(setup.mode !== "ritual" ? "not_centre" : game.seal ? "side_now" : "call_first");
  }
  if (["ritual", "glass"].includes(setup.mode)) return plain(`${setup.mode}_note`);
  return game.rounds.at(-1)?.machine === "paper" ? plain("both_lamps") : undefined;
}

export function noteFor(scene) {
  const { screen, setup, wait } = scene;
  const ending = { playing: "game_ending", question: "question_ending", after: "cards_closing" }[screen];
  if (!ending) return screen === "waiting" ? invitationNote(scene) : plain("recovers");
  if (wait.closing !== null) return urgent(wait.hint === "leaving" ? "leaving" : ending, wait.closing);
  if (screen === "playing") return playingNote(scene);
  if (screen === "after") return setup.centre_confirms ? undefined : plain("again_by_hold");
  if (wait.hint === "wrong") return urgent("pick_first");
  return plain(setup.centre_confirms ? "answer_by_centre" : "answer_by_hold");
}
