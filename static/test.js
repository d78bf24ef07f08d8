// The examinee's page: keeping what is typed, the countdown, following the teacher's controls, and
// retrying a dropped connection. The server keeps the real clock, and every post is safe to repeat.
const screen = document.getElementById("screen");
const DRAFT_DELAY = 2500;
const RETRY_DELAY = 2000;
const GRACE = 3200; // The server ends an attempt three seconds after its deadline.
let deadline, draftTimer, followTimer, retryTimer, draftWhenSent, savesUnderWay = 0;

// No reply at all, or one from a proxy or server that is slow, busy or down.
function mayPass(status) {
  return [0, 408, 429].includes(status) || status >= 500;
}

async function request(address, options) {
  const signal = AbortSignal.timeout?.(10_000);
  return fetch(address, { ...options, signal }).catch(() => ({ status: 0 }));
}

// Drafts. What this tab has typed waits in its own storage until the server has it. So it outlasts
// a reload, and a tab in which nothing was typed sends nothing.

function noteDraft() {
  const form = screen.querySelector("[data-draft]");
  if (!form) return;
  stopRetrying(); // What was sent before is no longer what the examinee means.
  const body = new URLSearchParams(new FormData(form)).toString();
  sessionStorage.draft = JSON.stringify({ address: form.dataset.draft, body });
  const isNearTheEnd = deadline - Date.now() < 2 * DRAFT_DELAY;
  draftTimer ??= setTimeout(saveDraft, isNearTheEnd ? 300 : DRAFT_DELAY);
}

// False if the server could not be reached.
async function saveDraft() {
  clearTimeout(draftTimer);
  draftTimer = null;
  const draft = sessionStorage.draft;
  if (!draft) return true;
  const { address, body } = JSON.parse(draft);
  const options = { method: "POST", body: new URLSearchParams(body), keepalive: body.length < 60000 };
  savesUnderWay++;
  const reply = await request(address, options);
  savesUnderWay--;
  // An older draft that was held up may have overwritten a newer one, which is then sent again.
  const isNewest = sessionStorage.draft === draft;
  if (mayPass(reply.status) || !isNewest) draftTimer ??= setTimeout(saveDraft, RETRY_DELAY);
  if (mayPass(reply.status)) return false;
  if (reply.ok && !reply.redirected && isNewest && !savesUnderWay) delete sessionStorage.draft;
  if (reply.status === 205 || reply.redirected) followIn(0); // The test was paused or ended.
  return true;
}

function restoreDraft() {
  if (!sessionStorage.draft) return;
  const { address, body } = JSON.parse(sessionStorage.draft);
  const form = screen.querySelector("[data-draft]");
  if (form?.dataset.draft !== address) {
    const isStale = form || !address.startsWith(screen.dataset.address);
    if (isStale) delete sessionStorage.draft;
    else saveDraft();
    return;
  }
  const typed = new URLSearchParams(body);
  const inputs = [...form.querySelectorAll("input, select, textarea")].filter((each) => each.name.startsWith("answer"));
  for (const input of inputs) {
    const values = typed.getAll(input.name);
    if (["radio", "checkbox"].includes(input.type)) input.checked = values.includes(input.value);
    else input.value = values[inputs.filter((each) => each.name === input.name).indexOf(input)] ?? "";
  }
  for (const input of inputs) input.dispatchEvent(new Event("input", { bubbles: true }));
}

// The clock.

function setClock(seconds) {
  deadline = seconds == null ? Infinity : Date.now() + 1000 * seconds;
  drawClock();
}

function drawClock() {
  const clock = screen.querySelector(".clock");
  if (!clock) return;
  const left = Math.max(Math.ceil((deadline - Date.now()) / 1000), 0);
  const exact = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  const { inMinutes, inSeconds } = clock.dataset;
  clock.textContent = left > 600 ? inMinutes.replace("#", Math.ceil(left / 60)) : inSeconds.replace("#", exact);
  clock.hidden = left > 3 * 3600;
}

