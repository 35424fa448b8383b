// What a game needs of the browser: a timer for the next step, and the place that a replay has reached.

// `data-after` is a delay, and `data-then` the command to send when it is over.
export function watchPace(root, send) {
  let timer, awaited;
  return () => {
    const cue = root.querySelector("[data-after]")?.dataset;
    if (cue?.then === awaited) return;
    clearTimeout(timer);
    const order = (awaited = cue?.then);
    if (cue) timer = setTimeout(() => send(JSON.parse(order)), Number(cue.after));
  };
}

export function watchReplays(root) {
  addEventListener("message", ({ source, data }) => {
    const control = root.querySelector("[data-at-replay]");
    const isOurs = source === root.querySelector("iframe")?.contentWindow;
    if (control && isOurs && Number.isInteger(data?.decision)) control.decision = data.decision;
  });
}
