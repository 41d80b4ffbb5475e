// @ts-check
"use strict";

// Short names for finding and making elements, and for wording them. The scripts of a page are joined into one, with this first.

/** @param {ParentNode} parent @param {string} selector @returns {any} */
const one = (parent, selector) => parent.querySelector(selector);

/** @param {ParentNode} parent @param {string} selector @returns {any[]} */
const all = (parent, selector) => [...parent.querySelectorAll(selector)];

/** @param {Element} parent @param {string} tag @param {object} [properties] @returns {any} */
const add = (parent, tag, properties) => parent.appendChild(Object.assign(document.createElement(tag), properties));

/** @param {Element} parent @param {string} tag @param {Record<string, string | number>} attributes @returns {SVGElement} */
function addShape(parent, tag, attributes) {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, String(value));
  return parent.appendChild(shape);
}

/** @param {string} word @returns {string} */
const capitalised = (word) => word[0].toUpperCase() + word.slice(1);
