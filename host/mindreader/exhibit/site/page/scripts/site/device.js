// What this device keeps: a record for each finished game, written once under a key of its own. So two tabs cannot
// overwrite each other, and a full disk loses only the newest. docs/formats.md has the format.

const PREFIX = `mindreader1 ${new URL(".", location.href).pathname} `; // other sites may share this origin

const read = new Map(); // records by key
const unsaved = []; // which last as long as the page
let owner = false; // whether this tab has the device's own box, whose machines remember
let claimed = false;
let spareBox = {}; // the files of the box that it uses if not

/** Gives undefined if the browser refuses. */
function attempt(work) {
  try {
    return work();
  } catch {
    return undefined;
  }
}

const keys = () => attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)));

function record(key) {
  if (!read.has(key)) read.set(key, attempt(() => JSON.parse(localStorage.getItem(key))));
  return read.get(key);
}

/** Oldest first. Keys are counted and not dated, since a clock may be set back. */
export function games() {
  const stored = (keys() ?? []).sort().map(record);
  return [...stored.filter((game) => game?.link && game.score), ...unsaved];
}

/** Those that a game with this setup is compared with. */
export const scoresLike = ({ opponent, target, rounds }) =>
  games()
    .filter((game) => game.counted && game.machine === opponent && game.target === target && game.rounds === rounds)
    .map((game) => game.score);

export const refused = () => !keys() || unsaved.length > 0;
export const remembersHere = () => owner;

/** One tab at a time has the box that remembers: the first that asks, until it is closed. */
export function claimBox(granted) {
  if (claimed) return;
  claimed = true;
  const keep = () => new Promise(() => granted((owner = true)));
  navigator.locks?.request(PREFIX, keep).catch(() => {});
}

const ownBox = () => games().findLast((game) => game.files)?.files ?? {};

/** Gives the `files` that a game's box starts with, and the function that keeps the game once it is finished. */
export function borrowBox(remembering) {
  const own = remembering && owner;
  const before = own ? ownBox() : remembering ? spareBox : {};

  function keep({ files, ...game }) {
    // If another tab has erased everything meanwhile, the memory must not come back.
    if (own && JSON.stringify(ownBox()) === JSON.stringify(before)) game.files = files;
    else if (remembering && !own) spareBox = files;
    const count = (parseInt(keys()?.sort().at(-1)?.slice(PREFIX.length), 10) || 0) + 1;
    const key = `${PREFIX}${String(count).padStart(6, "0")} ${game.link.slice(-8)}`;
    if (!attempt(() => !localStorage.setItem(key, JSON.stringify(game)))) unsaved.push(game);
  }

  return { files: before, keep };
}

export function erase() {
  keys()?.forEach((key) => localStorage.removeItem(key));
  [unsaved.length, spareBox] = [0, {}];
}
