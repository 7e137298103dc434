// The table of shapes, of which one page is shown at a time.

const pageSize = 100;
const squeezed = text => text.toLowerCase().replace(/\s+/g, "");
const searchedNames = data.values.map(([name]) => squeezed(name));
const searchedTypes = data.types.map(({element, text}) => ({element, shape: squeezed(text)}));

/** A function that gives the text of a value's shape at the outcome's sizes. */
function numericShapes({status, values, step}) {
  if (!values) return () => "";
  const texts = [];
  return ([, inferredType, forwardType, node]) => {
    // Where the failing node isn't known, only inputs and constants are sure to be there.
    const isPastFailure = status === "fails" && node !== null && node >= (step?.index ?? 0);
    if (isPastFailure || data.types[forwardType].isUnreached) return step && node === step.index ? "✗ fails here" : "not reached";
    const type = status === "fails" ? forwardType : inferredType;
    if (texts[type] === undefined) {
      const dims = dimsOf(data.types[type], values);
      texts[type] = dims ? listText(dims) : "?";
    }
    return texts[type];
  };
}

/** Words, and shapes in brackets, of which the last may still lack its end. Python's `(a, b)` is a shape too. */
function termsOf(query) {
  const bracketed = query.trim().replace(/^\((.*,.*)\)$/, "[$1]");
  return (bracketed.match(/\[[^\]]*\]?|[^\s[]+/g) ?? []).map(term => squeezed(term).replace(/,\]$/, "]"));
}

function matchesOf(query, numericShapeOf) {
  const terms = termsOf(query);
  return data.values.filter((value, i) => {
    const {element, shape} = searchedTypes[value[1]];
    return terms.every(term => searchedNames[i].includes(term) || element.includes(term) || shape.includes(term) ||
                               (term.startsWith("[") && squeezed(numericShapeOf(value)).includes(term)));
  });
}

/** Shows the page that starts at the match `wanted`, or the nearest one, and returns where that starts. */
function showTable(wanted, outcome) {
  const numericShapeOf = numericShapes(outcome);
  const matches = matchesOf(byId("search").value, numericShapeOf);
  const first = Math.max(0, Math.min(wanted, Math.floor((matches.length - 1) / pageSize) * pageSize));
  const page = matches.slice(first, first + pageSize);
  byId("rows").replaceChildren(...page.map(value => {
    const type = data.types[value[1]];
    return element("tr", {}, ...[value[0], type.element, type.text, numericShapeOf(value)].map(text => element("td", {}, text)));
  }));
  byId("count").textContent = page.length ? `${first + 1} to ${first + page.length} of ${matches.length}` : "No match";
  // A button that is really disabled loses the focus.
  byId("previous").setAttribute("aria-disabled", first === 0);
  byId("next").setAttribute("aria-disabled", first + pageSize >= matches.length);
  return first;
}
