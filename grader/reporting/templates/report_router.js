"use strict";
// The URL fragment holds the view: #student=KEY&q=...&status=...&subset=...&sort=...&page=...
// `history.state` holds the scroll position, so that reload and Back restore both.

const FILTER_NAMES = ["q", "status", "subset", "sort", "page"];
const SAVE_DELAY_MILLISECONDS = 300; // Browsers limit the rate of `history.replaceState`.
const reportTitle = document.title;
const overview = getElement("overview");
const studentView = getElement("student");
const overviewDetails = [...overview.querySelectorAll("details")];
const documentLoaded = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

let viewNumber = 0; // identifies the latest call of `showView`
let isViewReady = false;
let saveTimer = null;

function readRoute() {
  const parameters = new URLSearchParams(location.hash.slice(1));
  const filters = Object.fromEntries(FILTER_NAMES.map((name) => [name, parameters.get(name) ?? ""]));
  return { key: parameters.get("student"), filters };
}

function formatUrl(key, filters) {
  const entries = Object.entries(filters).filter(([, value]) => value);
  const fragment = new URLSearchParams(key === null ? entries : [["student", key], ...entries]);
  return `#${String(fragment) || "students"}`;
}

// A student's entry keeps the overview's position too, for "Back to the class".
function savePosition() {
  clearTimeout(saveTimer);
  if (!isViewReady) return;
  const { scrollTop, scrollLeft } = getElement("class-scroll");
  const position = overview.hidden ? { studentScrollY: scrollY } : {
    overview: {
      scrollY, scrollTop, scrollLeft,
      openDetails: overviewDetails.map((details) => details.open),
      focusedLinkIndex: [...overview.querySelectorAll("a")].indexOf(document.activeElement),
    },
  };
  history.replaceState({ ...history.state, ...position }, "");
}

function restoreOverviewPosition(position) {
  if (position.openDetails.length === overviewDetails.length) {
    overviewDetails.forEach((details, index) => { details.open = position.openDetails[index]; });
  }
  overview.querySelectorAll("a")[position.focusedLinkIndex]?.focus({ preventScroll: true });
  getElement("class-scroll").scrollTo(position.scrollLeft, position.scrollTop);
  scrollTo(0, position.scrollY);
}

function navigateTo(url, { keepsOverviewPosition = false } = {}) {
  savePosition();
  history.pushState(keepsOverviewPosition ? { overview: history.state?.overview } : null, "", url);
  showView();
}

function openStudent(key) {
  navigateTo(formatUrl(key, appliedFilters), { keepsOverviewPosition: true });
}

function returnToClass() {
  navigateTo(formatUrl(null, appliedFilters), { keepsOverviewPosition: true });
}

function changeFilters(changes) {
  applyFilters({ ...appliedFilters, page: "", ...changes });
  history.replaceState(history.state, "", formatUrl(null, appliedFilters));
  getElement("students").scrollIntoView({ block: "nearest" });
}

// The view's HTML was escaped when it was rendered, and the page's policy allows no script in it.
async function loadStudentHtml(key) {
  const index = allRows.findIndex((row) => row.key === key);
  if (index < 0) throw new Error(`This report has no student “${key}”.`);
  if (!studentView.dataset.url) {
    await documentLoaded; // The views follow this script in the file.
    return getElement(`view-${index}`).textContent;
  }
  const url = new URL(studentView.dataset.url, location.href);
  url.searchParams.set("key", key);
  const response = await fetch(url, { redirect: "manual" }).catch(() => null);
  if (!response?.ok) throw new Error("The server did not send this student's work. Reload the page.");
  return response.text();
}

function createStudentNavigation(key) {
  const rowIndex = matchingRows.findIndex((row) => row.key === key);
  const createAdjacentLink = (offset, text) => {
    const row = rowIndex >= 0 && matchingRows[rowIndex + offset];
    return row && createStudentLink(row, text);
  };
  return createElement("nav", { ariaLabel: "Students" },
    createElement("a", { href: "#students", id: "back" }, "Back to the class (Esc)"),
    createAdjacentLink(-1, "Previous student"),
    createAdjacentLink(1, "Next student"),
    rowIndex >= 0 && createElement("span", { className: "muted" }, `${rowIndex + 1} of ${matchingRows.length}`));
}

