// The screen for studies, in place of the display: the choice, the round's outcome and the progress, and no more.

import { setButtons } from "../controls.js";
import { el, icon, region } from "../dom.js";
import { BUTTONS, CAPS } from "../foot.js";
import { learn, say } from "../words.js";
import { LANGUAGES, setupOf } from "./address.js";
import { linkPanel } from "./dialogs.js";
import facts from "./facts.js";

const outcome = ({ winner, player, machine }) => [
  el("h1", say(`site.plain.${winner}_point`)),
  el("p.lead", say("site.plain.moves", { player: say(`names.${player}`), machine: say(`names.${machine}`) })),
];

function buttons(play, moves, begun) {
  const choice = (name, cap) => el("button", { "data-button": name }, icon(cap), say(`names.${cap}`));
  if (!begun) return el("button", { "data-button": "right" }, say("buttons.start"));
  return BUTTONS.map((name, place) => moves.includes(CAPS[play][place]) && choice(name, CAPS[play][place]));
}

/** It has the `invitation` and `visit` of view.js. */
export function plainView() {
  const news = region(".stack", (last, rules, step) => [
    last ? outcome(last) : [el("h1", say("site.plain.title")), el("p.lead", rules)],
    el("p", step),
  ]);
  news.setAttribute("role", "status");
  const progress = el("progress", { "aria-hidden": "true" });
  const [ending, foot] = [region(".ending", (link) => link && linkPanel(link)), region("footer", buttons)];
  const element = el("main.plain", el("section", news, progress, ending), foot);

  function draw(choices, { last, step, share, link, begun }) {
    const { play, moves } = setupOf(choices);
    learn(facts.words, LANGUAGES.indexOf(choices.words), play);
    document.title = say("site.plain.title");
    Object.assign(document.body.dataset, { screen: "plain", play });
    setButtons(true, {});
    if (!element.isConnected) document.body.append(element);
    news.show(last, say(`site.plain.${play}`), step());
    progress.value = share;
    ending.show(link);
    foot.hidden = Boolean(link);
    foot.show(play, moves, begun);
  }

  return {
    invitation(choices, loading, eager) {
      const step = () => loading !== null && say(eager ? "site.starting" : "site.loading");
      draw(choices, { step, share: loading ?? 0 });
    },

    visit(choices, { game, score }, link) {
      const { rounds, target } = setupOf(choices);
      const step = () => say(`site.plain.${link ? "finished" : rounds ? "round_of" : "round"}`, { ...game, target });
      const share = (rounds ? game.round - 1 : Math.max(...score)) / target;
      draw(choices, { last: game.rounds.at(-1), step, share, link, begun: true });
    },
  };
}
