"use strict";
// Highlights a listing when it is shown, with the class names that Pygments gives on other pages.

const MAX_HIGHLIGHTED_LENGTH = 50_000;
const KEYWORDS = "False None True and as assert async await break class continue def del elif else " +
  "except finally for from global if import in is lambda nonlocal not or pass raise return try " +
  "while with yield";
const TOKEN_PATTERN = new RegExp([
  /(?<c>#.*)/,
  /(?<s>("{3}|'{3})(?:\\[^]|[^\\])*?(?:\3|$)|"(?:\\[^]|[^\\"\n])*"?|'(?:\\[^]|[^\\'\n])*'?)/,
  /(?<nf>(?<=\b(?:def|class) )\w+)/,
  new RegExp(`(?<k>\\b(?:${KEYWORDS.replaceAll(" ", "|")})\\b)`),
  /(?<mi>\b\d[\w.]*)/,
].map((pattern) => pattern.source).join("|"), "g");

// Returns the nodes of each line of `text`.
function tokenizeLines(text) {
  const lines = [[]];
  const addToken = (token, className) => token.split("\n").forEach((part, index) => {
    if (index > 0) lines.push([]);
    if (part) lines.at(-1).push(className ? createElement("span", { className }, part) : part);
  });
  let offset = 0;
  for (const match of text.matchAll(TOKEN_PATTERN)) {
    addToken(text.slice(offset, match.index));
    addToken(match[0], Object.keys(match.groups).find((name) => match.groups[name]));
    offset = match.index + match[0].length;
  }
  addToken(text.slice(offset));
  return lines;
}

function highlightListings(container) {
  for (const listing of container.querySelectorAll(".plain")) {
    if (listing.closest("details:not([open])")) continue;
    listing.classList.remove("plain");
    if (listing.matches("pre")) {
      listing.replaceChildren(...tokenizeLines(listing.textContent).flatMap((nodes) => [...nodes, "\n"]));
      continue;
    }
    // A line's code is its only text node; anchors and comments are elements.
    const textNodes = [...listing.querySelectorAll(":scope > li:not(.cell)")].map((line) =>
      [...line.childNodes].find((node) => node.nodeType === Node.TEXT_NODE));
    const text = textNodes.map((node) => node?.data ?? "").join("\n");
    if (text.length > MAX_HIGHLIGHTED_LENGTH) continue;
    tokenizeLines(text).forEach((nodes, index) => textNodes[index]?.replaceWith(...nodes));
  }
}

addEventListener("toggle", (event) => highlightListings(event.target), { capture: true });
highlightListings(document);