// Following the teacher. Each screen says what state it shows, and how often to ask for a change.

function followIn(delay) {
  clearTimeout(followTimer);
  followTimer = setTimeout(follow, delay);
}

function followLater() {
  const interval = 1000 * screen.querySelector("[data-state]").dataset.interval;
  if (interval) followIn(Math.min(interval, Math.max(deadline + GRACE - Date.now(), RETRY_DELAY)));
  else clearTimeout(followTimer);
}

async function follow() {
  const shown = screen.querySelector("[data-state]");
  // An answer that is on its way brings the next screen with it, and must not be swept away.
  const isIdle = () => shown.isConnected && !retryTimer && !screen.querySelector(".htmx-request");
  const reply = !document.hidden && isIdle() && (await request(screen.dataset.status));
  const now = (reply.ok || reply.status === 404) && (await reply.json().catch(() => null));
  if (now && isIdle()) {
    shown.dataset.interval = now.interval;
    if (now.state === shown.dataset.state) setClock(now.seconds);
    else if ((await saveDraft()) && isIdle()) await refresh();
  }
  followLater();
}

function refresh() {
  return htmx.ajax("GET", screen.dataset.address, { source: screen, target: screen }).catch(() => {});
}

// Retrying an answer.

function retryLater(event) {
  const { elt, requestConfig, xhr } = event.detail;
  if (requestConfig.verb !== "post" || !elt.matches("form") || !mayPass(xhr.status)) return;
  if (sessionStorage.draft && sessionStorage.draft !== draftWhenSent) return; // They have typed since.
  stopRetrying();
  document.getElementById("connection").hidden = false;
  // htmx ignores a form's submitter, and sends the button that was last clicked or focused.
  const button = requestConfig.triggeringEvent.submitter ?? elt.querySelector(".primary");
  retryTimer = setTimeout(() => button.click(), RETRY_DELAY);
}

function stopRetrying() {
  clearTimeout(retryTimer);
  retryTimer = null;
  document.getElementById("connection").hidden = true;
}

function showNewScreen() {
  const shown = screen.querySelector("[data-state]");
  if (shown.dataset.examinee !== screen.dataset.examinee) location.reload(); // The name has changed.
  stopRetrying();
  setClock(screen.querySelector("[data-seconds]")?.dataset.seconds);
  restoreDraft();
  followLater();
  (screen.querySelector("[aria-invalid]") ?? screen.querySelector(".clue") ?? screen.querySelector("h1"))?.focus();
  document.title = `${screen.querySelector("h1").textContent} · Centiban`;
}

screen.addEventListener("input", noteDraft);
screen.addEventListener("htmx:beforeRequest", (event) => {
  if (event.target.matches("form")) draftWhenSent = sessionStorage.draft;
});
screen.addEventListener("htmx:afterSwap", (event) => {
  if (event.target !== screen) return;
  const wasAnswered = event.detail.requestConfig.verb === "post";
  if (wasAnswered && sessionStorage.draft === draftWhenSent) delete sessionStorage.draft;
  showNewScreen();
});
for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  screen.addEventListener(failure, retryLater);
}
screen.addEventListener("htmx:beforeOnLoad", (event) => {
  if (event.target.matches("form") && !mayPass(event.detail.xhr.status)) stopRetrying();
});
document.addEventListener("visibilitychange", () => (document.hidden ? saveDraft() : followIn(0)));
document.querySelector(".who")?.addEventListener("submit", async (event) => {
  event.preventDefault(); // After signing out, the draft could no longer be saved.
  await saveDraft();
  event.target.submit();
});
// Whoever comes back to a finished test by the Back button may be the next pupil.
window.addEventListener("pageshow", (event) => {
  const cameBack = event.persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  const done = screen.querySelector("form[data-done]");
  if (cameBack && done) {
    document.body.hidden = true;
    done.submit();
  } else if (event.persisted) location.reload();
});
setInterval(drawClock, 500);
// The other scripts must be listening when a draft is restored.
document.addEventListener("DOMContentLoaded", showNewScreen);
