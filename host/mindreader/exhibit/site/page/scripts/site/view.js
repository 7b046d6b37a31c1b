// Hands scenes to the display's page, in the site's words, and adds what only the site has.

import { el, region } from "../dom.js";
import { outcome } from "../sheet.js";
import { say } from "../words.js";
import { LANGUAGES, setupOf } from "./address.js";
import { chooser } from "./chooser.js";
import * as device from "./device.js";
import { button, showGames, showLink } from "./dialogs.js";
import facts from "./facts.js";
import { plainView } from "./plain.js";

/** The phrases under this prefix, without it. They are said in place of the display's own. */
const under = (words, prefix) =>
  Object.fromEntries(
    Object.entries(words).flatMap(([key, phrase]) => (key.startsWith(prefix) ? [[key.slice(prefix.length), phrase]] : [])),
  );

const counted = (play) => device.games().filter((game) => game.counted && game.play === play);
const tally = (play) => [0, 1].map((side) => counted(play).reduce((sum, game) => sum + game.score[side], 0));
const still = (more) => ({ state: "waiting", closing: null, card: 0, ...more });

function notes(choices) {
  const scores = device.scoresLike(setupOf(choices));
  const [best] = scores.sort((one, other) => other[0] - other[1] - (one[0] - one[1]));
  return [
    choices.label && say("site.label", choices),
    best && say("site.best", { outcome: outcome(best) }),
    device.refused() && say("site.not_kept"),
    choices.memory === "carried" && !device.remembersHere() && say("site.memory_for_now"),
  ].filter(Boolean);
}

/** `heard` is the display's. `choose` takes a change of choices, and `changed` is for when the games are erased. */
export function view(heard, { choose, changed }) {
  const [picker, plain] = [chooser(choose), plainView()];
  const progress = el("progress");
  const bar = region("header.bar", (language, loading, inviting, link) => [
    el("p", { role: "status" }, loading && el("label", say(`site.${loading}`), progress)),
    link && button("copy_link", () => showLink(link)),
    !inviting && button("new_game", () => choose({})),
    button("games", () => showGames(changed)),
  ]);
  const extra = region(".extra.stack", (text, label) => [el("p.announced", text), label && button(label)]);
  let worded;

  const logo = facts.house.logo && new URL(`../../${facts.house.logo}`, import.meta.url).href;
  heard({ house: { ...facts.house, logo } });
  document.body.prepend(bar);
  // The kiosk has no menu, but here a long press should be able to copy. The three buttons are still for holding.
  addEventListener("contextmenu", (event) => event.target.closest("[data-button]") || event.stopPropagation(), true);

  function draw(choices, scene, { loading = null, eager, link, rewording = () => ({}), way = scene.screen } = {}) {
    const [language, focused] = [choices.words ?? LANGUAGES[0], document.activeElement?.id];
    const given = facts.words[LANGUAGES.indexOf(language)];
    const words = { ...given, ...under(given, "site.as."), ...rewording(given) };
    const wording = worded !== (worded = `${language} ${way}`);
    const setup = { ...scene.setup, tally: tally(scene.setup.play) };
    heard({ ...(wording && { words: [words] }), scene: { recording: true, virtual: true, ...scene, setup } });
    progress.value = loading ?? 1;
    bar.show(language, loading !== null && (eager ? "starting" : "loading"), scene.screen === "waiting", link);
    if (scene.screen === "waiting") {
      picker.show(choices, notes(choices));
      if (!picker.isConnected) document.querySelector(".matter > :first-child").after(picker);
    }
    if (focused) document.getElementById(focused)?.focus();
  }

  /** Puts this under the headline. The display is asked to draw again, so that it is announced too. */
  function add(text, label) {
    extra.show(text, label);
    if (!extra.isConnected) document.querySelector(".matter > :first-child").after(extra);
    heard({});
  }

  return {
    invitation(choices, loading, eager) {
      if (choices.screen === "plain") return plain.invitation(choices, loading, eager);
      const demonstration = { rivals: [], rounds: [0, 0] }; // which site.css hides
      draw(choices, { screen: "waiting", setup: setupOf(choices), wait: still(), demonstration }, { loading, eager, way: "own" });
    },

    visit(choices, scene, link) {
      if (choices.screen === "plain") return plain.visit(choices, scene, link);
      draw(choices, scene, { link: scene.cards && link, way: "own" });
    },

    replay(choices, cards, card) {
      const setup = { ...setupOf(choices), centre_confirms: true };
      const scene = { screen: "after", setup, wait: still({ card }), score: cards.result.score, cards };
      draw(choices, scene, { rewording: (words) => under(words, "site.replayed.") });
      add(say("site.possible"));
    },

    /** It takes the place of the display's notice that its server has gone. */
    message(choices, phrase, values, onward, loading) {
      const group = phrase.split(".")[0];
      const rewording = (words) => ({
        "offline.title": words[`site.titles.${group}`],
        "offline.text": "",
        "offline.staff": "",
        "prompt.recovers": "",
      });
      draw(choices, { screen: "offline", setup: setupOf(choices), wait: still() }, { loading, rewording, way: group });
      add(say(`site.${phrase}`, values), onward && (group === "failed" ? "try_again" : "play_anyway"));
      if (onward) extra.lastChild.onclick = onward;
    },
  };
}
