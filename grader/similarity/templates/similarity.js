"use strict";

// Outlines the lines of the match under the pointer, in both solutions.
document.addEventListener("pointerover", (event) => {
  for (const line of document.querySelectorAll(".counterpart")) line.classList.remove("counterpart");
  const anchor = event.target.closest(".code > li")?.querySelector("a[id]");
  if (!anchor) return;
  const selector = `a[id^="${anchor.id.split(":")[0]}:"]`;
  for (const other of anchor.closest(".pair").querySelectorAll(selector)) {
    other.parentElement.classList.add("counterpart");
  }
});

// `splitWords` is in report_search.js.
document.getElementById("student-filter").addEventListener("input", (event) => {
  const terms = splitWords(event.target.value);
  for (const element of document.querySelectorAll("[data-students]")) {
    const words = splitWords(element.dataset.students);
    element.hidden = !terms.every((term) => words.some((word) => word.startsWith(term)));
  }
});

function showListings(pair) {
  const source = pair.querySelector("noscript");
  if (source) source.outerHTML = source.textContent;
}
document.addEventListener("toggle", (event) => {
  if (event.target.matches(".pair[open]")) showListings(event.target);
}, true);
document.querySelectorAll(".pair[open]").forEach(showListings);

function openLinkedPair() {
  const pair = document.querySelector(".pair:target");
  if (pair) pair.open = true;
}
addEventListener("hashchange", openLinkedPair);
addEventListener("load", openLinkedPair);
