// Turns what is clicked, typed and dropped into commands. The server draws everything; see routes.py.
import { watchDrags } from "./dragging.js";
import { watchKeys } from "./keys.js";
import { watchPace, watchReplays } from "./pace.js";
import { paintText } from "./text.js";
import { app, onDrawn, send, start, typing, upload } from "./tab.js";

const orderOf = (text) => JSON.parse(text);
const valueOf = (field) => (field.type === "checkbox" ? field.checked : field.value);

document.addEventListener("click", (event) => {
  const control = event.target.closest("[data-do], [data-copy], [data-print]");
  if (event.target.matches("dialog") && event.detail) return send(["back"]);
  if (!control || (control.matches("a") && (event.ctrlKey || event.metaKey))) return;
  event.preventDefault();
  if (event.detail > 1 && "once" in control.dataset) return; // another button may have taken its place
  if (control.dataset.atReplay) return send([...orderOf(control.dataset.do), control.decision ?? 0]);
  if (control.dataset.do) return send(orderOf(control.dataset.do)).then(() => event.detail || followHand());
  if ("print" in control.dataset) return app.querySelector("iframe").contentWindow.print();
  navigator.clipboard.writeText(app.querySelector(control.dataset.copy).value).then(() => {
    control.lastChild.textContent = control.dataset.copied;
  });
});

// What the keyboard takes in hand, it then places.
function followHand() {
  if (app.querySelector(".hint")) app.querySelector("#board.wants-border .gate, #board:not(.wants-border) .area").focus();
}

app.addEventListener("change", ({ target: field }) => {
  if (field.dataset.change) {
    send([...orderOf(field.dataset.change), valueOf(field)], field);
    if (field.matches(".menu")) field.selectedIndex = 0;
  } else if (field.dataset.upload && field.files.length) {
    upload(field.dataset.upload, field.files[0]).then(() => (field.value = ""));
  }
});

app.addEventListener("input", ({ target: field }) => {
  if (field.id === "text") paintText();
  if (field.dataset.input) {
    const order = orderOf(field.dataset.input);
    typing(field, () => [...order, field.value], field.matches("[type=search], [type=range]") ? 60 : 500);
  } else field.isUnsent = true;
});

app.addEventListener("submit", (event) => {
  event.preventDefault();
  send([...orderOf(event.target.dataset.submit), Object.fromEntries(new FormData(event.target))]);
});

app.addEventListener("cancel", (event) => event.target.matches("dialog") && event.preventDefault(), true);

// Pointing at a name lights its area, and pointing at the board names what is there.
function point({ target }) {
  const marked = target.closest?.("[data-mark]")?.dataset.mark.split(" ") ?? [];
  for (const area of app.querySelectorAll("[data-area]")) area.classList.toggle("marked", marked.includes(area.dataset.area));
  const caption = app.querySelector("#pointed");
  if (caption) caption.textContent = target.closest?.("#board [role=button]")?.getAttribute("aria-label") ?? "";
}
app.addEventListener("pointerover", point);
app.addEventListener("focusin", point);

onDrawn(paintText);
watchDrags(app, (what, where) => send(["drop", what, where]));
watchKeys(app, send);
onDrawn(watchPace(app, send));
watchReplays(app);
start();
