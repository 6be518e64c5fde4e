// The overview, the list of cases and the navigation. The address is the only record of which view
// is shown: its fragment is a case's name, or empty for the overview.

const STATUSES = Object.keys(report.summary); // failures first
const FAILING_STATUSES = STATUSES.slice(0, STATUSES.indexOf("warn"));
const MAX_LISTED_NAMES = 6;
// Browsers ignore or reject more than 200 changes of address in 10 seconds.
const MIN_REPEAT_INTERVAL_MS = 60;

const getHash = (name) => "#" + name.split("/").map(encodeURIComponent).join("/");
const createCaseLink = (name) => createElement("a", { href: getHash(name) }, name);
const createThumbnail = (result, kind) =>
  createElement("img", { loading: "lazy", alt: "", title: kind, src: getImageUrl(result, kind) });

const faults = (report.faults ?? []).map((fault, index) => ({ ...fault, number: index + 1 }));

// The list of cases, with its filters.
const list = {
  rows: [],
  rowsByName: new Map(),
  current: null,
  status: null, // the only status listed, or null
  fault: null, // the only fault listed, or null

  build() {
    const getRank = (result) => STATUSES.indexOf(result.status);
    this.rows = [...report.results].sort((a, b) => getRank(a) - getRank(b))
      .map((result) => ({ result, faults: [] }));
    this.rowsByName = new Map(this.rows.map((row) => [row.result.name, row]));
    for (const fault of faults) {
      for (const name of fault.cases) this.rowsByName.get(name)?.faults.push(fault);
    }
    for (const row of this.rows) this.addItem(row);

    for (const status of STATUSES.filter((name) => report.summary[name] > 0)) {
      const chip = createElement("button", { type: "button", value: status }, `${report.summary[status]} ${status}`);
      chip.dataset.status = status;
      chip.onclick = () => (this.status === status ? this.setFilters({}) : showFirstMatch({ status }));
      getById("statuses").append(chip);
    }
    this.applyFilters();
  },

  addItem(row) {
    const { result } = row;
    const summaries = row.faults.map((fault) => fault.summary);
    const note = summaries[0] ?? result.causes?.[0] ?? result.message ?? "";
    row.link = createElement("a", { href: getHash(result.name), title: result.name },
      createElement("span", {}, result.name),
      createElement("span", { className: "quiet" }, result.status + (note && ": " + note)),
      result.counted_png ? createThumbnail(result, "counted") : "");
    row.link.dataset.status = result.status;
    row.words = [result.name, ...(result.causes ?? []), ...summaries].join(" ").toLowerCase();
    row.item = createElement("li", {}, row.link);
    getById("cases").append(row.item);
  },

  getVisibleRows() {
    return this.rows.filter((row) => !row.item.hidden);
  },

  setFilters({ status = null, fault = null }) {
    Object.assign(this, { status, fault });
    getById("search").value = "";
    this.applyFilters();
  },

  // A word that is a whole status selects that status. Any other is a substring of a row's text.
  applyFilters() {
    const words = getById("search").value.toLowerCase().split(" ").filter(Boolean);
    const matches = (row, word) =>
      STATUSES.includes(word) ? row.result.status === word : row.words.includes(word) || row.result.status.includes(word);
    for (const row of this.rows) {
      row.item.hidden = (this.status !== null && row.result.status !== this.status) ||
        (this.fault !== null && !row.faults.includes(this.fault)) || !words.every((word) => matches(row, word));
    }
    for (const chip of getById("statuses").children) chip.setAttribute("aria-pressed", chip.value === this.status);

    const filters = [this.status, this.fault && `fault ${this.fault.number}`].filter(Boolean);
    getById("match-count").textContent =
      [`${this.getVisibleRows().length} of ${formatCount(this.rows.length, "case")}`, ...filters].join(", ");
    getById("filters").hidden = filters.length + words.length === 0;
  },

  select(row) {
    this.current?.link.removeAttribute("aria-current");
    this.current = row;
    row?.link.setAttribute("aria-current", true);
    if (row?.item.hidden) this.setFilters({});
    row?.item.scrollIntoView({ block: "nearest" });
  },
};

function createNameList(names) {
  const remainder = names.length - MAX_LISTED_NAMES;
  return createElement("p", { className: "names" }, ...names.slice(0, MAX_LISTED_NAMES).map(createCaseLink),
    remainder > 0 ? createElement("span", { className: "quiet" }, `and ${remainder} more`) : "");
}

// An entry of the overview, with the images of its first case.
function createOverviewItem(title, names, filters) {
  const example = list.rowsByName.get(names[0])?.result ?? {};
  const button = createElement("button", { type: "button", title: "List these cases" },
    createElement("b", {}, formatCount(names.length, "case")), createElement("span", {}, title));
  button.onclick = () => showFirstMatch(filters);
  return createElement("li", {}, createElement("div", {}, button, createNameList(names)),
    ...["expected", "actual"].filter((kind) => example[kind + "_png"]).map((kind) => createThumbnail(example, kind)));
}

