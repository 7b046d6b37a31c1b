// The page keeps no game of its own: it draws the latest scene that its driver has sent.

import { listenToVisitors, setButtons } from "./controls.js";
import { connect } from "./driver.js";
import { foot } from "./foot.js";
import { jobsFor, noteFor } from "./jobs.js";
import { machine } from "./machine.js";
import { after as afterRps } from "./rps/after.js";
import { playing as playingRps } from "./rps/playing.js";
import { waiting as waitingRps } from "./rps/waiting.js";
import { after } from "./screens/after.js";
import { absent, offline } from "./screens/notice.js";
import { playing } from "./screens/playing.js";
import { question } from "./screens/question.js";
import { waiting } from "./screens/waiting.js";
import { listenToGames } from "./sound.js";
import { learn } from "./words.js";

// Each makes `{element, update(scene)}`.
const SCREENS = { waiting, playing, question, after, absent, offline };
const GAMES = { pennies: SCREENS, rps: { ...SCREENS, waiting: waitingRps, playing: playingRps, after: afterRps } };

const topics = {};
const sound = listenToGames();
const showFoot = foot();
let bench, screen, worded;

function show(scene) {
  const { play, mode, buttons, language } = scene.setup;
  if (worded !== `${play} ${language}`) {
    worded = `${play} ${language}`;
    learn(topics.words, language, play);
    bench = machine(play);
    document.getElementById("bench").replaceChildren(document.getElementById("logo"), ...bench.elements);
    screen = null;
  }
  if (screen?.name !== scene.screen) {
    screen = { name: scene.screen, ...GAMES[play][scene.screen]() };
    document.querySelector(".screen").replaceWith(screen.element);
  }
  Object.assign(document.body.dataset, { screen: scene.screen, play, mode, buttons });
  screen.update(scene);
  bench.update(scene);
  const [jobs, note] = [jobsFor(scene), noteFor(scene)];
  showFoot(scene.setup, jobs, note);
  setButtons(scene.virtual, jobs);
  sound(topics.house?.sound && scene.screen === "playing" ? scene : null);

  const announcer = document.getElementById("announcer");
  const headlines = [...screen.element.querySelectorAll("h1, .announced")].filter((part) => !part.closest("[hidden]"));
  const news = [...headlines.map((part) => part.textContent), note?.text].join(" ");
  if (announcer.textContent !== news) announcer.textContent = news;
}

/** The museum's own colours and logo. */
function decorate({ colours, logo }) {
  const style = document.documentElement.style;
  style.cssText = "";
  for (const [name, colour] of Object.entries(colours)) style.setProperty(`--${name}`, colour);
  const picture = document.getElementById("logo");
  picture.hidden = !logo;
  if (logo) picture.src = logo;
}

function heard(changed) {
  if (changed.version && topics.version && changed.version !== topics.version) return location.reload();
  Object.assign(topics, changed);
  if (changed.house) decorate(changed.house);
  if (changed.words) worded = null;
  if (topics.scene) show(topics.scene);
}

function lost() {
  if (topics.scene) show({ screen: "offline", setup: topics.scene.setup });
}

connect(heard, lost);
listenToVisitors();
