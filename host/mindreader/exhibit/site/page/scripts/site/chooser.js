// Under the invitation: the game, the opponent, the way to play, the language, and whether the machine remembers.

import { el, region } from "../dom.js";
import { opponent, say } from "../words.js";
import { LANGUAGES, invitationWith, setupOf } from "./address.js";
import facts from "./facts.js";

function languageName(code) {
  const name = new Intl.DisplayNames(code, { type: "language" }).of(code);
  return name[0].toLocaleUpperCase(code) + name.slice(1);
}

/** Of the other choices, as many are kept as go with the new one. */
function changed(choices, wanted) {
  const setup = invitationWith({ opponent: choices.machine, mode: choices.mode, ...wanted }) ?? invitationWith(wanted);
  return { machine: setup.opponent, mode: setup.mode, target: setup.rounds ? undefined : choices.target };
}

/** `choose` is given what has changed. Its `show` takes the choices, and any notes to go below. */
export function chooser(choose) {
  function draw(choices, notes) {
    const { play } = setupOf(choices);
    const button = (id, label, chosen, change) =>
      Object.assign(el("button", { id, "aria-pressed": chosen }, label), { onclick: () => choose(change) });
    const row = (name, buttons) => buttons.length > 1 && el("nav", { "aria-label": say(`site.${name}`) }, buttons);
    const options = (name, current, label) => {
      const setups = facts.invitations.filter((setup) => name === "play" || setup.play === play);
      const option = (value) =>
        button(`${name}-${value}`, label(value), value === current, changed(choices, { [name]: value }));
      return row(name, [...new Set(setups.map((setup) => setup[name]))].map(option));
    };
    const [language, carried] = [choices.words ?? LANGUAGES[0], choices.memory === "carried"];
    return [
      options("opponent", choices.machine, (name) => opponent(name, "short")),
      options("mode", choices.mode, (mode) => say(mode === "normal" ? "site.normal" : `modes.${mode}`)),
      options("play", play, (game) => say(`games.${game}`)),
      el(
        ".last",
        row(
          "language",
          LANGUAGES.map((words) => button(`words-${words}`, languageName(words), words === language, { words })),
        ),
        el("nav", button("memory", say("site.remember"), carried, { memory: carried ? undefined : "carried" })),
      ),
      notes.map((note) => el("p.note", note)),
    ];
  }

  return region(".choices.chooser", draw);
}
