// Ties the parts together, and keeps the sizes, the search and the table's page in the browser's history.

let outcome = null;
let firstRow = 0;
let drawingTimer = 0;

function remember() {
  try {
    history.replaceState({sizes: fields.map(field => field.value), search: byId("search").value, firstRow}, "");
  } catch (error) {
    // Browsers refuse too many calls in a row, as when a key is held down, and so do sandboxed frames.
    if (error.name !== "SecurityError") throw error;
  }
}

function turnTo(row) {
  firstRow = showTable(row, outcome);
  remember();
}

const draw = () => drawSizes(outcome.values ? outcome.sizes : null, trySizes);

/** The pictures take longer than the outcome, which must not wait for them. */
function drawSoon() {
  clearTimeout(drawingTimer);
  drawingTimer = setTimeout(draw, 150);
}

function update() {
  outcome = tryFields();
  turnTo(firstRow);
  drawSoon();
}

function trySizes(sizes) {
  fillFields(sizes);
  update();
  byId("trial").scrollIntoView({block: "nearest"});
}

function restore() {
  const state = history.state;
  if (!state) return remember();
  // The file may have been written again, for another model, before it was reloaded.
  if (state.sizes.length === fields.length) fillFields(state.sizes);
  byId("search").value = state.search;
  firstRow = state.firstRow;
  update();
}

function centre(box) {
  const canvas = box?.closest(".canvas");
  if (!canvas) return;
  const inner = box.getBoundingClientRect();
  const frame = canvas.getBoundingClientRect();
  canvas.scrollBy(inner.x - frame.x - (frame.width - inner.width) / 2, inner.y - frame.y - (frame.height - inner.height) * 0.7);
}

function showLinkedBox() {
  const box = byId(location.hash.slice(1));
  if (!box?.matches(".box")) return;
  centre(box);
  (box.closest(".canvas") ?? box).scrollIntoView({block: "center"});
  box.focus({preventScroll: true});
}

function followClick(event) {
  const {sizes, search} = event.target.dataset;
  if (sizes !== undefined) {
    event.preventDefault();
    trySizes(sizes.split(" "));
  } else if (search !== undefined) {
    event.preventDefault();
    history.pushState(null, "", "#shapes");
    byId("search").value = search;
    turnTo(0);
    byId("shapes").scrollIntoView();
  } else if (event.target.matches("a")) {
    // Once the browser has followed the link.
    setTimeout(showLinkedBox);
  }
}

/** A line that hides nothing shouldn't offer to unfold. */
function markWholeLines() {
  for (const details of document.querySelectorAll("#verdict details:not([open])")) {
    const line = details.querySelector("span");
    details.classList.toggle("whole", details.children.length === 1 && line.scrollHeight <= line.clientHeight + 2);
  }
}

function stepSize(event) {
  const change = {ArrowUp: 1n, ArrowDown: -1n}[event.key];
  const size = sizeIn(event.target);
  if (!change || size === null || event.target.readOnly) return;
  event.preventDefault();
  event.target.value = size + change;
  update();
}

for (const field of fields) field.addEventListener("keydown", stepSize);
byId("fields").addEventListener("input", update);
byId("search").addEventListener("input", () => turnTo(0));
byId("previous").addEventListener("click", () => turnTo(firstRow - pageSize));
byId("next").addEventListener("click", () => turnTo(firstRow + pageSize));
document.addEventListener("click", followClick);
addEventListener("popstate", restore);
addEventListener("resize", drawSoon);
addEventListener("resize", markWholeLines);
addEventListener("load", showLinkedBox);

fillFields(data.examples[0] ?? symbols.map(({least}) => least));
if (history.state) restore(); else update();
clearTimeout(drawingTimer);
draw();
markWholeLines();
centre(document.querySelector(".box.failing") ?? document.querySelector(".box.named"));
