// The curator's words, and numbers in the curator's language.

let languages, words, whole, percentage, play;

/** A phrase under the `game`'s name, such as rps.audit.opened, is said in place of the usual one. */
export function learn(offered, chosen, game) {
  [languages, words, play] = [offered, offered[chosen] ?? offered[0], game];
  const language = words["language.code"];
  whole = new Intl.NumberFormat(language, { maximumFractionDigits: 2 });
  percentage = new Intl.NumberFormat(language, { style: "percent" });
  document.documentElement.lang = language;
  document.title = say("waiting.letterhead");
}

/** Each language that a visitor may choose, as it names itself. */
export const languageNames = () =>
  languages.map(({ "language.code": code }) => {
    const name = new Intl.DisplayNames(code, { type: "language" }).of(code);
    return name[0].toLocaleUpperCase(code) + name.slice(1);
  });

const phrase = (key) => words[`${play}.${key}`] ?? words[key];

/** The words under this key, with each {name} filled in. */
export function say(key, values = {}) {
  return (phrase(key) ?? key).replace(/\{(\w+)\}/g, (_, name) =>
    typeof values[name] === "number" ? number(values[name]) : values[name],
  );
}

/** A machine's `short` name, full `name` or a phrase `about` it. One with no words goes by its own name. */
export const opponent = (machine, form) =>
  phrase(`opponents.${machine}.${form}`) ?? (form === "about" ? say("opponents.other", { name: machine }) : machine);

/** Likewise for one of the ensemble's models. */
export const model = (name, form) => phrase(`models.${name}.${form}`) ?? (form === "name" ? name : "");

export const number = (value) => whole.format(value);
export const percent = (share) => percentage.format(share);
