// Finds the things that hold every word. Players' words are only ever put in as text.
const MOST = 100;
const AROUND = 90;
const query = document.getElementById("query");

// One letter for one, so that a place in the folded text is the same place in the text.
const fold = (text) =>
  text.replace(/[A-Z\u00c0-\u2019]/g, (c) =>
    /[‘’]/.test(c) ? "'" : /[\u2010-\u2015]/.test(c) ? "-" : c.normalize("NFD")[0].toLowerCase()[0]);

// "Rule #7–7." and "rule 7-7" cite the same thing.
const citation = (text) => fold(text).replace(/[\s#]|[.,:?]\s*$/g, "");

const things = searchIndex.map(([address, name, place, text, cited]) => {
  const words = text.replace(/\s+/g, " ");
  return {
    address, name, place, words, cited: cited.map(citation),
    foldedName: fold(name), foldedWords: fold(words), foldedKind: fold(cited[0]),
  };
});

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function excerpt(thing, terms) {
  const term = [terms.join(" "), ...terms].find((each) => thing.foldedWords.includes(each)) ?? "";
  const start = thing.foldedWords.indexOf(term);
  const end = start + term.length;
  const before = start > AROUND ? thing.words.slice(start - AROUND, start).replace(/^\S*/, "…")
    : thing.words.slice(0, start);
  const after = thing.words.length > end + AROUND
    ? thing.words.slice(end, end + AROUND).replace(/\s\S*$/, " …") : thing.words.slice(end);
  return element("p", "", before, element("mark", "", thing.words.slice(start, end)), after);
}

function search() {
  const terms = fold(query.value).split(/\s+/).filter(Boolean);
  const inName = (thing) => terms.filter((term) => thing.foldedName.includes(term)).length;
  const holds = (thing) => (term) =>
    [thing.foldedName, thing.foldedWords, thing.foldedKind].some((text) => text.includes(term));
  const whole = citation(query.value);
  const unrevised = whole.replace(/\/\d+$/, ""); // as in "Proposal 88/3"
  const rank = (thing) =>
    thing.cited.includes(whole) ? 3e3 : thing.cited.includes(unrevised) ? 2e3
      : !terms.every(holds(thing)) ? -1
        : inName(thing) + ` ${thing.foldedName}`.endsWith(` ${terms.join(" ")}`)
          + (thing.foldedName === terms.join(" "));
  const found = (terms.length ? things : []).map((thing) => [rank(thing), thing])
    .filter(([points]) => points >= 0).sort(([a], [b]) => b - a).map(([, thing]) => thing);
  document.getElementById("count").textContent = terms.length
    ? `${found.length} found` + (found.length > MOST ? `; these are the first ${MOST}` : "")
    : "Type a number, or words from a rule, a card or a proposal.";
  document.getElementById("results").replaceChildren(...found.slice(0, MOST).map((thing) => {
    const link = element("a", "", thing.name);
    link.href = thing.address;
    const heading = element("p", "", link, " ", element("span", "quiet", thing.place));
    return element("li", "", heading, excerpt(thing, terms));
  }));
}

// The address holds the query, so that Back and a copied link give the same results.
function recall() {
  query.value = new URLSearchParams(location.search).get("q") ?? "";
  search();
}

query.addEventListener("input", () => {
  search();
  history.replaceState(null, "", `?${new URLSearchParams({ q: query.value })}`);
});
addEventListener("pageshow", ({ persisted }) => persisted && recall());
recall();
