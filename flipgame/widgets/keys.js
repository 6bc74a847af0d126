// What ipywidgets cannot say from Python. It runs once in each widget, with `this` inside it.
const frame = this.closest(".flipgame");

// JupyterLab takes a key pressed on any control but a text box as a command: X cuts the cell.
frame.addEventListener("keydown", (event) => {
  const forLab = event.ctrlKey || event.metaKey || event.altKey || event.key === "Escape";
  if (!forLab && !(event.shiftKey && event.key === "Enter")) event.stopPropagation();
});

const set = (selector, attribute, value) => {
  for (const part of frame.querySelectorAll(selector)) part.setAttribute(attribute, value(part));
};
const heading = (part, within) => part.closest(within).querySelector(".widget-label").textContent;
const describe = () => {
  set(".flipgame-status, .flipgame-problem, .flipgame-notice", "role", () => "status");
  set(".flipgame-choice", "role", () => "group");
  set(".flipgame-choice", "aria-label", (row) => heading(row, ".flipgame-choice"));
  set(".flipgame-option", "aria-pressed", (b) => b.matches(".flipgame-chosen"));
  set(".flipgame-opener", "aria-expanded", (b) => b.matches(".flipgame-open"));
  set(":is(.flipgame-cells, .flipgame-stones) button", "aria-label", (b) => b.title);
  set("[role=slider]", "aria-label", (handle) => heading(handle, ".widget-slider"));
  set(".widget-readout", "role", () => "textbox"); // the number beside a slider can be typed in
  set(".widget-readout", "aria-label", (box) => `${heading(box, ".widget-slider")} as a number`);
  set(".flipgame-side", "role", () => "group");
  set(".flipgame-side", "aria-label", (side) => `${heading(side, ".flipgame-side")} board`);
  set(".widget-play button", "aria-label", (b) =>
    b.previousSibling ? "Stop" : b.querySelector(".fa-pause") ? "Pause" : "Play");
};
describe();
new MutationObserver(describe).observe(frame, {
  subtree: true,
  childList: true,
  attributeFilter: ["class", "title"],
});
