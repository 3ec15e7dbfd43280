"use strict";

const data = JSON.parse(document.getElementById("data").textContent);

// Children that are strings stay text, whatever they hold.
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function tableRow(cells) {
  return html("tr", {}, ...cells.map((cell) => html("td", {}, cell)));
}

