// What the answer says of given sizes.

const conditions = [data.necessary, data.sufficient, ...data.branches.map(branch => branch.formula)];
const verdictParts = partsOf([...conditions, ...data.assumptions.map(assumption => assumption.formula)]);

const isInRange = (size, symbol) => symbol.least <= size && size <= symbol.greatest;
const brokenAssumption = values => data.assumptions.find(({formula}) => values[formula] !== true);
const brokenBranches = values => data.branches.filter(({formula}) => values[formula] !== true);

/** "outside", "fails", "unknown", "runs", or "partly" where a branch that the data may choose fails. */
function statusOf(values) {
  if (brokenAssumption(values)) return "outside";
  if (values[data.necessary] === false) return "fails";
  if (values[data.sufficient] !== true || data.isRefuted) return "unknown";
  return brokenBranches(values).length > 0 ? "partly" : "runs";
}

/** The dims, of which some may be null, or null for an unknown rank. */
function dimsOf(type, values) {
  if (!type.cases) return type.dims?.map(dim => values[dim]) ?? null;
  const chosen = type.cases.find(({when}) => values[when] !== false) ?? type.cases.at(-1);
  return values[chosen.when] === null ? null : dimsOf(data.types[chosen.type], values);
}

function hasTooManyElements(type, values) {
  const dims = dimsOf(type, values) ?? [];
  return !dims.includes(null) && dims.reduce((count, dim) => count * dim, 1n) >= 2n ** 63n;
}

const usedTypes = [...new Set(data.values.map(([, , forwardType]) => forwardType))].map(type => data.types[type]);

/** A status, with the `reason` for "outside", and with the first `step` that fails where that is known. */
function outcomeAt(sizes) {
  const stray = symbols.find((symbol, i) => !isInRange(sizes[i], symbol));
  if (stray) return {status: "outside", reason: `${stray.name} is in ${stray.least}..${stray.greatest}`};
  const values = evaluate(formulas.keys(), sizes);
  const status = statusOf(values);
  if (status === "outside") return {status, reason: brokenAssumption(values).text};
  if (status === "fails") return {status, values, step: data.steps.find(({formula}) => values[formula] === false)};
  if (usedTypes.some(type => hasTooManyElements(type, values))) return {status: "outside", reason: "element counts fit int64"};
  return {status, values};
}
