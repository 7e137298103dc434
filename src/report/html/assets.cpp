#include "report/html/page.h"

namespace shapeproof::report::html {

std::string_view style() {
    return R"css(
:root { color-scheme: light dark; --ink: #1c2330; --soft: #5b6575; --paper: #fff; --panel: #f3f5f8; --line: #c9d0da;
  --good: #14735c; --bad: #b3261e; --caution: #8a5a00; --fails: #f6dcd9; --marked: #fff2cf; }
@media (prefers-color-scheme: dark) { :root { --ink: #e4e8ef; --soft: #a0aab9; --paper: #14181f; --panel: #1f2530;
  --line: #414b5c; --good: #4cc9a6; --bad: #ff8f87; --caution: #f0bd5a; --fails: #472423; --marked: #40351a; } }
body { max-width: 1100px; margin: 0 auto; padding: 16px 24px 48px; font: 15px/1.45 system-ui, sans-serif;
  color: var(--ink); background: var(--paper); }
h1 { font-size: 24px; } h2 { font-size: 18px; margin: 26px 0 8px; } h3 { font-size: 15px; margin: 0; }
h1, h3, dd, td, li, figcaption { overflow-wrap: anywhere; }
pre, td, code, svg text { font: 12px/1.5 "DejaVu Sans Mono", Menlo, Consolas, monospace; }
pre { margin: 0; padding: 12px; background: var(--panel); white-space: pre-wrap; overflow-wrap: anywhere;
  max-height: 30em; overflow: auto; font-size: 13px; }
.verdict { padding: 2px 10px; border: 2px solid; border-radius: 6px; font-size: 16px; color: var(--caution); }
.verdict.always { color: var(--good); } .verdict.never { color: var(--bad); }
article { margin: 8px 0; padding: 8px 12px; border-left: 4px solid var(--caution); background: var(--panel); }
dl { display: grid; grid-template-columns: 3em 1fr; margin: 4px 0 0; } dd { margin: 0; }
dt, figcaption, .note, #count { color: var(--soft); }
figure { margin: 0 0 12px; } figure svg { max-width: 100%; height: auto; }
svg text { fill: var(--ink); } svg .soft { fill: var(--soft); }
.runs { fill: var(--good); } .fails { fill: var(--fails); } .excluded { fill: var(--line); }
.canvas { overflow: auto; max-height: min(80vh, 640px); border: 1px solid var(--line); } .canvas svg { display: block; margin: auto; }
.box rect { fill: var(--panel); stroke: var(--line); } .box.outside rect { fill: none; stroke-dasharray: 4 3; }
.box.failing rect { fill: var(--fails); stroke: var(--bad); stroke-width: 2; }
.box.named rect { fill: var(--marked); stroke: var(--caution); stroke-width: 2; }
.edge { fill: none; stroke: var(--soft); marker-end: url(#arrow); } #arrow { fill: var(--soft); }
input { width: min(26em, 100%); } input, button { font: inherit; padding: 4px 8px; }
table { width: 100%; border-collapse: collapse; table-layout: fixed; } th:nth-child(2) { width: 7em; }
th, td { padding: 2px 8px; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top; }
)css";
}

std::string_view script() {
    return R"js(
"use strict";
const element = id => document.getElementById(id);
const {types, values} = JSON.parse(element("data").textContent);
const names = values.map(([name]) => name.toLowerCase());
const typeTexts = types.map(type => type.join(" ").toLowerCase());
const pageSize = 100;
let matches = [];
let first = 0;

function show() {
  const page = matches.slice(first, first + pageSize);
  element("rows").replaceChildren();
  for (const [name, type] of page) {
    const row = element("rows").insertRow();
    for (const text of [name, ...types[type]]) row.insertCell().textContent = text;
  }
  element("count").textContent = page.length ? `${first + 1} to ${first + page.length} of ${matches.length}` : "No match";
  element("previous").disabled = first === 0;
  element("next").disabled = first + pageSize >= matches.length;
}

function search() {
  const words = element("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  matches = values.filter(([, type], i) => words.every(word => names[i].includes(word) || typeTexts[type].includes(word)));
  first = 0;
  show();
}

element("search").addEventListener("input", search);
element("previous").addEventListener("click", () => { first -= pageSize; show(); });
element("next").addEventListener("click", () => { first += pageSize; show(); });
search();

const marked = document.querySelector(".canvas .failing") ?? document.querySelector(".canvas .named");
if (marked) {
  const canvas = marked.closest(".canvas");
  const box = marked.getBoundingClientRect();
  const frame = canvas.getBoundingClientRect();
  canvas.scrollBy(box.x - frame.x - (frame.width - box.width) / 2, box.y - frame.y - frame.height * 0.7);
}
)js";
}

}  // namespace shapeproof::report::html
