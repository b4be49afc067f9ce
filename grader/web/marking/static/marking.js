// Saves and navigates without a page load, and adds the keyboard shortcuts.
// The server renders every state: this script only swaps <main>.
import * as editor from "./editor.js";

const select = (selector) => document.querySelector(selector);
const selectAll = (selector) => [...document.querySelectorAll(selector)];
const getAnswerId = () => select("#answer")?.dataset.id;
const getPageUrl = () => location.href.split("#")[0];

let shownUrl = getPageUrl(); // Forms go here, even while Back is still loading another answer.
let isBusy = false;
let queuedKeys = []; // pressed during a request

function showError(text) {
  const notice = Object.assign(document.createElement("p"), {
    className: "notice error", role: "alert", textContent: text,
  });
  select("#messages").replaceChildren(notice);
}

function activateItem(item) {
  for (const other of selectAll(".rubric-item")) other.classList.toggle("active", other === item);
}

function activateFirstPendingItem() {
  activateItem(select('.rubric-item:not([data-status="marked"])') ?? select(".rubric-item"));
}

function moveActiveItem(offset) {
  const items = selectAll(".rubric-item");
  const item = items[items.indexOf(select(".rubric-item.active")) + offset];
  if (!item) return;
  activateItem(item);
  item.scrollIntoView({ block: "nearest" });
}

function replacePage(page, url) {
  const previousId = getAnswerId();
  const openIds = selectAll("details[id][open]").map((element) => element.id);
  const activeIndex = selectAll(".rubric-item").indexOf(select(".rubric-item.active"));
  const [scope, panelOffset, pageOffset] = [select("#scope")?.value, select(".panel").scrollTop, scrollY];
  const isSameUrl = url === shownUrl;
  select("main").replaceWith(page.querySelector("main"));
  select("#names-form").replaceWith(page.querySelector("#names-form"));
  document.title = page.title;
  if (url !== getPageUrl()) history.pushState(null, "", url);
  shownUrl = url;
  for (const id of openIds) document.getElementById(id)?.setAttribute("open", "");
  activateFirstPendingItem();
  if (getAnswerId() === previousId) {
    if (isSameUrl && activeIndex >= 0) activateItem(selectAll(".rubric-item")[activeIndex]);
    if (scope && select("#scope")) select("#scope").value = scope;
    select(".panel").scrollTop = panelOffset;
    scrollTo(0, pageOffset);
  } else {
    queuedKeys = []; // They were not meant for an answer that the marker has not seen.
    scrollTo(0, 0);
    select("h1").focus({ preventScroll: true });
  }
  editor.restoreDraft();
}

// Returns whether the request succeeded. If it did not, the page says why.
async function loadPage(url, { body, onSuccess } = {}) {
  isBusy = true;
  document.body.ariaBusy = "true";
  const failure = body ? "Not saved" : "Not loaded";
  let hasSucceeded = false;
  try {
    const response = await fetch(url, { method: body ? "POST" : "GET", body });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (page.querySelector("#answer")) {
      hasSucceeded = response.ok;
      if (hasSucceeded) onSuccess?.();
      replacePage(page, response.url);
    } else {
      const reason = (page.querySelector(".notice.error") ?? page.querySelector("main") ?? page.body);
      showError(`${failure}: ${reason.textContent.trim().slice(0, 500)}`);
    }
  } catch {
    showError(`${failure}: the server does not answer. Check that it is still running.`);
  }
  isBusy = false;
  document.body.ariaBusy = "false";
  if (!hasSucceeded) queuedKeys = [];
  return hasSucceeded;
}

function replayQueuedKeys() {
  while (queuedKeys.length && !isBusy) handleKey(queuedKeys.shift());
}

async function submitForm(form, submitter) {
  const body = new URLSearchParams(new FormData(form, submitter));
  if (!body.has("scope")) body.set("scope", select("#scope")?.value ?? "");
  const answerId = getAnswerId();
  const isItem = form.matches(".rubric-item");
  if (isItem) activateItem(form);
  const onSuccess = form.id === "editor" ? editor.discardDraft : undefined;
  const hasSucceeded = await loadPage(shownUrl, { body, onSuccess });
  if (hasSucceeded && isItem && !body.has("clear") && getAnswerId() === answerId) moveActiveItem(1);
  replayQueuedKeys();
}

function cycleScope() {
  const scope = select("#scope");
  if (scope) scope.selectedIndex = (scope.selectedIndex + 1) % scope.length;
}

const ACTIONS = {
  j: () => moveActiveItem(1),
  k: () => moveActiveItem(-1),
  g: cycleScope,
  c: () => editor.openEditor(""),
  l: () => (select(".line.marked > button") ?? select("[data-anchor]"))?.focus(),
};

function handleKey(key) {
  if (ACTIONS[key]) return ACTIONS[key]();
  const value = CSS.escape(key);
  const control = select(`.rubric-item.active [data-item-key="${value}"], [data-key="${value}"]`);
  if (control?.matches("input")) {
    control.focus();
    control.select();
  } else {
    control?.click();
  }
}

function setUpAnswerPage() {
  activateFirstPendingItem();
  editor.setUpEditor(getAnswerId);
  document.addEventListener("submit", (event) => {
    if (!event.target.closest("main")) return;
    event.preventDefault();
    if (!isBusy) submitForm(event.target, event.submitter);
  });
  document.addEventListener("click", (event) => {
    // The second click of a double click would mark the next answer, unseen.
    if (event.detail > 1 && event.target.closest(".rubric-item button")) event.preventDefault();
    const link = event.target.closest("a[data-in-place]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (!isBusy) loadPage(link.href).then(replayQueuedKeys);
  });
  document.addEventListener("focusin", (event) => {
    const item = event.target.closest(".rubric-item");
    if (item) activateItem(item);
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") event.target.blur();
    const isTyping = event.target.matches("input, textarea") || event.target.closest("#editor");
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!/^[1-9=?cgjklmnpux]$/.test(event.key)) return;
    event.preventDefault();
    if (event.repeat && /\d/.test(event.key)) return; // A held key must not mark the class.
    if (isBusy) queuedKeys.push(event.key);
    else handleKey(event.key);
  });
  addEventListener("popstate", () => {
    if (getPageUrl() !== shownUrl) loadPage(getPageUrl()); // A link to a line causes this too.
  });
}

function setUpSearch(input) {
  const collator = new Intl.Collator("en", { sensitivity: "base" }); // "lucja" finds Łucja.
  const splitWords = (text) => text.normalize().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const startsWith = (word, term) => collator.compare(word.slice(0, term.length), term) === 0;
  const rows = selectAll("#answers tbody tr");
  input.addEventListener("input", () => {
    const terms = splitWords(input.value);
    for (const row of rows) {
      const words = splitWords(row.cells[0].textContent);
      row.hidden = !terms.every((term) => words.some((word) => startsWith(word, term)));
    }
  });
  input.addEventListener("keydown", (event) => {
    if (event.key === "Enter") rows.find((row) => !row.hidden)?.querySelector("a").click();
  });
}

if (select("#answer")) setUpAnswerPage();
if (select("#answer-search")) setUpSearch(select("#answer-search"));
