// The fields for the symbols, and what happens at their sizes.

const fields = symbols.map(({name, least, greatest}) => {
  const field = element("input", {"name": name, "inputmode": "numeric", "autocomplete": "off", "title": `${least}..${greatest}`});
  field.readOnly = least === greatest;
  byId("fields").append(element("label", {}, name, field));
  return field;
});

/** Null unless the text is a whole number, which may have separators between its thousands. */
function sizeIn(field) {
  const text = field.value.trim();
  return /^[+-]?(\d+|\d{1,3}([,_ ]\d{3})+)$/.test(text) ? BigInt(text.replace(/[,_ ]/g, "")) : null;
}

function fillFields(sizes) {
  fields.forEach((field, i) => { field.value = sizes[i]; });
}

function nodeLink({node, anchor, result}) {
  if (anchor) return element("a", {href: `#${anchor}`}, node);
  return result ? element("a", {"href": "#shapes", "data-search": result}, node) : node;
}

function operandRow({name, type, axes, elements}, values) {
  const dims = dimsOf(data.types[type], values);
  const pieces = dims?.flatMap((dim, axis) => {
    const text = String(dim ?? "?");
    return [axis > 0 ? ", " : "", axes.includes(axis) ? element("mark", {}, text) : text];
  });
  const numbers = elements.map(place => values[place]);
  const contents = numbers.length === 0 ? "" : ` = ${dims?.length === 0 ? (numbers[0] ?? "?") : listText(numbers)}`;
  return element("tr", {}, element("th", {scope: "row"}, name),
                 element("td", {}, ...(dims ? ["[", ...pieces, "]"] : ["?"]), contents));
}

function failure(step, values) {
  if (!step) return [];
  const shown = step.shown.map(({formula, text}) => values[formula] ?? text);
  const message = step.message.replaceAll("{}", () => shown.shift() ?? "{}");
  return [
    element("p", {class: "failure"}, nodeLink(step), step.node ? ": " : "", message),
    element("table", {class: "operands"}, ...step.operands.map(operand => operandRow(operand, values))),
  ];
}

/** A few words, the sentence that follows them, and further elements. */
function wordsFor({status, reason, step, values}) {
  const proviso = data.hasDataConditions ? ", provided that the data meets the conditions above." : ".";
  // Where the verdict is unknown, a node before this one may fail too.
  const where = data.necessary === data.sufficient ? "first in" : "at the latest in";
  switch (status) {
    case "unreadable": return ["? Not a size", `: ${reason} must be a whole number.`];
    case "outside": return ["? Not checked", `: the answer takes for granted that ${reason}.`];
    case "fails": return ["✗ Fails", step ? ` at these sizes, ${where}` : " at these sizes.", ...failure(step, values)];
    case "runs": return ["✓ Runs", ` at these sizes${proviso}`];
    case "partly": return ["✓ Runs", ` at these sizes, but not when ${brokenBranches(values).map(({when}) => when).join(", or when ")}${proviso}`];
    default: {
      const advice = fields.some(field => !field.readOnly) ? " Giving the sizes to shapeproof check with --dim may decide it." : "";
      return ["? Unknown", data.isRefuted ? ": the runtime has refuted the verdict." : `, for the reasons above.${advice}`];
    }
  }
}

/** Shows and returns the outcome at the sizes in the fields. */
function tryFields() {
  const sizes = fields.map(sizeIn);
  fields.forEach((field, i) => field.setAttribute("aria-invalid", sizes[i] === null || !isInRange(sizes[i], symbols[i])));
  const unreadable = symbols[sizes.indexOf(null)];
  const outcome = unreadable ? {status: "unreadable", reason: unreadable.name} : {...outcomeAt(sizes), sizes};
  const [words, sentence, ...rest] = wordsFor(outcome);
  const refusal = element("p", {}, element("strong", {}, "✗ Fails"), " at any sizes, because the runtime refuses the model. Once that is mended:");
  byId("outcome").className = data.isRefused ? "fails" : outcome.status;
  byId("outcome").replaceChildren(data.isRefused ? refusal : "", element("p", {}, element("strong", {}, words), sentence), ...rest);
  return outcome;
}
