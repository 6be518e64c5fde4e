// The view of one case.

const FACT_KEYS = ["scene", "picture", "microcode", "profile"];
const PROFILES = ["hardware", "documented"];
const COPY_CONFIRMATION_MS = 2000;

async function copyCommand(button, code) {
  try {
    await navigator.clipboard.writeText(code.textContent);
    button.textContent = "Copied";
  } catch {
    // The clipboard API needs a secure context and the browser's permission.
    getSelection().selectAllChildren(code);
    button.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
  }
  setTimeout(() => (button.textContent = "Copy"), COPY_CONFIRMATION_MS);
}

function createCommand(command) {
  const code = createElement("pre", {}, command);
  const button = createElement("button", { type: "button", className: "copy", ariaLive: "polite" }, "Copy");
  button.onclick = () => copyCommand(button, code);
  return createElement("div", { className: "command" }, code, button);
}

function showTrace(id, text, command) {
  getById(id).hidden = !text;
  if (text)
    getById(id).querySelector("div").replaceChildren(
      createCommand(command), createElement("pre", { className: "trace" }, ...highlightTrace(text)));
}

// A case is compared with each cause that it suggests alone. Only one that the run has not
// disproved and that changes a value is shown, preferably the one that the case's fault names.
function selectComparison(result, faults) {
  const causes = (result.causes ?? []).flatMap((cause) => cause.split("+"));
  const faultWords = [...faults.map((fault) => fault.summary), result.fails_as].join(" ").split(/[^\w-]+/);
  const comparisons = (result.comparisons ?? []).filter(({ against, geometry_diff, pixel_diff }) =>
    causes.includes(PROFILES.includes(against) ? "other-profile" : against) &&
    findFirstDifference([geometry_diff, pixel_diff]));
  return comparisons.find(({ against }) => faultWords.includes(against)) ?? comparisons[0];
}

function showTraces(result, comparison) {
  const against = comparison?.against;
  const pixelTrace = comparison?.pixel_diff ?? result.explanation;
  const geometryTrace = comparison?.geometry_diff ?? result.geometry_trace;
  const traces = [geometryTrace, pixelTrace].filter(Boolean);
  showTrace("worst", pixelTrace, result.explain_command + (against ? ` --against ${against}` : ""));
  showTrace("geometry", geometryTrace, (comparison ?? result).geometry_command);
  getById("topics").replaceChildren(...createTopicTables(traces, against));

  const difference = findFirstDifference(traces);
  getById("first-difference").hidden = !difference;
  if (difference) {
    const [path, expected, actual] = Object.values(difference).map((text) => createElement("code", {}, text));
    getById("first-difference").replaceChildren(createElement("b", {}, "First difference: "), path,
      " should be ", expected, `, and with ${against} is `, actual);
  }

  const worst = result.worst;
  if (worst) {
    getById("worst-values").replaceChildren(
      createColorText(`(${worst.x}, ${worst.y}) is`, worst.found), createColorText("and should be", worst.low),
      worst.high === worst.low ? "" : createColorText("to", worst.high));
  }
}

function showCase(result, faults) {
  getById("status").textContent = getById("status").dataset.status = result.status;
  getById("name").textContent = result.name;
  for (const node of document.querySelectorAll("[data-text]")) {
    const text = result[node.dataset.text];
    node.hidden = !text;
    (node.querySelector("pre, code") ?? node).textContent = text?.trimEnd() ?? "";
  }
  getById("case-faults").replaceChildren(...faults.map((fault) =>
    createElement("p", {}, createElement("b", {}, `Fault ${fault.number}: `), fault.summary)));
  getById("reproduce").hidden = !result.command;
  getById("command").replaceChildren(createCommand(result.command ?? ""));
  getById("facts").replaceChildren(...FACT_KEYS.filter((key) => result[key]).flatMap((key) =>
    [createElement("dt", {}, key), createElement("dd", {}, result[key])]));
  showTraces(result, selectComparison(result, faults));
  viewer.show(result);
}
