// The comment editor: one form, which moves to the line, cell or comment that it is about.
const getForm = () => document.getElementById("editor");

const drafts = new Map(); // unsaved comments by answer ID, which survive a swap of the page
let getAnswerId;

function filterReusableComments() {
  const words = getForm().elements.text.value.toLowerCase().split(/\s+/);
  for (const button of document.querySelectorAll("#reusable button")) {
    button.parentElement.hidden = !words.every((word) => button.value.toLowerCase().includes(word));
  }
}

function saveDraft() {
  const { text, anchor, comment_id: commentId } = getForm().elements;
  const draft = { text: text.value, anchorId: anchor.value, commentId: commentId.value };
  if (draft.text.trim()) drafts.set(getAnswerId(), draft);
  else discardDraft();
  filterReusableComments();
}

export function discardDraft() {
  drafts.delete(getAnswerId());
}

// Moves the form to the comment `commentId`, or else to `anchorId`, or else to the panel.
function moveEditor(anchorId, commentId) {
  const form = getForm();
  const comments = [...document.querySelectorAll(".review-comment")];
  const comment = comments.find((element) => element.elements.comment_id.value === commentId);
  const button = document.querySelector(`[data-anchor="${anchorId}"]`);
  for (const element of comments) element.hidden = element === comment;
  if (comment) comment.after(form);
  else if (!button) document.getElementById("editor-home").append(form);
  else if (button.closest(".line")) button.closest(".line").after(form);
  else button.closest(".block").append(form);
  form.elements.action.value = comment ? "edit" : "comment";
  form.elements.anchor.value = button ? anchorId : "";
  form.elements.comment_id.value = comment ? commentId : "";
  form.elements.scope.checked = false;
  const everywhere = document.getElementById("everywhere");
  everywhere.hidden = !(comment?.dataset.useCount > 1);
  everywhere.querySelector("span").textContent = comment?.dataset.useCount;
}

export function openEditor(anchorId, commentId = "") {
  moveEditor(anchorId, commentId);
  getForm().elements.text.focus();
  saveDraft();
}

export function restoreDraft() {
  const draft = drafts.get(getAnswerId());
  if (!draft) return;
  moveEditor(draft.anchorId, draft.commentId);
  getForm().elements.text.value = draft.text;
  filterReusableComments();
}

function cancelEditing() {
  getForm().elements.text.value = "";
  moveEditor("", "");
  saveDraft();
}

function moveFocus(elements, current, event) {
  const next = elements[elements.indexOf(current) + (event.key === "ArrowDown" ? 1 : -1)];
  if (!next) return;
  event.preventDefault();
  next.focus();
}

function handleClick({ target }) {
  const text = getForm().elements.text;
  const reusable = target.closest("#reusable button");
  if (target.matches("[data-anchor]")) {
    openEditor(target.dataset.anchor);
  } else if (target.matches("[data-edit]")) {
    if (drafts.has(getAnswerId()) && !confirm("Discard the comment that you have not saved?")) return;
    text.value = target.form.dataset.text;
    openEditor("", target.form.elements.comment_id.value);
  } else if (target.matches("[data-cancel]")) {
    cancelEditing();
  } else if (reusable) {
    text.value = reusable.value;
    saveDraft();
    getForm().requestSubmit();
  }
}

function handleKey(event) {
  const { target, key } = event;
  const form = getForm();
  const isArrow = key === "ArrowDown" || key === "ArrowUp";
  if (target.matches("[data-anchor]") && isArrow) {
    moveFocus([...document.querySelectorAll("[data-anchor]")], target, event);
  }
  if (!form.contains(target)) return;
  const text = form.elements.text;
  if (key === "Enter" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    form.requestSubmit();
  } else if (key === "Escape" && !text.value.trim()) {
    cancelEditing();
  } else if (isArrow && (target !== text || text.selectionStart === text.value.length)) {
    moveFocus([text, ...form.querySelectorAll("#reusable li:not([hidden]) button")], target, event);
  }
}

export function setUpEditor(answerIdGetter) {
  getAnswerId = answerIdGetter;
  document.addEventListener("click", handleClick);
  document.addEventListener("keydown", handleKey);
  document.addEventListener("input", (event) => event.target.closest("#editor") && saveDraft());
  addEventListener("beforeunload", (event) => drafts.size && event.preventDefault());
}