// Failures that no fault accounts for, as in a report of `run`, are grouped by status.
function buildOverview() {
  const items = faults.map((fault) => createOverviewItem(`${fault.number}. ${fault.summary}`, fault.cases, { fault }));
  const failures = list.rows.filter((row) => FAILING_STATUSES.includes(row.result.status));
  for (const status of FAILING_STATUSES) {
    const names = failures.filter((row) => row.result.status === status && row.faults.length === 0)
      .map((row) => row.result.name);
    if (names.length > 0) items.push(createOverviewItem(`Status: ${status}`, names, { status }));
  }
  getById("overview-title").textContent = (faults.length > 0 ? `${formatCount(faults.length, "fault")}, ` : "") +
    `${failures.length} of ${formatCount(list.rows.length, "case")} failed`;
  getById("faults").replaceChildren(...items);
}

function getAddressedName() {
  try {
    return decodeURIComponent(location.hash.slice(1));
  } catch {
    return location.hash.slice(1); // a % that starts no escape
  }
}

function showUnknownName(name) {
  const similar = [...list.rowsByName.keys()].filter((other) => other.toLowerCase().includes(name.toLowerCase()));
  getById("unknown-name").textContent = name;
  getById("similar").replaceChildren(...(similar.length > 0 ? ["Similar names:", createNameList(similar)] : []));
}

function showAddressedView() {
  const name = getAddressedName();
  const row = list.rowsByName.get(name) ?? null;
  const view = row ? "case" : name ? "unknown" : "overview";
  if (row && row === list.current) return;

  for (const article of document.querySelectorAll("main > article")) article.hidden = article.id !== view;
  getById("to-overview").setAttribute("aria-current", view === "overview");
  document.title = `${row ? name : getById("summary").textContent.trim()} - goldpipe ${report.command}`;
  list.select(row);
  if (row) showCase(row.result, row.faults);
  else viewer.show({});
  if (view === "unknown") showUnknownName(name);
  if (view === "overview") list.setFilters({});

  const main = document.querySelector("main");
  main.scrollTo(0, 0);
  if (document.activeElement !== getById("search")) main.focus({ preventScroll: true });
}

// Stepping and filtering replace the history entry of a case, so that Back returns to the overview.
function navigateTo(row) {
  history[list.current && row ? "replaceState" : "pushState"](null, "", row ? row.link.hash : "#");
  showAddressedView();
}

function showFirstMatch(filters) {
  list.setFilters(filters);
  navigateTo(list.getVisibleRows()[0]);
}

function moveSelection(steps) {
  const rows = list.getVisibleRows();
  const row = rows[rows.indexOf(list.current) + steps];
  if (row) navigateTo(row);
}

// If nothing matches, the case on screen stays.
function applySearch() {
  list.applyFilters();
  const [first] = list.getVisibleRows();
  if (first && list.current?.item.hidden) navigateTo(first);
}

const KEYS = {
  "j": () => moveSelection(1),
  "k": () => moveSelection(-1),
  "arrowdown": () => moveSelection(1),
  "arrowup": () => moveSelection(-1),
  "arrowright": () => moveSelection(1),
  "arrowleft": () => moveSelection(-1),
  "o": () => location.hash && navigateTo(null),
  "/": () => getById("search").focus(),
  "escape": () => list.setFilters({}),
  "f": () => viewer.flip(),
  "s": () => viewer.switchLayout(null),
  "w": () => viewer.zoomToWorstPixel(),
  "+": () => viewer.stepZoom(1),
  "=": () => viewer.stepZoom(1),
  "-": () => viewer.stepZoom(-1),
  "0": () => viewer.zoomToFit(),
};
// While the search field has the focus.
const SEARCH_KEYS = {
  "arrowdown": KEYS.arrowdown,
  "arrowup": KEYS.arrowup,
  "enter": () => {
    getById("search").blur();
    if (!list.current) moveSelection(1);
  },
  "escape": () => {
    getById("search").blur();
    list.setFilters({});
  },
};
const BUTTONS = {
  "flip": "f", "side-by-side": "s", "to-worst": "w", "zoom-in": "+", "zoom-out": "-", "zoom-fit": "0",
  "clear-filters": "escape",
};

let lastKeyTime = 0;

function handleKey(event) {
  const action = (event.target === getById("search") ? SEARCH_KEYS : KEYS)[event.key.toLowerCase()];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  if (event.repeat && event.timeStamp - lastKeyTime < MIN_REPEAT_INTERVAL_MS) return;
  lastKeyTime = event.timeStamp;
  action();
}

getById("settings").textContent = `${report.command} ${report.settings}` +
  (report.shards > 1 ? ` --shard ${report.shard}/${report.shards}` : "");
getById("search").oninput = applySearch;
for (const [id, key] of Object.entries(BUTTONS)) getById(id).onclick = KEYS[key];
addEventListener("hashchange", showAddressedView);
addEventListener("keydown", handleKey);

list.build();
buildOverview();
if (list.rows.length === 1 && !location.hash) history.replaceState(null, "", list.rows[0].link.hash);
showAddressedView();
