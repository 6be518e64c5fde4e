// The images of one case. They zoom and scroll together.

const IMAGE_CAPTIONS = {
  expected: "",
  actual: "",
  difference: "by channel, brightened",
  counted: "red is wrong",
};
const ZOOM_LEVELS = [0.125, 0.25, 0.5, 0.75, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48];

const viewer = {
  result: null,
  panes: [],
  zoom: 1,
  flipped: null, // the kind of image that the flip view shows, or null when side by side
  marked: null, // a pixel

  show(result) {
    this.result = result;
    this.marked = result.worst ?? null;
    this.panes = Object.keys(IMAGE_CAPTIONS)
      .filter((kind) => result[kind + "_png"])
      .map((kind) => this.createPane(kind));
    getById("viewer").hidden = this.panes.length === 0;
    getById("to-worst").hidden = !result.worst;
    getById("flip").hidden = getById("side-by-side").hidden = this.panes.length < 2;
    getById("panes").replaceChildren(...this.panes.map((pane) => pane.figure));
    getById("legend").replaceChildren(
      ...Object.entries(result.pixels ?? {}).map(([kind, count]) =>
        createElement("li", {}, createSwatch(report.legend[kind]), `${count} ${kind}`)));
    this.setFlipped(this.panes.length < 2 ? null : this.flipped);
    this.zoomToFit();
  },

  createPane(kind) {
    // A PNG's header gives its size, so the layout need not wait for the image.
    const header = Uint8Array.from(atob(this.result[kind + "_png"].slice(0, 32)),
                                   (c) => c.charCodeAt(0));
    const [width, height] = [16, 20].map((at) => new DataView(header.buffer).getUint32(at));
    const image = createElement("img", { src: getImageUrl(this.result, kind), alt: kind });
    const mark = createElement("div", { className: "mark" });
    const sheet = createElement("div", { className: "sheet" }, image, mark);
    const frame = createElement("div", { className: "window" }, sheet);
    const caption = createElement("figcaption", {}, kind[0].toUpperCase() + kind.slice(1) + " ",
      createElement("span", { className: "quiet" }, IMAGE_CAPTIONS[kind] || `${width}x${height}`));
    const figure = createElement("figure", {}, caption, frame);
    const pane = { kind, width, height, image, mark, frame, figure };

    image.onload = () => this.mark(this.marked);
    image.draggable = false;
    frame.onscroll = () => this.syncScroll(pane);
    sheet.onpointermove = (event) => this.mark(this.getPixelAt(pane, event));
    sheet.onclick = () => this.flipped && this.flip();
    sheet.ondblclick = () => this.flipped || this.stepZoom(2);
    return pane;
  },

  getPixelAt(pane, event) {
    const box = pane.image.getBoundingClientRect();
    const toCoordinate = (offset, size) => Math.max(0, Math.min(size - 1, Math.floor(offset / this.zoom)));
    return { x: toCoordinate(event.clientX - box.left, pane.width),
             y: toCoordinate(event.clientY - box.top, pane.height) };
  },

  getColorAt(kind, { x, y }) {
    const pane = this.panes.find((other) => other.kind === kind);
    if (!pane?.image.naturalWidth || !pane.image.complete || x >= pane.width || y >= pane.height)
      return null;
    if (!pane.pixels) {
      const canvas = createElement("canvas", { width: pane.width, height: pane.height });
      pane.pixels = canvas.getContext("2d", { willReadFrequently: true });
      pane.pixels.drawImage(pane.image, 0, 0);
    }
    return pane.pixels.getImageData(x, y, 1, 1).data.slice(0, 3);
  },

  // Outlines a pixel in every image, and shows its values.
  mark(pixel) {
    this.marked = pixel;
    for (const { mark, width, height } of this.panes) {
      mark.hidden = !pixel || pixel.x >= width || pixel.y >= height;
      const side = Math.max(this.zoom, 1);
      if (pixel)
        Object.assign(mark.style, { left: `${pixel.x * this.zoom}px`, top: `${pixel.y * this.zoom}px`,
                                    width: `${side}px`, height: `${side}px` });
    }
    getById("readout").replaceChildren(...(pixel ? this.describePixel(pixel) : ["Point at a pixel"]));
  },

  describePixel(pixel) {
    const [expected, actual, counted] =
      ["expected", "actual", "counted"].map((kind) => this.getColorAt(kind, pixel));
    const parts = [createElement("span", {}, `(${pixel.x}, ${pixel.y})`)];
    if (expected) parts.push(createColorText("expected", formatHexColor(expected)));
    if (actual) parts.push(createColorText("actual", formatHexColor(actual)));
    if (expected && actual) {
      const steps = [...actual].map((value, i) => value - expected[i]);
      parts.push(createElement("span", {}, steps.map((step) => (step > 0 ? "+" : "") + step).join(" ")));
    }
    if (counted) {
      const kind = Object.keys(report.legend).find((name) => report.legend[name] === formatHexColor(counted));
      parts.push(createElement("span", {}, kind ?? "equal"));
    }
    return parts;
  },

  syncScroll(sourcePane) {
    if (sourcePane.figure.hidden) return;
    for (const { frame } of this.panes) {
      if (frame !== sourcePane.frame) frame.scrollTo(sourcePane.frame.scrollLeft, sourcePane.frame.scrollTop);
    }
  },

  getVisiblePane() {
    return this.panes.find((pane) => !pane.figure.hidden);
  },

  // The image position in the middle of the visible pane.
  getCenter() {
    const { frame, image } = this.getVisiblePane();
    return { x: (frame.scrollLeft + Math.min(frame.clientWidth, image.width) / 2) / this.zoom,
             y: (frame.scrollTop + Math.min(frame.clientHeight, image.height) / 2) / this.zoom };
  },

  scrollToCenter({ x, y }) {
    for (const { frame } of this.panes)
      frame.scrollTo(x * this.zoom - frame.clientWidth / 2, y * this.zoom - frame.clientHeight / 2);
  },

  // Keeps the marked pixel in the middle, as far as the edges allow.
  setZoom(zoom) {
    if (this.panes.length === 0) return;
    this.zoom = zoom;
    getById("zoom").textContent = `${zoom}x`;
    for (const { image, width, height } of this.panes)
      Object.assign(image.style, { width: `${width * zoom}px`, height: `${height * zoom}px` });
    this.mark(this.marked);
    this.scrollToCenter(this.marked ? { x: this.marked.x + 0.5, y: this.marked.y + 0.5 } : this.getCenter());
  },

  stepZoom(steps) {
    const index = ZOOM_LEVELS.indexOf(this.zoom) + steps;
    this.setZoom(ZOOM_LEVELS[Math.max(0, Math.min(ZOOM_LEVELS.length - 1, index))]);
  },

  zoomToFit() {
    if (this.panes.length === 0) return;
    const maxWidth = this.getVisiblePane().frame.offsetWidth - 2;
    const maxHeight = Math.max(260, innerHeight * 0.6);
    const fits = (zoom) => this.panes.every(({ width, height }) =>
      width * zoom <= maxWidth && height * zoom <= (zoom > 1 && !this.flipped ? maxHeight / 2 : maxHeight));
    getById("panes").style.setProperty("--window-height", `${maxHeight + 2}px`);
    this.setZoom(ZOOM_LEVELS.filter(fits).pop() ?? ZOOM_LEVELS[0]);
  },

  setFlipped(kind) {
    this.flipped = kind;
    for (const pane of this.panes) pane.figure.hidden = kind !== null && pane.kind !== kind;
    getById("panes").classList.toggle("single", kind !== null);
    getById("flip").setAttribute("aria-pressed", kind !== null);
    getById("side-by-side").setAttribute("aria-pressed", kind === null);
  },

  isMarkVisible() {
    const { frame, mark } = this.getVisiblePane();
    const [outer, inner] = [frame, mark].map((node) => node.getBoundingClientRect());
    return !mark.hidden && inner.right > outer.left && inner.left < outer.right &&
      inner.bottom > outer.top && inner.top < outer.bottom;
  },

  // Keeps the zoom and the position. If the pane becomes narrower, the marked pixel stays in view.
  switchLayout(kind) {
    if (this.panes.length < 2) return;
    const center = this.flipped && !kind && this.isMarkVisible() ? this.marked : this.getCenter();
    this.setFlipped(kind);
    this.scrollToCenter(center);
  },

  flip() {
    this.switchLayout(this.flipped === "actual" ? "expected" : "actual");
  },

  zoomToWorstPixel() {
    if (!this.result?.worst) return;
    this.marked = this.result.worst;
    this.setZoom(Math.max(this.zoom, 16));
  },
};
