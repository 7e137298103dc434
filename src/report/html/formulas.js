// Exact evaluation of the formulas that formulas.cpp writes. A value is a BigInt, a boolean, or null if it isn't known.

const data = JSON.parse(document.getElementById("data").textContent);
const symbols = data.symbols.map(({name, least, greatest}) => ({name, least: BigInt(least), greatest: BigInt(greatest)}));

const lesser = (a, b) => (a < b ? a : b);
const greater = (a, b) => (a > b ? a : b);
// BigInt's own % has the sign of the dividend, and Python's that of the divisor.
const floorMod = (a, b) => ((a % b) + b) % b;
// Squaring again and again would never end, even in a branch that isn't chosen.
const hugeNumber = 2n ** 4096n;
const unlessHuge = number => (-hugeNumber < number && number < hugeNumber ? number : null);

/** Each gets an array of known values. */
const strictOperators = {
  "negate": ([a]) => -a,
  "+": ([a, b]) => a + b,
  "-": ([a, b]) => a - b,
  "*": ([a, b]) => unlessHuge(a * b),
  "//": ([a, b]) => (b === 0n ? null : (a - floorMod(a, b)) / b),
  "%": ([a, b]) => (b === 0n ? null : floorMod(a, b)),
  "min": all => all.reduce(lesser),
  "max": all => all.reduce(greater),
  "==": ([a, b]) => a === b,
  "!=": ([a, b]) => a !== b,
  "<": ([a, b]) => a < b,
  "<=": ([a, b]) => a <= b,
  ">": ([a, b]) => a > b,
  ">=": ([a, b]) => a >= b,
  "not": ([a]) => !a,
  "unknown": () => null,
};

/** These may have a value although an operand has none. */
const lenientOperators = {
  "if": ([condition, a, b]) => (condition === null ? null : condition ? a : b),
  "and": all => (all.includes(false) ? false : all.includes(null) ? null : true),
  "or": all => (all.includes(true) ? true : all.includes(null) ? null : false),
};

const formulas = data.formulas.map(([operator, ...operands], place) => {
  if (operator === "symbol") return {operator, operands, compute: (values, sizes) => sizes[place]};
  if (operator === "integer") {
    const number = BigInt(operands[0]);
    return {operator, operands: [], number, compute: () => number};
  }
  const isLenient = operator in lenientOperators;
  const apply = isLenient ? lenientOperators[operator] : strictOperators[operator];
  const compute = values => {
    const given = operands.map(operand => values[operand]);
    return isLenient || !given.includes(null) ? apply(given) : null;
  };
  return {operator, operands, compute};
});

/** The places of the formulas and of all that they use, in order. A symbol's place is its number. */
function partsOf(places) {
  const parts = new Set(places);
  for (const place of parts) formulas[place].operands.forEach(operand => parts.add(operand));
  return [...parts].sort((a, b) => a - b);
}

/** The value of each of those parts, by place. */
function evaluate(parts, sizes) {
  const values = [];
  for (const place of parts) values[place] = formulas[place].compute(values, sizes);
  return values;
}

const conjunctsOf = place => (formulas[place].operator === "and" ? formulas[place].operands.flatMap(conjunctsOf) : [place]);