async function createStudentContent(key) {
  try {
    return createElement("div", { innerHTML: await loadStudentHtml(key) });
  } catch (error) {
    return createElement("div", {}, createElement("p", { className: "notice error", role: "alert" }, error.message));
  }
}

async function showView() {
  const currentNumber = ++viewNumber;
  const { key, filters } = readRoute();
  isViewReady = false;
  applyFilters(filters);
  const content = key !== null && await createStudentContent(key);
  if (currentNumber !== viewNumber) return;
  overview.hidden = Boolean(content);
  studentView.hidden = !content;
  const title = content && content.querySelector("h1");
  document.title = title ? `${title.textContent}: ${reportTitle}` : reportTitle;
  if (content) {
    highlightListings(content);
    studentView.replaceChildren(createStudentNavigation(key), content);
    title?.focus({ preventScroll: true });
    scrollTo(0, history.state?.studentScrollY ?? 0);
  } else if (history.state?.overview) {
    restoreOverviewPosition(history.state.overview);
  } else if (location.hash) {
    getElement(location.hash.includes("=") ? "students" : location.hash.slice(1))?.scrollIntoView();
  }
  isViewReady = true;
}

function revealElement(element) {
  const details = element.closest("details");
  if (details) details.open = true;
  element.scrollIntoView();
  element.focus({ preventScroll: true });
}

// Links within the page keep the filters in the URL, which following them would replace.
addEventListener("click", (event) => {
  const link = event.target.closest?.("a[href^='#']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const fragment = link.getAttribute("href").slice(1);
  const parameters = new URLSearchParams(fragment);
  if (link.id === "back") returnToClass();
  else if (parameters.has("student")) openStudent(parameters.get("student"));
  else if (parameters.has("subset")) navigateTo(`#${fragment}`);
  else if (getElement(fragment)) revealElement(getElement(fragment));
});
addEventListener("keydown", (event) => {
  if (event.key === "Escape" && overview.hidden) returnToClass();
  if (event.key === "/" && !overview.hidden && event.target !== getElement("search")) {
    event.preventDefault();
    getElement("students").scrollIntoView();
    getElement("search").focus();
  }
});
getElement("search").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.isComposing && matchingRows[0]) openStudent(matchingRows[0].key);
});
getElement("search").addEventListener("input", ({ target }) => changeFilters({ q: target.value }));
for (const name of ["status", "subset"]) {
  getElement(name).addEventListener("change", ({ target }) => changeFilters({ [name]: target.value }));
}
getElement("clear").addEventListener("click", () => {
  changeFilters({ q: "", status: "", subset: "" });
  getElement("search").focus();
});
for (const [id, offset] of [["previous", -1], ["more", 1]]) {
  getElement(id).addEventListener("click", () => {
    changeFilters({ page: String(pageNumber + offset) });
    getElement("class").querySelector("tbody a").focus({ preventScroll: true });
  });
}
for (const cell of headerCells) {
  const { column } = cell.dataset;
  cell.addEventListener("click", () =>
    changeFilters({ sort: appliedFilters.sort === column ? `-${column}` : column }));
}

// Printing shows every matching row, and expands every <details> element.
addEventListener("beforeprint", () => {
  const closedDetails = [...document.querySelectorAll("details:not([open])")];
  for (const details of closedDetails) details.open = true;
  highlightListings(document);
  if (!overview.hidden) renderRows(0, matchingRows.length);
  addEventListener("afterprint", () => {
    for (const details of closedDetails) details.open = false;
    renderPage();
  }, { once: true });
});

addEventListener("scroll", () => {
  clearTimeout(saveTimer);
  saveTimer = setTimeout(savePosition, SAVE_DELAY_MILLISECONDS);
}, { capture: true, passive: true });
addEventListener("beforeunload", savePosition);
addEventListener("popstate", showView);
history.scrollRestoration = "manual";
showView();
