// This tab's view, and its talk with the server: one command at a time, and a pulse that tells of news.
import { largeParts, morph } from "./morph.js";

export const app = document.querySelector("#app");
const notice = document.querySelector("#notice");
const listeners = [];
const unsent = new Map(); // a field: the timer and the order of what has been typed in it
const NOTICE_SECONDS = 9;

let view, stamp, noticeTimer;
let queue = Promise.resolve();
let underWay = 0;

export const onDrawn = (listener) => listeners.push(listener);
const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));
const command = (order) => ({ method: "POST", body: JSON.stringify({ view, order, held: [...largeParts(app).keys()] }) });

export function start() {
  show(JSON.parse(app.dataset.state), true);
  delete app.dataset.state;
  addEventListener("popstate", () => location.hash || location.reload());
  addEventListener("pagehide", () => {
    for (const { order } of unsent.values()) fetch("/act", { ...command(order()), keepalive: true });
  });
  addEventListener("beforeunload", (event) => {
    if (unsent.size && document.body.classList.contains("is-gone")) event.preventDefault();
  });
  followPulse();
}

// What is typed is sent after a pause, or before any other command.
export function typing(field, order, delay) {
  clearTimeout(unsent.get(field)?.timer);
  field.isUnsent = true;
  unsent.set(field, { order, timer: setTimeout(sendTyped, delay) });
  showBusy();
}

function sendTyped() {
  for (const [field, entry] of unsent) {
    if (entry.isSent) continue;
    clearTimeout(entry.timer);
    entry.isSent = true;
    enqueue(
      () => fetch("/act", command(entry.order())),
      (hasArrived) => {
        if (unsent.get(field) !== entry) return;
        entry.isSent = field.isUnsent = false;
        if (hasArrived) unsent.delete(field);
        else field.isUnsent = true;
      },
    );
  }
}

export function send(order, field) {
  if (notice.querySelector("button")) notice.replaceChildren(); // its offer was about the command before
  sendTyped();
  return enqueue(
    () => fetch("/act", command(order)),
    () => field && (field.isUnsent = false),
  );
}

export function upload(kind, file) {
  const query = () => new URLSearchParams({ name: file.name, view: JSON.stringify(view) });
  return enqueue(() => fetch(`/upload/${kind}?${query()}`, { method: "POST", body: file }));
}

function enqueue(request, settle = () => {}) {
  underWay += 1;
  showBusy();
  queue = queue.then(async () => {
    try {
      const response = await request();
      if (!response) return;
      if (response.status === 403) throw new TypeError("another launch has this port");
      const state = response.headers.get("content-type")?.includes("json") && (await response.json());
      settle(true);
      if (state) show(state);
      else tell(app.querySelector("#failed").innerHTML);
    } catch (error) {
      settle(false);
      if (error instanceof TypeError) document.body.classList.add("is-gone");
      else reportError(error);
    } finally {
      underWay -= 1;
      showBusy();
    }
  });
  return queue;
}

function show(state, isFirst = false) {
  // What is still being typed goes on from the version before, and must not be saved over this one.
  if (state.is_conflict && unsent.size) state.view.version = view.version;
  const isMoving = state.address !== location.pathname + location.search;
  if (isMoving) history[isFirst ? "replaceState" : "pushState"](null, "", state.address);
  ({ view, stamp } = state);
  document.title = state.title;
  const page = document.documentElement;
  if (page.lang !== view.language) page.lang = view.language; // setting it restyles everything
  if (state.html) morph(app, state.html);
  if (state.notice) tell(state.notice);
  for (const listener of listeners) listener();
}

function tell(html) {
  notice.innerHTML = html;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => notice.replaceChildren(), 1000 * NOTICE_SECONDS);
}

function showBusy() {
  app.setAttribute("aria-busy", String(underWay > 0 || unsent.size > 0));
}

// A page is not drawn again under a drag, an open menu or half a word.
const isOccupied = () => unsent.size || underWay || app.querySelector(".is-dragged, select:focus:is(:open)");

async function refresh() {
  const before = view;
  const response = await fetch("/act", command([]));
  if (!response.ok) return pause(2000);
  const state = await response.json();
  if (view === before && !isOccupied()) show(state);
}

async function followPulse() {
  for (;;) {
    try {
      const response = await fetch(`/pulse?stamp=${stamp}`);
      if (!response.ok) throw new TypeError("another launch has this port");
      const latest = await response.text();
      document.body.classList.remove("is-gone");
      if ([...unsent.values()].some((entry) => !entry.isSent && entry.hasFailed)) sendTyped();
      if (latest !== stamp && !isOccupied() && !document.hidden) await refresh();
      await pause(document.hidden ? 1000 : 60);
    } catch {
      document.body.classList.add("is-gone");
      for (const entry of unsent.values()) entry.hasFailed = true;
      await pause(1500);
    }
  }
}
