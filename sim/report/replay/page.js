"use strict";

const PACE = 900; // milliseconds for a step when playing
const RADIUS = 14; // of a piece before it is scaled
const SMALL = 600; // pixels; in a narrower window the whole board is too small to read

const byId = (id) => document.getElementById(id);
const game = JSON.parse(byId("game").textContent);
// The file holds only what changes from one step to the next.
const steps = [];
for (const changes of game.steps) steps.push({ ...steps.at(-1), ...changes });

let at = 0;
let timer = null;

// Names come from the scenario's author, so they only ever go into textContent.
function html(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function svg(tag, attributes, text = "") {
  const node = document.createElementNS(byId("board").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.textContent = text;
  return node;
}

const pieces = game.pieces.map(({ name, letters, color, ink, round }) => {
  const shape = round ? { r: RADIUS } : { x: -12.5, y: -12.5, width: 25, height: 25 };
  const piece = svg("g", {});
  piece.append(
    svg("title", {}, name),
    svg("circle", { class: "ring", r: RADIUS + 4 }),
    svg(round ? "circle" : "rect", { class: "base", fill: color, ...shape }),
    svg("text", { fill: ink }, letters),
    svg("text", { class: "life", x: 11, y: 14 }),
  );
  return byId("pieces").appendChild(piece);
});

function drawBoard(step) {
  pieces.forEach((piece, number) => {
    const spot = step[`piece${number}`];
    piece.style.display = spot ? "" : "none";
    if (!spot) return;
    const [x, y, radius, life, secret] = spot;
    piece.style.transform = `translate(${x}px, ${y}px) scale(${radius / RADIUS})`;
    const marks = { piece: true, secret, actor: number === step.actor, target: number === step.target };
    for (const [mark, borne] of Object.entries(marks)) piece.classList.toggle(mark, borne);
    piece.lastChild.textContent = life || "";
  });
  const [from, to] = [step[`piece${step.actor}`], step[`piece${step.target}`]];
  const [x1, y1, x2, y2] = from && to ? [from[0], from[1], to[0], to[1]] : [0, 0, 0, 0];
  for (const [name, value] of Object.entries({ x1, y1, x2, y2 })) byId("blow").setAttribute(name, value);
  byId("breaches").replaceChildren(...step.breaches.map(([cx, cy]) => svg("circle", { cx, cy, r: 11 })));
}

function follow(step) {
  const [actor, target] = [step[`piece${step.actor}`], step[`piece${step.target}`]];
  const [from, to] = [actor ?? target, target ?? actor];
  if (from) centre((from[0] + to[0]) / 2, (from[1] + to[1]) / 2);
}

function centre(x, y) {
  const view = byId("window");
  const scale = byId("board").clientWidth / byId("board").viewBox.baseVal.width;
  view.scrollTo(x * scale - view.clientWidth / 2, y * scale - view.clientHeight / 2);
}

function drawNow(step) {
  const { round, sides, setup } = game.words;
  byId("when").textContent = step.round ? `${round.replace("{round}", step.round)} · ${sides[step.side]}` : setup;
  byId("when").className = `side${step.side}`;
  byId("during").textContent = step.during;
  byId("lines").replaceChildren(...step.lines.map(([level, text]) => html("p", level, text)));
  byId("rolls").replaceChildren(
    ...step.rolls.map(({ who, why, dice }) => {
      const roll = html("span", "roll");
      roll.append(html("small", "", who ? `${who}, ${why}` : why));
      for (const [color, face, rerolled] of dice) roll.append(html("b", `die ${color}${rerolled ? " rerolled" : ""}`, face));
      return roll;
    }),
  );
}

function drawRiver(step) {
  byId("river").replaceChildren(
    ...step.river.map(([tile, price, dead]) => {
      const [name, color] = game.tiles[tile];
      const item = html("li", dead ? "dead" : tile === step.tile ? "active" : "");
      item.style.background = color;
      item.append(html("b", "", price), ` ${name}`);
      return item;
    }),
  );
}

function drawGems(step) {
  document.querySelectorAll(".purse").forEach((row, number) => {
    const { gems, note } = step[`purse${number}`];
    const pile = row.querySelector(".gems");
    pile.replaceChildren(...gems.flatMap((count, zone) => Array.from({ length: count }, () => html("i", `gem zone${zone}`))));
    pile.title = pile.ariaLabel = gems.map((count, zone) => `${game.words.zones[zone]} ${count}`).join(", ");
    row.querySelector("small").textContent = note;
  });
  byId("counters").textContent = step.counters.join(" · ");
}

function drawChance(step) {
  if (!game.curve) return;
  const { points, turning } = game.curve;
  const now = at === steps.length - 1 ? points.at(-1) : (points.findLast(({ turn }) => turn <= step.turn) ?? points[0]);
  const next = points[points.indexOf(now) + 1] ?? now;
  byId("cursor").setAttribute("x", now.x);
  byId("cursor").setAttribute("width", next.x - now.x);
  byId("chance").textContent = (turning.find(({ turn }) => turn === now.turn) ?? now).text;
}

function show(number) {
  at = Math.max(0, Math.min(number, steps.length - 1));
  const step = steps[at];
  byId("seek").value = at;
  for (const draw of [drawBoard, drawNow, drawRiver, drawGems, drawChance, follow]) draw(step);
  if (at === steps.length - 1) pause();
  parent.postMessage({ decision: step.decision }, "*"); // the app offers to play on from here
}

function pause() {
  clearInterval(timer);
  timer = null;
  byId("play").textContent = game.words.play;
}

function play() {
  if (at === steps.length - 1) show(0);
  timer = setInterval(() => show(at + 1), PACE);
  byId("play").textContent = game.words.pause;
}

function go(number) {
  pause();
  show(number);
}

function zoom(close) {
  byId("board").classList.toggle("close", close);
  byId("zoom").setAttribute("aria-pressed", close);
  follow({ ...steps[at], actor: 0 }); // the first hero, in case nobody is acting
  follow(steps[at]);
}

// A report holds this page folded away, where it has no width yet.
function fit() {
  const width = byId("window").clientWidth;
  if (width) zoom(width < SMALL);
  else window.addEventListener("resize", fit, { once: true });
}

const turnStarts = steps.flatMap((step, number) => (step.turn === steps[number - 1]?.turn ? [] : [number]));
const buttons = {
  "earlier-turn": () => go(turnStarts.findLast((start) => start < at) ?? 0),
  back: () => go(at - 1),
  play: () => (timer ? pause() : play()),
  next: () => go(at + 1),
  "later-turn": () => go(turnStarts.find((start) => start > at) ?? Infinity),
  zoom: () => zoom(!byId("board").classList.contains("close")),
};
for (const [id, act] of Object.entries(buttons)) byId(id).addEventListener("click", act);
byId("curve")?.addEventListener("click", (event) => {
  const { left, width } = byId("curve").getBoundingClientRect();
  const under = game.curve.points.findLast(({ x }) => x <= (100 * (event.clientX - left)) / width);
  const turn = Number(event.target.dataset.turn ?? under?.turn ?? 0);
  go(turnStarts.find((start) => steps[start].turn >= turn) ?? Infinity);
});
byId("seek").addEventListener("input", (event) => go(Number(event.target.value)));
document.addEventListener("keydown", (event) => {
  const act = {
    ArrowLeft: event.shiftKey ? buttons["earlier-turn"] : buttons.back,
    ArrowRight: event.shiftKey ? buttons["later-turn"] : buttons.next,
    Home: () => go(0),
    End: () => go(Infinity),
  }[event.key];
  if (act && !event.altKey && !event.metaKey) {
    event.preventDefault();
    act();
  }
});

show(0);
fit();
