// Brings the page into line with new HTML, and leaves alone what is the same: focus, scrolling, and what is being typed.
// `data-key` or an id tells an element from its like, and `data-same` vouches that nothing inside has changed.

const keyOf = (node) => node.id || node.dataset?.key || "";
const isLarge = (node) => node.dataset?.large !== undefined;
const isLike = (old, fresh) =>
  old.nodeName === fresh.nodeName && keyOf(old) === keyOf(fresh) && old.type === fresh.type && isLarge(old) === isLarge(fresh);
const KEPT = ["open", "data-focused"]; // the user's doing, not the server's
const scrolled = new Map(); // a list comes back where it was left

// The server sends these empty when the tab has them already.
export const largeParts = (root) => new Map([...root.querySelectorAll("[data-large]")].map((part) => [part.dataset.same, part]));

export function morph(root, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const focused = document.activeElement;
  const home = focused.closest(".picker") ? root.querySelector(".left") : focused.closest(".panel, main");
  const asker = root.querySelector("[aria-expanded=true]");
  const before = new Set(root.querySelectorAll(".scroll[data-key]"));
  for (const list of before) scrolled.set(keyOf(list), list.scrollTop);
  const held = largeParts(root);
  morphChildren(root, template.content);
  for (const [key, part] of largeParts(root)) if (!part.hasChildNodes() && held.has(key)) part.replaceWith(held.get(key));
  for (const list of root.querySelectorAll(".scroll[data-key]")) {
    if (!before.has(list) && scrolled.get(keyOf(list))) list.scrollTop = scrolled.get(keyOf(list));
  }
  root.querySelector("dialog:not([open])")?.showModal();
  const wanted = root.querySelector("[data-focus]:not([data-focused])");
  wanted?.toggleAttribute("data-focused");
  if (wanted) {
    root.querySelector("[aria-expanded=true]")?.scrollIntoView({ block: "nearest" });
    wanted.focus();
  } else if (!focused.isConnected) {
    const next = asker?.isConnected ? asker : (home?.isConnected ? home : root).querySelector("button:enabled, a");
    next?.focus({ preventScroll: true });
  }
}

function morphChildren(parent, freshParent) {
  let old = parent.firstChild;
  for (const fresh of [...freshParent.childNodes]) {
    let match = old;
    while (match && !isLike(match, fresh)) match = keyOf(fresh) || !keyOf(match) ? match.nextSibling : null;
    if (!match) {
      parent.insertBefore(fresh, old);
      continue;
    }
    while (old !== match) old = removed(old);
    morphNode(old, fresh);
    old = old.nextSibling;
  }
  while (old) old = removed(old);
}

function removed(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

function morphNode(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  if (fresh.dataset.same && old.dataset.same === fresh.dataset.same) return;
  const { value, checked } = fresh;
  for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name) && !KEPT.includes(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !KEPT.includes(name)) old.setAttribute(name, value);
  }
  if (!old.matches("textarea")) morphChildren(old, fresh);
  if (!old.matches("input:not([type=file]), textarea, select") || old.isUnsent || old.closest("form")) return;
  old.checked = checked;
  // A space at the end is not saved, and a field that was just emptied may have a default: neither must jump under the hand.
  const isBeingTyped = old === document.activeElement && old.matches("input") && ["", value].includes(old.value.trim());
  if (old.value !== value && !isBeingTyped) old.value = value;
}
