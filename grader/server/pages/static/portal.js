// The behaviour of the class server's pages. Each function does nothing without its element.
"use strict";

const FIRST_POLL_MILLISECONDS = 250;
const MAX_POLL_MILLISECONDS = 4000;
const MAX_CHUNK_ATTEMPTS = 5;

const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

function showError(form, message) {
  const element = form.querySelector(".form-error");
  element.textContent = message;
  element.hidden = !message;
}

// Sends a request, and returns its JSON reply. Throws an error that has a message for the user.
async function requestJson(url, options) {
  let response;
  try {
    const headers = { Accept: "application/json", ...options.headers };
    response = await fetch(url, { ...options, headers });
  } catch {
    throw Object.assign(new Error("The server did not answer. Check your connection, and try again."), { isRetryable: true });
  }
  const reply = await response.json().catch(() => null);
  if (response.ok && reply) return reply;
  const message = response.status === 413 ? "The upload is too large." : `The server answered with status ${response.status}. Try again.`;
  throw Object.assign(new Error(reply?.error ?? message), { isRetryable: response.status >= 500 });
}

// A sign-in link has its token in the fragment, which a browser sends to no server.
function signInFromLink() {
  const form = document.getElementById("sign-in");
  if (!form) return;
  const linkToken = new URLSearchParams(location.hash.slice(1)).get("token");
  if (linkToken) {
    // Chromium's history omits a page that redirects, and lists one that calls `replaceState`.
    sessionStorage.setItem("token", linkToken);
    const url = new URL(location.pathname + location.search, location.origin);
    url.searchParams.set("link", Date.now());
    return location.replace(url);
  }
  const token = sessionStorage.getItem("token");
  if (!token) return;
  sessionStorage.removeItem("token");
  form.elements.token.value = token;
  // Someone else's link must not replace a session unnoticed, since uploads would go to them.
  if (!("signedIn" in form.dataset)) form.submit();
}

// Replaces the element that has data-pending with the server's newer copy, until that is final.
async function pollPendingElement() {
  let delay = FIRST_POLL_MILLISECONDS;
  for (let element; (element = document.querySelector("[data-pending]")); ) {
    await sleep(delay);
    delay = Math.min(delay * 1.5, MAX_POLL_MILLISECONDS);
    const response = await fetch(location.href).catch(() => null);
    if (!response || response.status >= 500) continue; // The server may be restarting.
    const page = new DOMParser().parseFromString(await response.text().catch(() => ""), "text/html");
    const replacement = page.getElementById(element.id);
    if (!replacement) return location.reload();
    if (element.innerHTML !== replacement.innerHTML) element.replaceChildren(...replacement.childNodes);
    element.toggleAttribute("data-pending", replacement.hasAttribute("data-pending"));
  }
}

// Adds each drop or choice to the form's file input, so that files can come one at a time.
function enableDrop(form) {
  const input = form.elements.files;
  const filesByName = new Map();
  const update = (files) => {
    for (const file of files) filesByName.set(file.name, file);
    const transfer = new DataTransfer();
    for (const file of filesByName.values()) transfer.items.add(file);
    input.files = transfer.files;
    form.querySelector(".chosen-files").replaceChildren(...[...filesByName.keys()].map(createItem));
    showError(form, "");
  };
  const createItem = (name) => {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "link", textContent: "Remove" });
    button.setAttribute("aria-label", `Remove ${name}`);
    button.addEventListener("click", () => {
      filesByName.delete(name);
      update([]);
    });
    const item = document.createElement("li");
    item.append(Object.assign(document.createElement("code"), { textContent: name }), " ", button);
    return item;
  };
  input.addEventListener("change", () => update([...input.files]));
  // The whole page is the target, because a drop beside the form would navigate to the file.
  for (const type of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      form.classList.toggle("dragging", type === "dragover");
      if (type !== "drop") return;
      const hasDirectory = [...event.dataTransfer.items].some((item) => item.webkitGetAsEntry()?.isDirectory);
      if (hasDirectory) showError(form, "That is a directory. Drop the files in it, or a zip of it.");
      else update([...event.dataTransfer.files]);
    });
  }
}

// Calls `upload` instead of submitting `form`, so that a failure keeps the chosen files.
function handleSubmit(form, upload) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const button = form.querySelector("button.primary");
    const progress = form.querySelector("progress");
    [button.disabled, progress.hidden] = [true, false];
    showError(form, "");
    try {
      location.assign(await upload(form, progress));
    } catch (error) {
      showError(form, error.message);
    }
    [button.disabled, progress.hidden] = [false, true];
  });
}

async function uploadAttempt(form) {
  const files = [...form.elements.files.files];
  const maxBytes = Number(form.dataset.maxBytes);
  if (files.reduce((total, file) => total + file.size, 0) > maxBytes) {
    throw new Error(`Nothing was submitted. The limit is ${Math.floor(maxBytes / 1e6)} MB. Leave out data sets, and clear a notebook's outputs.`);
  }
  for (const file of files) {
    // A browser refuses to read a file that changed after it was chosen.
    await file.slice(0, 1).arrayBuffer().catch(() => {
      throw new Error(`Nothing was submitted. ${file.name} has changed or moved. Choose it again.`);
    });
  }
  return (await requestJson(form.action, { method: "POST", body: new FormData(form) })).url;
}

// Sends the download in chunks, each of which is within the server's limit for one request.
async function uploadDownload(form, progress) {
  const [file] = form.querySelector("#download-file").files;
  const body = new FormData(form);
  body.set("filename", file.name);
  body.set("size", file.size);
  const job = await requestJson(form.action, { method: "POST", body });
  const headers = { "X-CSRFToken": form.elements.csrf_token.value };
  for (let offset = 0; offset < file.size; offset += job.chunk_bytes) {
    progress.value = offset / file.size;
    const options = { method: "PUT", headers, body: file.slice(offset, offset + job.chunk_bytes) };
    for (let attempt = 1; ; attempt++) {
      try {
        await requestJson(`${job.chunk_url}?offset=${offset}`, options);
        break;
      } catch (error) {
        if (!error.isRetryable || attempt === MAX_CHUNK_ATTEMPTS) throw error;
        await sleep(1000 * attempt);
      }
    }
  }
  return (await requestJson(job.start_url, { method: "POST", headers })).url;
}

signInFromLink();
addEventListener("hashchange", signInFromLink);
pollPendingElement();
const attemptForm = document.getElementById("attempt-upload");
if (attemptForm) {
  enableDrop(attemptForm);
  handleSubmit(attemptForm, uploadAttempt);
}
const downloadForm = document.getElementById("download-upload");
if (downloadForm) handleSubmit(downloadForm, uploadDownload);
document.addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});
