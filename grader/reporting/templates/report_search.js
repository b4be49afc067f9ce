"use strict";
// Searches the rows of the student table by name, ID, mistake or status.

// Letters that Unicode does not decompose into a base letter and a mark.
const BASE_LETTERS = {
  ł: "l", ø: "o", đ: "d", ð: "d", ħ: "h", ŧ: "t", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th", ς: "σ",
};

function splitWords(text) {
  const folded = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase()
    .replace(/[^\0-\x7f]/g, (letter) => BASE_LETTERS[letter] ?? letter);
  return folded.match(/[\p{L}\p{N}]+/gu) ?? [];
}

function getSearchIndex(row) {
  return row.searchIndex ??= {
    identity: splitWords([row.label, row.name, ...row.ids].join(" ")),
    mistakes: row.mistakes.map(splitWords),
  };
}

// Every term must start a word of one field: the student's identity, or a single mistake.
// A query that is a whole status selects that status, so "late" does not find Slater or Latesha.
function searchRows(rows, query, allStatuses) {
  const terms = splitWords(query);
  if (terms.length === 0) return rows;
  const phrase = terms.join(" ");
  if (allStatuses.includes(phrase)) {
    return rows.filter((row) =>
      row.statuses.includes(phrase) || getSearchIndex(row).identity.includes(phrase));
  }
  const matchesWords = (words) => terms.every((term) => words.some((word) => word.startsWith(term)));
  const matches = rows.filter((row) => {
    const { identity, mistakes } = getSearchIndex(row);
    return matchesWords(identity) || mistakes.some(matchesWords);
  });
  if (matches.length > 0) return matches;
  // The end of an ID, and a name in a script without spaces, start no word.
  const joinedTerms = terms.join("");
  return rows.filter((row) =>
    [row.label, row.name, ...row.ids].some((text) => splitWords(text).join("").includes(joinedTerms)));
}
