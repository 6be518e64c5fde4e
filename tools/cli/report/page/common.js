// What the page's scripts share. Text from the results enters the page only as text nodes, never
// as markup.
"use strict";

const getById = (id) => document.getElementById(id);
const report = JSON.parse(getById("results").textContent);

function createElement(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function createSwatch(color) {
  const node = createElement("i", { className: "swatch" });
  node.style.backgroundColor = color;
  return node;
}

const formatHexColor = (rgb) => "#" + [...rgb].map((v) => v.toString(16).padStart(2, "0")).join("");
const createColorText = (label, color) => createElement("span", {}, `${label} `, createSwatch(color), color);
const getImageUrl = (result, kind) => "data:image/png;base64," + result[kind + "_png"];
const formatCount = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
