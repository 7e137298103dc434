// Finds the sizes that are worth drawing: those around which a clause of the answer changes its truth.
// A window is a run of consecutive sizes. None is skipped, as a sample could hide a pattern.

const clauses = [...new Set(conditions.flatMap(conjunctsOf))].map(place => {
  const parts = partsOf([place]);
  return {place, parts, symbols: parts.filter(part => part < symbols.length && symbols[part].least < symbols[part].greatest)};
});
const limitedSymbols = [...symbols.keys()].filter(symbol => clauses.some(clause => clause.symbols.includes(symbol)));

const withSize = (sizes, symbol, size) => sizes.map((old, i) => (i === symbol ? size : old));
const statusAt = sizes => statusOf(evaluate(verdictParts, sizes));
const sizesIn = ({first, count}) => Array.from({length: count}, (_, i) => first + BigInt(i));
const isMixed = statuses => new Set(statuses.filter(status => status !== "outside")).size > 1;
const distance = (a, b) => (a > b ? a - b : b - a);

/** In order: the sizes near the centre, and those near the powers of two, the other sizes and the clause's numbers. */
function probesFor(clause, base, symbol) {
  const mostNumbers = 32;
  const numbers = clause.parts.map(part => formulas[part].number).filter(number => number !== undefined).slice(0, mostNumbers);
  const powers = Array.from({length: 63}, (_, i) => 2n ** BigInt(i));
  const marks = [...numbers, ...powers, ...clause.symbols.map(other => base[other]), symbols[symbol].least, symbols[symbol].greatest];
  const probes = [...sizesIn({first: base[symbol] - 64n, count: 129}), ...marks.flatMap(mark => [mark - 1n, mark, mark + 1n])];
  return [...new Set(probes)].filter(size => isInRange(size, symbols[symbol])).sort((a, b) => (a < b ? -1 : 1));
}

/** The sizes at which the clause stops or starts to hold: the nearest to the base, and the last one that was seen. */
function edgesOf(clause, base, symbol) {
  const holds = size => evaluate(clause.parts, withSize(base, symbol, size))[clause.place];
  const probes = probesFor(clause, base, symbol);
  const truths = probes.map(holds);
  const gaps = probes.slice(1).map((high, i) => [probes[i], high]).filter((_, i) => truths[i] !== truths[i + 1]);
  const reach = ([low, high]) => lesser(distance(low, base[symbol]), distance(high, base[symbol]));
  const nearest = gaps.reduce((a, b) => (reach(b) < reach(a) ? b : a), gaps[0]);
  // A clause with many edges has a pattern, of which one window is enough.
  const isPattern = gaps.length > 4 || clause.parts.some(part => formulas[part].operator === "%");
  return (isPattern ? gaps.filter(gap => gap === nearest) : [nearest, gaps.at(-1)].filter(Boolean)).map(([low, high]) => {
    const atLow = holds(low);
    while (high - low > 1n) {
      const middle = (low + high) / 2n;
      if (holds(middle) === atLow) low = middle; else high = middle;
    }
    return high;
  });
}

function windowAround(edge, symbol, cells) {
  const {least, greatest} = symbols[symbol];
  const middle = edge - BigInt(cells / 2);
  const first = edge - least < BigInt(cells) ? least : greater(least, middle - floorMod(middle, 8n));
  return {symbol, first, count: Number(lesser(BigInt(cells), greatest - first + 1n))};
}

/** Windows that hold the edges, the nearest to the base first. */
function windowsOf(base, symbol, cells) {
  const mostClauses = 16;
  const own = clauses.filter(clause => clause.symbols.includes(symbol)).slice(0, mostClauses);
  const edges = own.flatMap(clause => edgesOf(clause, base, symbol));
  const windows = [];
  for (const edge of edges.sort((a, b) => (distance(a, base[symbol]) < distance(b, base[symbol]) ? -1 : 1))) {
    if (!windows.some(({first, count}) => first < edge && edge < first + BigInt(count))) windows.push(windowAround(edge, symbol, cells));
  }
  return windows;
}

const statusesAlong = (across, base) => sizesIn(across).map(size => statusAt(withSize(base, across.symbol, size)));

/** The other symbols keep the first of the bases at which this one makes a difference. Empty if there is none. */
function stripsOf(bases, symbol, cells) {
  const mostStrips = 3;
  for (const base of bases) {
    const all = windowsOf(base, symbol, cells).map(across => ({base, across, rows: [statusesAlong(across, base)]}));
    const mixed = all.filter(strip => isMixed(strip.rows[0])).slice(0, mostStrips);
    if (mixed.length > 0) return mixed.sort((a, b) => (a.across.first < b.across.first ? -1 : 1));
  }
  return [];
}

function gridAt(base, pair, cells) {
  const [down, across] = pair.map(symbol => windowsOf(base, symbol, cells)[0] ?? windowAround(base[symbol], symbol, cells));
  return {base, across, down, rows: sizesIn(down).map(size => statusesAlong(across, withSize(base, down.symbol, size)))};
}

/** The number of different rows or of different columns, whichever is less. */
function varietyOf({rows}) {
  const columns = rows[0].map((_, i) => rows.map(row => row[i]));
  return isMixed(rows.flat()) ? Math.min(...[rows, columns].map(lines => new Set(lines.map(String)).size)) : 0;
}

/** For two symbols that a clause ties, or else for the last two. Null unless both make a difference in it. */
function gridOf(bases, cells) {
  const mostParts = 1000;
  const sketchCells = 12;
  const [a, b, c] = clauses.find(clause => clause.symbols.length > 1)?.symbols.slice(-3) ?? limitedSymbols.slice(-2);
  if (b === undefined || verdictParts.length > mostParts) return null;
  const pairs = c === undefined ? [[a, b]] : [[b, c], [a, c], [a, b]];
  let best = {variety: 1};
  for (const base of bases) {
    for (const pair of pairs) {
      const variety = varietyOf(gridAt(base, pair, sketchCells));
      if (variety > best.variety) best = {variety, base, pair};
    }
    // The user's own sizes are the most telling, if they tell anything.
    if (best.pair) return gridAt(best.base, best.pair, cells);
  }
  return null;
}
