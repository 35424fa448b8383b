// Dragging with any pointer, in HTML and SVG alike. `data-drag` says what is dragged, and `data-drop` where it lands.

const SLACK = 5; // pixels that a click may wander

export function watchDrags(root, drop) {
  let drag = null;

  const targetAt = (event) => {
    const target = document.elementFromPoint(event.clientX, event.clientY)?.closest("[data-drop]");
    if (!drag.isPlaced) return target?.dataset.away ? null : target;
    return target?.closest("[data-away]") ?? target;
  };

  function lift() {
    const { source } = drag;
    const look = source.querySelector(".look");
    drag.ghost = document.createElement("div");
    drag.ghost.className = "ghost";
    if (look) {
      drag.ghost.innerHTML = '<svg class="badge" viewBox="-13 -13 26 26"></svg>';
      drag.ghost.firstChild.append(look.cloneNode(true));
    } else drag.ghost.textContent = source.dataset.name ?? source.title;
    document.body.append(drag.ghost);
    source.classList.add("is-dragged");
    document.body.classList.add("is-dragging");
    document.body.classList.toggle("may-remove", drag.isPlaced);
    document.body.classList.toggle("wants-border", "onBorder" in source.dataset);
  }

  function end() {
    drag?.ghost?.remove();
    drag?.source.classList.remove("is-dragged");
    drag?.over?.classList.remove("is-over");
    document.body.classList.remove("is-dragging", "may-remove", "wants-border");
    drag = null;
  }

  root.addEventListener("pointerdown", (event) => {
    const source = event.button === 0 && event.target.closest("[data-drag]");
    if (!source) return;
    const what = JSON.parse(source.dataset.drag);
    drag = { source, what, isPlaced: !["card", "marker"].includes(what[0]), x: event.clientX, y: event.clientY };
  });

  addEventListener("pointermove", (event) => {
    if (!drag || (!drag.ghost && Math.hypot(event.clientX - drag.x, event.clientY - drag.y) < SLACK)) return;
    if (!drag.ghost) lift();
    drag.ghost.style.translate = `${event.clientX}px ${event.clientY}px`;
    drag.over?.classList.remove("is-over");
    drag.over = targetAt(event);
    drag.over?.classList.add("is-over");
  });

  addEventListener("pointerup", (event) => {
    if (drag?.ghost) {
      const target = targetAt(event);
      if (target && target !== drag.source) drop(drag.what, JSON.parse(target.dataset.drop));
      const swallow = (click) => click.stopPropagation();
      addEventListener("click", swallow, { capture: true, once: true });
      setTimeout(() => removeEventListener("click", swallow, { capture: true }));
    }
    end();
  });

  addEventListener("pointercancel", end);
  addEventListener("keydown", (event) => event.key === "Escape" && end());
}
