// The keyboard: undo and redo, Escape, Delete, and arrows on the board and along the tabs.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export function watchKeys(root, send) {
  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    const isTyping = target.matches("textarea, input:is([type=text], [type=search], [type=number])");
    const letter = (event.ctrlKey || event.metaKey) && key.toLowerCase();
    if (key === "Escape") send(["back"]);
    else if (root.querySelector("#game") && shortcut(root, event)) shortcut(root, event).click();
    else if (["z", "y"].includes(letter) && !isTyping && root.querySelector("#tab:not(:has(#game))")) {
      send([letter === "y" || event.shiftKey ? "redo" : "undo"]);
    } else if (key === "Delete" && !isTyping && root.querySelector("#tab")) send(["discard"]);
    else if (["Enter", " "].includes(key) && target.matches("#board [role=button]")) send(JSON.parse(target.dataset.do));
    else if (key in ARROWS && target.matches("#board [role=button]")) nearest(target, "#board [role=button]", ARROWS[key])?.focus();
    else if (key in ARROWS && target.matches("[role=tab]")) nearest(target, "[role=tab]", ARROWS[key])?.focus();
    else if (key in ARROWS && target.matches("select.menu:not(:is(:open))")) target.showPicker(); // or an arrow would choose at once
    else if (["PageDown", "PageUp"].includes(key) && target.matches("#board [role=button]")) inTurn(target, key === "PageDown" ? 1 : -1);
    else return;
    event.preventDefault();
  });
}

// In a game, a button names its key. Arrows keep their meaning on the board, the tabs and the fields.
function shortcut(root, { target, key, ctrlKey, metaKey, altKey, repeat }) {
  if (altKey || root.querySelector("dialog") || target.matches("select, [type=text]")) return null;
  if (key in ARROWS ? target.matches("#board [role=button], [role=tab]") : repeat) return null;
  const name = `${ctrlKey || metaKey ? "Control+" : ""}${key.length === 1 ? key.toUpperCase() : key}`;
  return root.querySelector(`#game [aria-keyshortcuts="${CSS.escape(name)}"]:enabled`);
}

const shown = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.getBoundingClientRect().width);

function centre(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [left + width / 2, top + height / 2];
}

function nearest(from, selector, [right, down]) {
  const [x, y] = centre(from);
  const costs = shown(selector).map((element) => {
    const [toX, toY] = centre(element);
    const ahead = (toX - x) * right + (toY - y) * down;
    const aside = Math.abs((toX - x) * down + (toY - y) * right);
    return [ahead > 1 ? ahead + 2 * aside : Infinity, element];
  });
  return costs.filter(([cost]) => cost < Infinity).sort(([one], [other]) => one - other)[0]?.[1];
}

// Arrows may miss an area that lies inside another. This reaches every one.
function inTurn(from, step) {
  const all = shown("#board [role=button]");
  all.at((all.indexOf(from) + step) % all.length).focus();
}
