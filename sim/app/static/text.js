// Colors the file's text, under a text area whose own letters are transparent, and marks the lines with remarks.

const PARTS = /(?<comment>#.*)|(?<text>"(?:[^"\\]|\\.)*"|'[^']*')|(?<heading>^\s*\[\[?[\w."' -]+\]\]?)|(?<number>\b(?:\d+|true|false)\b)/g;

export function paintText() {
  const field = document.querySelector("#text");
  if (!field) return;
  const painted = document.querySelector("#painted");
  const state = field.value + field.dataset.marks;
  if (painted.state !== state) {
    const marks = JSON.parse(field.dataset.marks);
    painted.replaceChildren(...field.value.split("\n").map((line, at) => paintLine(line, marks[at + 1])));
    painted.state = state;
  }
  if (field.dataset.line) {
    const before = field.value.split("\n").slice(0, field.dataset.line - 1);
    const start = before.reduce((length, line) => length + line.length + 1, 0);
    field.setSelectionRange(start, start);
    field.focus({ preventScroll: true });
    painted.children[before.length]?.scrollIntoView({ block: "center" });
    delete field.dataset.line;
  }
}

function paintLine(line, mark) {
  const row = document.createElement("div");
  let done = 0;
  for (const found of line.matchAll(PARTS)) {
    const span = document.createElement("span");
    span.className = Object.keys(found.groups).find((kind) => found.groups[kind]);
    span.textContent = found[0];
    row.append(line.slice(done, found.index), span);
    done = found.index + found[0].length;
  }
  row.append(line.slice(done));
  if (mark) [row.className, row.dataset.remark] = mark;
  return row;
}
