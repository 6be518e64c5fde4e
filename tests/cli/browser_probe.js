// Appended to a report by test_browser.py. It uses the page through clicks and keys, and prints
// what it observed as one line.
(async () => {
  const find = (selector) => document.querySelector(selector);
  const findVisible = (selector) =>
    [...document.querySelectorAll(selector)].filter((node) => !node.closest("[hidden]"));
  const getTexts = (selector) => findVisible(selector).map((node) => node.textContent);
  const pressKey = (key) =>
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const waitForEvent = (name) => new Promise((resolve) => addEventListener(name, resolve, { once: true }));
  const getCaptions = () => findVisible("figcaption").map((node) => node.firstChild.data.trim()).join();
  const getListedNames = () => findVisible("#cases a").map((link) => link.title);
  // The heading on screen and the address.
  const getView = () => [getTexts("#name, #unknown-name")[0] ?? "overview", decodeURIComponent(location.hash)];
  const getTables = () => findVisible(".values tr").map((row) => [...row.cells].map((cell) => cell.textContent));
  const observed = { errors: [] };

  function search(text) {
    find("#search").value = text;
    find("#search").dispatchEvent(new Event("input"));
    return getListedNames();
  }

  async function openAddress(hash) {
    location.hash = hash;
    await waitForEvent("hashchange");
    return getView();
  }

  function probeOverview() {
    observed.firstView = getView();
    observed.order = getListedNames();
    observed.faults = findVisible("#faults button").map((button) => [...button.children].map((node) => node.textContent));
    observed.keys = getTexts("footer kbd");
    observed.byFault = findVisible("#faults button").map((button) => {
      button.click();
      const names = getListedNames();
      pressKey("o");
      return names;
    });
  }

  async function probeNavigation() {
    observed.steps = ["j", "ArrowDown", "ArrowRight", "k", "ArrowUp"].map((key) => (pressKey(key), getView()));
    find("#statuses [value=pass]").click();
    observed.byChip = [getListedNames(), getView()];
    find("#clear-filters").click();
    observed.bySearch = [search("MISSING"), getView()];
    observed.noMatch = [search("no-such-word"), getView()];
    observed.filteredAddress = await openAddress("#gx/right");
    find("#cases a").click();
    await waitForEvent("hashchange");
    observed.click = getView();
    observed.encodedAddress = await openAddress("#gx%2Fright");
    observed.unknownAddress = [await openAddress("#gx/righ"), getTexts("#similar a")];
  }

  async function probeViewer() {
    await openAddress(findVisible("#cases a").find((link) => link.title.includes("marquee")).hash);
    await Promise.all(findVisible("#panes img").map((image) => image.decode()));
    observed.text = find("#case").innerText;
    observed.captions = getCaptions();
    const diagnosis = find("#diagnosis").getBoundingClientRect();
    observed.diagnosisOnScreen = diagnosis.height > 0 && diagnosis.bottom <= innerHeight;

    const image = find("#panes img");
    const box = image.getBoundingClientRect();
    image.dispatchEvent(new PointerEvent("pointermove", {
      clientX: box.left + box.width * 20.5 / 32, clientY: box.top + box.height * 4.5 / 16, bubbles: true,
    }));
    observed.readout = getTexts("#readout > span");
    observed.smoothing = getComputedStyle(image).imageRendering;
    for (const key of "++++++") pressKey(key);
    observed.flips = [..."ffs"].map((key) => (pressKey(key), [getCaptions(), find("#zoom").textContent]));

    // Without a real click the browser denies the clipboard.
    navigator.clipboard.writeText = async (text) => (observed.clipboard = text);
    await find("#command .copy").onclick();
    observed.copyLabel = find("#command .copy").textContent;

    find("main").scrollTop = 200;
    const scrolled = find("main").scrollTop;
    pressKey("k");
    observed.scrollTops = [scrolled, find("main").scrollTop];
  }

  async function probeDetails() {
    observed.details = {};
    for (const name of ["gx/bump", "gx/palette", "n64/palette", "n64/reject"]) {
      await openAddress("#" + name);
      observed.details[name] = {
        difference: getTexts("#first-difference code"),
        rows: getTables(),
        directory: getTexts("[data-text=directory] code")[0],
        commands: getTexts(".command pre"),
        traces: getTexts("pre.trace"),
      };
    }
  }

  addEventListener("error", (event) => observed.errors.push(event.message));
  try {
    await waitForEvent("load");
    for (const probe of [probeOverview, probeNavigation, probeViewer, probeDetails]) await probe();
    observed.injected = find("marquee") !== null || "injected" in window;
    observed.requests = performance.getEntriesByType("resource").map((entry) => entry.name)
      .filter((name) => !name.startsWith("data:"));
  } catch (error) {
    observed.errors.push(`${error} ${error.stack}`);
  }
  // Firefox prints dump(), and Chromium the console.
  (window.dump ?? console.log)(`observed=${encodeURIComponent(JSON.stringify(observed))};\n`);
})();
