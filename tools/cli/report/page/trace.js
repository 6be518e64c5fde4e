// Reads the text of `goldpipe explain`, and shows the values that matter for a bump, a palette
// lookup or a rejection.

// Each topic is the trace group around a `marker` value, `levels` groups up. Only the rows whose
// names match `names` are shown.
const TOPICS = [
  { title: "Bump", marker: /^basis s$/, levels: 1, names: /^(light|basis|d[st]$|result)|handedness$/ },
  { title: "Palette", marker: /^(palette )?entry$/, levels: 1,
    names: /^(texel|index|entry|palette|loaded|color|command|source)/ },
  { title: "Rejection box", marker: /^edge$/, levels: 3,
    names: /^(vertex|clip$|box|ratio|edge|rule|in pixels|outside the .* side|by|smallest|reason|side|verdict)/ },
];
const MAX_GROUPS_PER_TOPIC = 2;

// A row has a depth, a name and two values: without the cause and with it. A value is undefined on
// the side that lacks the row, and "" for a group.
function parseTrace(text, isDiff) {
  const rows = [];
  for (const line of text.split("\n")) {
    const match = (isDiff ? line : "  " + line).match(/^([-+ ]) ( *)(.+?)(?:: (.*)|, (from .*))?$/);
    if (/^First difference: /.test(line)) break;
    if (!match) continue;
    const [, sign, indent, name, value, location] = match;
    const depth = indent.length / 2;
    const shown = (value ?? location ?? "").replace(/ {2}\[raw .*\]$/, "");
    const previous = rows.at(-1);
    if (sign === "+" && previous?.name === name && previous.depth === depth && previous.values[1] === undefined)
      previous.values[1] = shown;
    else
      rows.push({ depth, name, values: [sign === "+" ? undefined : shown, sign === "-" ? undefined : shown] });
  }
  return rows;
}

const isDifferent = (row) => row.values[0] !== row.values[1];

// The indices of the groups around rows[index], outermost first.
function getAncestors(rows, index) {
  const ancestors = [];
  for (let depth = rows[index].depth; depth > 0 && index-- > 0;) {
    if (rows[index].depth >= depth) continue;
    depth = rows[index].depth;
    ancestors.unshift(index);
  }
  return ancestors;
}

// The rows whose names match, except those inside a group that does not match.
function filterRows(rows, names) {
  let skippedDepth = Infinity;
  return rows.filter((row) => {
    if (row.depth <= skippedDepth) skippedDepth = names.test(row.name) ? Infinity : row.depth;
    return skippedDepth === Infinity;
  });
}

// The topic's groups that the cause changes, or else the last ones.
function findTopicGroups(rows, topic) {
  const starts = new Set(rows.flatMap((row, index) =>
    topic.marker.test(row.name) ? getAncestors(rows, index).slice(-topic.levels).slice(0, 1) : []));
  const groups = [...starts].map((start) => {
    let end = start + 1;
    while (rows[end]?.depth > rows[start].depth) end++;
    return {
      path: [...getAncestors(rows, start), start].map((index) => rows[index].name).join(" / "),
      depth: rows[start].depth + 1,
      rows: filterRows(rows.slice(start + 1, end), topic.names),
    };
  });
  const changed = groups.filter((group) => group.rows.some(isDifferent));
  return changed.length > 0 ? changed.slice(0, MAX_GROUPS_PER_TOPIC) : groups.slice(-MAX_GROUPS_PER_TOPIC);
}

function createValueCell(value) {
  const color = value?.match(/^#[0-9a-f]{6}/)?.[0];
  return createElement("td", {}, color ? createSwatch(color) : "", value ?? "\u2014");
}

function createTopicTable(title, group, against) {
  const hasDifference = group.rows.some(isDifferent);
  const table = createElement("table", { className: "values" },
    createElement("caption", {}, `${title} `, createElement("span", { className: "quiet" }, group.path)));
  if (hasDifference)
    table.append(createElement("tr", {},
      ...["", "Expected", `With ${against}`].map((label) => createElement("th", { scope: "col" }, label))));
  for (const row of group.rows) {
    const name = createElement("th", { scope: "row" }, row.name);
    const cells = row.values.slice(0, isDifferent(row) ? 2 : 1).map(createValueCell);
    name.style.paddingLeft = `${1 + 2 * (row.depth - group.depth)}ch`;
    if (hasDifference && !isDifferent(row)) cells[0].colSpan = 2;
    table.append(createElement("tr", { className: isDifferent(row) ? "differs" : "" }, name, ...cells));
  }
  return table;
}

// `traces` are texts in pipeline order. They are diffs if `against` names a cause.
function createTopicTables(traces, against) {
  return traces.flatMap((text) => {
    const rows = parseTrace(text, Boolean(against));
    return TOPICS.flatMap((topic) =>
      findTopicGroups(rows, topic).map((group) => createTopicTable(topic.title, group, against)));
  });
}

// The path and the two values of the first difference in any of the diffs, or null. If a
// triangle's verdict differs, that is the difference: the lines before it only give its reasons.
function findFirstDifference(traces) {
  const text = traces.join("\n");
  const verdict = text.match(/^ {2}(triangle \d+)[^]*?^- {3}verdict: (.*)\n\+ {3}verdict: (.*)$/m);
  if (verdict) return { path: `${verdict[1]} / verdict`, expected: verdict[2], actual: verdict[3] };
  const match = text.match(/^First difference: (.*)\n {2}.*?: (.*)\n {2}.*?: (.*)$/m);
  return match && { path: match[1], expected: match[2], actual: match[3] };
}

// The lines of a trace as nodes, with those that a diff marks highlighted.
function highlightTrace(text) {
  return text.trimEnd().split(/^([-+] .*\n?)/m).map((part, index) =>
    index % 2 === 0 ? part : createElement(part[0] === "-" ? "del" : "ins", {}, part));
}
