// Takes the place of Sphinx's search, which knows only whole pages, and drops numbers and boards.
// finishing.py lists the SECTIONS.
"use strict";

const COMMON_WORDS = /^(a|an|the|of|is|are|to|in|do|does|what|how|why|i)$/;

// Lower case, with "misère" as "misere". The length stays, so places in the text still hold.
const plain = (text) => text.replace(/[^\0-\x7f]/g, (c) => c.normalize("NFD")[0]).toLowerCase();

// A board or a number must match whole. A word need only start so, less a final e or s.
function pattern(term) {
  const literal = term.replace(/[^\w]/g, "\\$&");
  if (/^[+-]+$/.test(term)) return RegExp(`(?<![+-])${literal}(?![+-])`, "g");
  if (/^[\d.,]+$/.test(term)) {
    const digits = literal.replaceAll("\\,", "").replace(/(?<=\d)(?=\d)/g, "[,_]?");
    return RegExp(`(?<!\\d[.,_]?)${digits}(?![.,_]?\\d)`, "g");
  }
  return RegExp(`(?<![a-z])${literal.replace(/(?<=[a-z]{4})es?$|(?<=[a-z]{3})s$/, "")}`, "g");
}

function patternsOf(query) {
  const terms = plain(query)
    .split(/[\s"“”`?]+|(?<=[a-z])[-–](?=[a-z])/)
    .map((term) => term.replace(/[.,;:]+$/, ""))
    .filter(Boolean);
  const telling = terms.filter((term) => !COMMON_WORDS.test(term));
  return (telling.length ? telling : terms).map(pattern);
}

// 0 unless the section has every term. One in the heading, or in bold where it is defined,
// outweighs several in the text.
function score({ heading, bold, text }, patterns) {
  const count = (words, term) => plain(words).match(term)?.length ?? 0;
  const each = patterns.map((term) => 5 * count(`${heading} ${bold}`, term) + count(text, term));
  return each.every(Boolean) ? each.reduce((sum, n) => sum + Math.log1p(n), 0) : 0;
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function result({ url, page, heading, text }, patterns) {
  const [found] = patterns.flatMap((term) => [...plain(text).matchAll(term)]);
  const start = found?.index ?? 0;
  const end = start + (found?.[0].length ?? 0);
  const before = text.slice(0, start).replace(/^.*\s(?=.{60})/, "… ");
  const after = text.slice(end).replace(/(?<=^.{120}\S*)\s.*/, " …");
  const match = element("mark", {}, text.slice(start, end));
  const link = element("a", { href: url }, page === heading ? page : `${page} › ${heading}`);
  const context = element("p", { className: "context" }, before, found ? match : "", after);
  return element("li", {}, link, context);
}

document.addEventListener("DOMContentLoaded", () => {
  const query = new URLSearchParams(location.search).get("q")?.trim();
  const output = document.querySelector(".bd-search-container #search-results");
  if (!query || !output) return;
  document.querySelectorAll('input[name="q"]').forEach((box) => (box.value = query));
  const patterns = patternsOf(query);
  const found = SECTIONS.map((section) => [score(section, patterns), section])
    .filter(([points]) => points)
    .sort(([one], [other]) => other - one)
    .map(([, section]) => result(section, patterns));
  const count = found.length === 1 ? "1 section matches" : `${found.length || "No"} sections match`;
  output.append(
    element("p", { role: "status" }, `${count} “${query}”.`),
    element("ul", { className: "search" }, ...found),
  );
});
