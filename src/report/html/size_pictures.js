// Draws which sizes run, at the width of the screen, so that the labels are never scaled down.

const statusWords = {
  runs: "runs", partly: "runs unless a branch is taken", unknown: "is unknown", fails: "fails", outside: "is not checked",
};
// The height of a bar tells the status without its colour.
const barHeights = {runs: 28, partly: 18, unknown: 14, fails: 6, outside: 2};
const digitWidth = 7.3;

/** The stretches of one status, each with its offset and length. */
function stretchesOf(statuses) {
  const stretches = [];
  statuses.forEach((status, start) => {
    if (stretches.at(-1)?.status === status) stretches.at(-1).length++; else stretches.push({status, start, length: 1});
  });
  return stretches;
}

const lastOf = ({first, count}) => first + BigInt(count - 1);
const labelWidthOf = sizes => String(lastOf(sizes)).length * digitWidth;

/** The first size of a window and the round ones, about `room` pixels apart, with their offsets in pixels. */
function ticksOf(sizes, cell, room) {
  let every = 1;
  while (every * cell < room) every *= 2;
  const all = sizesIn(sizes).map((size, i) => ({size, offset: (i + 0.5) * cell}));
  const round = all.filter(({size}) => size % BigInt(every) === 0n);
  return round[0]?.offset - all[0].offset < room ? round : [all[0], ...round];
}

/** `Of 1..64, it runs at 16, 32, 48, 64.` */
function stripWords({across, rows}) {
  const mostListed = 8;
  const best = Object.keys(statusWords).find(status => rows[0].includes(status));
  const listed = stretchesOf(rows[0]).filter(({status}) => status === best).map(({start, length}) => {
    const first = across.first + BigInt(start);
    return length === 1 ? first : `${first}..${first + BigInt(length - 1)}`;
  });
  const rest = listed.length > mostListed ? " and more" : "";
  return `Of ${across.first}..${lastOf(across)}, it ${statusWords[best]} at ${listed.slice(0, mostListed).join(", ")}${rest}.`;
}

function captionOf(picture) {
  const mostNamed = 6;
  const {base, across, down} = picture;
  const others = limitedSymbols.filter(symbol => symbol !== across.symbol && symbol !== down?.symbol);
  const held = others.slice(0, mostNamed).map(symbol => `${symbols[symbol].name}=${base[symbol]}`).join(" ");
  const subject = symbols[across.symbol].name + (down ? ` across and ${symbols[down.symbol].name} down` : "");
  return element("figcaption", {}, element("strong", {}, subject),
                 held ? `, at ${held}${others.length > mostNamed ? " and so on" : ""}. ` : ". ", down ? "" : stripWords(picture));
}

function figureOf(picture, width, choose) {
  const {base, across, down, rows} = picture;
  const left = down ? labelWidthOf(down) + 8 : 0;
  const cell = Math.min(down ? 6 : 24, Math.floor((width - left) / across.count));
  const right = left + cell * across.count;
  const bottom = down ? cell * down.count : barHeights.runs;
  const caption = captionOf(picture);
  const svg = svgElement("svg", {"width": right, "height": bottom + 22, "role": "img", "aria-label": caption.textContent});
  rows.forEach((row, i) => {
    for (const {status, start, length} of stretchesOf(row)) {
      const height = down ? cell : barHeights[status];
      svg.append(svgElement("rect", {class: status, x: left + start * cell, y: down ? i * cell : bottom - height, width: length * cell, height}));
    }
  });
  const half = labelWidthOf(across) / 2;
  for (const {size, offset} of ticksOf(across, cell, 3 * half + 12)) {
    svg.append(svgElement("path", {d: `M${left + offset} ${bottom}v5`}),
               svgElement("text", {"x": Math.max(half, Math.min(left + offset, right - half)), "y": bottom + 17, "text-anchor": "middle"}, size));
  }
  for (const {size, offset} of down ? ticksOf(down, cell, 24) : []) {
    svg.append(svgElement("path", {d: `M${left} ${offset}h-4`}),
               svgElement("text", {"x": left - 6, "y": Math.max(offset + 4, 12), "text-anchor": "end"}, size));
  }
  svg.addEventListener("click", ({clientX, clientY}) => {
    const frame = svg.getBoundingClientRect();
    const sizeAt = ({first, count}, offset) => first + BigInt(Math.max(0, Math.min(count - 1, Math.floor(offset / cell))));
    const sizes = withSize(base, across.symbol, sizeAt(across, clientX - frame.x - left));
    choose(down ? withSize(sizes, down.symbol, sizeAt(down, clientY - frame.y)) : sizes);
  });
  return element("figure", {class: down ? "grid" : "strip"}, caption, svg);
}

function legendOf(pictures) {
  const seen = new Set(pictures.flatMap(({rows}) => rows.flat()));
  const keys = Object.keys(statusWords).filter(status => seen.has(status)).map(status => {
    const height = barHeights[status] / 2;
    const bar = svgElement("svg", {width: 10, height: 14}, svgElement("rect", {class: status, y: 14 - height, width: 10, height}));
    return element("span", {class: "key"}, bar, ` ${statusWords[status]}`);
  });
  return element("p", {class: "note"}, data.isRefused ? "Once the runtime loads it: " : "", ...keys, "Click a size to try it.");
}

/** `sizes` are those in the fields, if they are in range. `choose` gets those that are clicked. */
function drawSizes(sizes, choose) {
  const mostSymbols = 6;
  const width = document.querySelector("h1").clientWidth;
  const isNarrow = width < 640;
  const bases = [sizes, ...data.examples.map(example => example.map(BigInt)), symbols.map(({least}) => least)].filter(Boolean);
  const strips = limitedSymbols.slice(0, mostSymbols).flatMap(symbol => stripsOf(bases, symbol, isNarrow ? 64 : 128));
  const pictures = [...strips, gridOf(bases, isNarrow ? 48 : 64)].filter(Boolean);
  byId("sizes").hidden = pictures.length === 0;
  byId("pictures").replaceChildren(legendOf(pictures), ...pictures.map(picture => figureOf(picture, width, choose)));
}
