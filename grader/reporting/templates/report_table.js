"use strict";
// The table of students. Users' text enters it as text nodes, never as markup.

const PAGE_SIZE = 100; // Laying out more rows than this makes every change of view slow.
const COMMON_STATUSES = ["marked", "late", "not marked", "nothing handed in", "excused", "override"];

const getElement = (id) => document.getElementById(id);
const readJson = (id) => JSON.parse(getElement(id).textContent);
const allRows = readJson("rows");
const subsets = new Map(Object.entries(readJson("subsets"))); // [label, row indexes] by ID
const allStatuses = [...new Set([...COMMON_STATUSES, ...allRows.flatMap((row) => row.statuses)])];
const headerCells = [...getElement("class").tHead.rows[0].cells];
const scoreColumns = headerCells.filter((cell) => cell.matches(".number")).map((cell) => cell.dataset.column);
const hasNames = headerCells.some((cell) => cell.dataset.column === "name");
const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });
const otherSubsetOption = new Option(); // for a subset that the menu does not list

let matchingRows = allRows;
let appliedFilters = null;
let pageNumber = 1;

// Falsy children are skipped, so a caller can pass `condition && child`.
function createElement(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  for (const child of children.flat()) if (child) element.append(child);
  return element;
}

function createStudentLink(row, text) {
  return createElement("a", { href: `#student=${encodeURIComponent(row.key)}` }, text);
}

function createTableRow(row) {
  return createElement("tr", {},
    createElement("th", { scope: "row" }, createStudentLink(row, row.label)),
    hasNames && createElement("td", {}, row.name),
    row.scores.map(([text, , classes]) => createElement("td", { className: `number ${classes}` }, text)),
    createElement("td", {}, row.statuses.join(", ")));
}

function renderRows(startIndex, rowCount) {
  const body = getElement("class").tBodies[0];
  const rows = matchingRows.slice(startIndex, startIndex + rowCount);
  body.replaceChildren(...rows.map(createTableRow));
  const { q, status, subset } = appliedFilters;
  const filters = [q && `“${q}”`, status, subsets.get(subset)?.[0]].filter(Boolean).join("; ");
  const isComplete = rows.length === matchingRows.length;
  getElement("count").textContent = `${matchingRows.length} of ${allRows.length} students` +
    (filters && ` (${filters})`) + (isComplete ? "." : `, ${startIndex + 1} to ${startIndex + rows.length} shown.`);
  getElement("override-key").hidden = !body.querySelector(".override");
  getElement("pages").hidden = isComplete;
  getElement("previous").disabled = startIndex === 0;
  getElement("more").disabled = startIndex + rowCount >= matchingRows.length;
}

function renderPage() {
  renderRows((pageNumber - 1) * PAGE_SIZE, PAGE_SIZE);
}

function sortRows(rows, column, direction) {
  const scoreIndex = scoreColumns.indexOf(column);
  return [...rows].sort((left, right) => {
    if (scoreIndex < 0) return direction * collator.compare(left[column], right[column]);
    const [leftValue, rightValue] = [left.scores[scoreIndex][1], right.scores[scoreIndex][1]];
    // A missing score is not a low score, so it sorts last in both directions.
    return (leftValue === null) - (rightValue === null) || direction * (leftValue - rightValue);
  });
}

// `sort` is a column, with "-" before it for descending order. Each filter may be "".
function applyFilters(filters) {
  if (JSON.stringify(filters) === JSON.stringify(appliedFilters)) return;
  const { q, status, subset, sort, page } = appliedFilters = filters;
  const [column, direction] = sort.startsWith("-") ? [sort.slice(1), -1] : [sort, 1];
  // After a regrade, a subset in the URL may have no members left.
  const [subsetLabel, indexes] = subsets.get(subset) ?? ["no longer applies to anyone", []];
  const subsetIndexes = new Set(indexes);
  const foundRows = new Set(searchRows(allRows, q, allStatuses));
  matchingRows = allRows.filter((row, index) => foundRows.has(row) &&
    (!status || row.statuses.includes(status)) && (!subset || subsetIndexes.has(index)));
  for (const cell of headerCells) {
    const isSorted = cell.dataset.column === column;
    cell.ariaSort = isSorted ? (direction > 0 ? "ascending" : "descending") : null;
    if (isSorted) matchingRows = sortRows(matchingRows, column, direction);
  }
  otherSubsetOption.remove();
  if (![...getElement("subset").options].some((option) => option.value === subset)) {
    getElement("subset").add(Object.assign(otherSubsetOption, { value: subset, text: subsetLabel }), 1);
  }
  if (getElement("search").value !== q) getElement("search").value = q;
  getElement("status").value = status;
  getElement("subset").value = subset;
  getElement("clear").hidden = !(q || status || subset);
  pageNumber = Math.max(1, Math.min(parseInt(page) || 1, Math.ceil(matchingRows.length / PAGE_SIZE)));
  renderPage();
  getElement("class-scroll").scrollTop = 0;
}

for (const status of allStatuses) {
  const count = allRows.filter((row) => row.statuses.includes(status)).length;
  getElement("status").add(new Option(`${status} (${count})`, status));
}
