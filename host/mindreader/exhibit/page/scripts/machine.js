// The machine on its bench. It is Shannon's cabinet, with a ball for each point, whatever lamps the box itself has.

import { el, icon, region } from "./dom.js";
import { BUTTONS, CAPS } from "./foot.js";
import { opponent, say } from "./words.js";

const CONTESTANTS = ["player", "machine"];
const ORIGINAL_TALLY = [3507, 5010]; // as William Poundstone read them at the MIT Museum
const LEAST_DIGITS = 5;
const [FEWEST_BALLS, MOST_BALLS] = [25, 100];
const GUESS_LAMPS = { L: [0], R: [1], rock: [0], paper: [0, 1], scissors: [1] };

function counters(tally, play) {
  const digits = Math.max(LEAST_DIGITS, ...(tally ?? []).map((count) => String(count).length));
  const counter = (count) => {
    const wheels = [...(count === null ? "–".repeat(digits) : String(count).padStart(digits, "0"))];
    return el(
      "td",
      el(
        ".counter",
        { role: "img", "aria-label": count ?? "–" },
        wheels.map((digit) => el("span", digit)),
      ),
    );
  };
  const row = (name, counts) => el("tr", el("th", { scope: "row" }, say(`panel.${name}`)), counts.map(counter));
  return [
    el(
      "thead",
      el(
        "tr",
        ["rounds_won", "players", "machine"].map((name) => el("th", say(`panel.${name}`))),
      ),
    ),
    el("tbody", row("this_box", tally ?? [null, null]), play === "pennies" && row("original", ORIGINAL_TALLY)),
  ];
}

function lampMeaning({ screen, setup }, side) {
  if (screen === "question") return `panel.block_${side + 1}`;
  return setup.mode === "ritual" ? "panel.guess" : "panel.last_guess";
}

/** Fills a row with lamps or balls. Each is given as its class, which is empty if it is dark. */
function light(row, shape, lights) {
  while (row.children.length > lights.length) row.lastChild.remove();
  lights.forEach((glow, index) => {
    const lamp = row.children[index] ?? row.appendChild(el("i"));
    const classes = glow ? `${shape} lit ${glow}` : shape;
    if (lamp.className !== classes) lamp.className = classes;
  });
}

/** While nobody is playing, the tubes trade balls like a slow seesaw. */
function seesaw({ rounds }) {
  const balls = Math.abs(((rounds[0] + rounds[1]) % (2 * FEWEST_BALLS)) - FEWEST_BALLS);
  return [FEWEST_BALLS - balls, balls];
}

const cellGlow = ({ holds, strength }) => holds && `${holds}${strength > 1 ? "" : " faint"}`;

export function machine(play) {
  const [guesses, tubes] = [[el(".lamp-row"), el(".lamp-row")], [el(".tube"), el(".tube")]];
  const [ready, opponents, cells] = [el(".lamp-row"), el(".lamp-row"), el(".lamp-row")];
  const points = CONTESTANTS.map(() => el(".points"));
  const opponentName = el("span");
  const lampLabels = [el("span"), el("span")];
  const tally = region("table.counters", counters);
  const buttons = BUTTONS.map((name, place) => {
    const cap = CAPS[play][place];
    const face = [el("span.cap", cap !== "C" && icon(cap)), el("span", say(place === 1 ? "panel.centre" : `names.${cap}`))];
    return el(`button.push.${name}`, { "data-button": name, tabindex: -1 }, face);
  });
  const fitting = (...children) => el(".fitting", children);
  const key = (glow, name) => el("span", el(`i.lamp.lit.${glow}`), say(`panel.key_${name}`));
  const memory = el(
    ".memory-lamps",
    el("span", say("panel.memory"), cells),
    el("p.lamp-key", key("same", "same"), key("different", "different"), key("same.faint", "once")),
  );

  const keys = el("p.keys", say("panel.keys"));
  const cabinet = el(
    ".cabinet",
    el(
      ".score-bar",
      CONTESTANTS.map((who, row) => el(".score-row", say(`names.${who}`), points[row], tubes[row])),
    ),
    el(".posts"),
    el(
      ".deck",
      fitting(guesses[0], lampLabels[0]),
      el(".indicators", fitting(ready, say("panel.your_move")), fitting(opponents, opponentName)),
      fitting(guesses[1], lampLabels[1]),
      buttons,
      memory,
    ),
    el(".front", tally),
  );

  function update(scene) {
    const { setup, wait, game, cards, score, demonstration } = scene;
    const room = Math.min(Math.max(setup.target, FEWEST_BALLS), MOST_BALLS);
    CONTESTANTS.forEach((who, row) => {
      const balls = demonstration ? seesaw(demonstration)[row] : Math.ceil((score?.[row] ?? 0) * Math.min(1, room / setup.target));
      tubes[row].style.setProperty("--room", room);
      light(tubes[row], "ball", Array(balls).fill(who));
      points[row].textContent = score?.[row] ?? "";
      points[row].classList.toggle("long", setup.target > 99);
    });
    const lit = scene.blocks ? (wait.choice ? [wait.choice - 1] : [0, 1]) : (GUESS_LAMPS[game?.lamp] ?? []);
    guesses.forEach((row, side) => light(row, "lamp jewel", [lit.includes(side) && "guess"]));
    lampLabels.forEach((label, side) => (label.textContent = say(lampMeaning(scene, side))));
    const listening = (game || cards || scene.blocks) && wait.state !== "showing";
    light(ready, "lamp ready", [listening && (wait.closing === null ? "go" : "warning")]);
    const offers = Object.keys(setup.offers);
    light(opponents, "lamp", offers.map((name) => name === setup.opponent && "white"));
    opponentName.textContent = setup.opponent ? opponent(setup.opponent, "short") : say("panel.unnamed");
    const learned = game?.lesson?.cells ?? (cards?.result.machine === "shannon" && cards.memory?.cells);
    light(cells, "lamp", learned ? learned.map(cellGlow) : []);
    memory.style.visibility = learned ? "" : "hidden";
    tally.show(setup.tally, play);
    keys.hidden = !scene.virtual;
  }

  return { elements: [cabinet, keys], update };
}
