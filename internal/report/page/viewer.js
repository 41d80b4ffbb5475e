// @ts-check
"use strict";

// Draws the dungeons of a counterexample, with a slider that steps through the search.

/** @typedef {{levels: number, rows: number, cols: number, cells: string}} Dungeon */
/** @typedef {{minutes: Int32Array, route: number[], last: number}} Search */

/** @param {string} text @returns {Dungeon[]} */
function parseDungeons(text) {
  return [...text.matchAll(/(\d+) (\d+) (\d+)([#.SE\s]+)/g)]
    .map(([, levels, rows, cols, body]) => ({ levels: +levels, rows: +rows, cols: +cols, cells: body.replace(/\s/g, "") }))
    .filter((d) => d.cells.length === d.levels * d.rows * d.cols && d.cells.includes("S") && d.cells.includes("E"));
}

/** @param {Dungeon} d @param {number} cell @returns {number[]} */
function openNeighbours(d, cell) {
  const area = d.rows * d.cols, row = Math.floor(cell / d.cols) % d.rows, col = cell % d.cols;
  return [
    cell - area, cell + area,
    row > 0 ? cell - d.cols : -1, row < d.rows - 1 ? cell + d.cols : -1,
    col > 0 ? cell - 1 : -1, col < d.cols - 1 ? cell + 1 : -1,
  ].filter((next) => next >= 0 && next < d.cells.length && d.cells[next] !== "#");
}

/** @param {Dungeon} d @returns {Search} */
function search(d) {
  const minutes = new Int32Array(d.cells.length).fill(-1), exit = d.cells.indexOf("E");
  const queue = [d.cells.indexOf("S")], parents = new Int32Array(d.cells.length);
  minutes[queue[0]] = 0;
  for (const cell of queue) {
    for (const next of openNeighbours(d, cell).filter((n) => minutes[n] < 0)) {
      minutes[next] = minutes[cell] + 1;
      parents[next] = cell;
      queue.push(next);
    }
  }
  if (minutes[exit] < 0) return { minutes, route: [], last: minutes[queue[queue.length - 1]] };
  const route = [exit];
  for (let cell = exit; minutes[cell] > 0; cell = parents[cell]) route.push(parents[cell]);
  return { minutes, route: route.reverse(), last: minutes[exit] };
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Element} parent @param {Tag} tag @param {object} [properties]
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function add(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

/** Paints the search as it stands at one minute.
 * @param {CanvasRenderingContext2D[]} contexts @param {number} cellSize @param {Dungeon} d @param {Search} found @param {number} minute */
function paint(contexts, cellSize, d, found, minute) {
  const style = getComputedStyle(document.documentElement), area = d.rows * d.cols;
  const [open, seen, front, route, start, exit] =
    ["open", "seen", "front", "route", "start", "exit"].map((name) => style.getPropertyValue("--" + name));
  /** @param {number} cell @returns {[CanvasRenderingContext2D, number, number]} */
  const centre = (cell) =>
    [contexts[Math.floor(cell / area)], (cell % d.cols + 0.5) * cellSize, (Math.floor(cell % area / d.cols) + 0.5) * cellSize];
  /** @param {number} cell @param {string} colour @param {number} side */
  const square = (cell, colour, side) => {
    const [context, x, y] = centre(cell);
    context.fillStyle = colour;
    context.fillRect(x - side / 2, y - side / 2, side, side);
  };
  /** @param {number} cell @param {string} text @param {string} colour @param {number} size */
  const letter = (cell, text, colour, size) => {
    const [context, x, y] = centre(cell);
    Object.assign(context, { fillStyle: colour, font: `bold ${size}px sans-serif`, textAlign: "center", textBaseline: "middle" });
    context.fillText(text, x, y + size / 16);
  };

  for (const context of contexts) context.clearRect(0, 0, d.cols * cellSize, d.rows * cellSize);
  found.minutes.forEach((reached, cell) => {
    if (d.cells[cell] === "#") return;
    square(cell, reached < 0 || reached > minute ? open : reached === minute ? front : seen, cellSize > 12 ? cellSize - 1 : cellSize);
  });
  found.route.slice(0, minute).forEach((cell, i) => {
    const next = found.route[i + 1], [context, x, y] = centre(cell), [nextContext, toX, toY] = centre(next);
    if (context !== nextContext) {
      square(next, route, cellSize * 0.4);
      return cellSize > 12 ? letter(cell, next > cell ? "\u25B2" : "\u25BC", route, cellSize * 0.8) : square(cell, route, cellSize * 0.8);
    }
    Object.assign(context, { strokeStyle: route, lineWidth: Math.max(1, cellSize / 5), lineCap: "round" });
    context.beginPath();
    context.moveTo(x, y);
    context.lineTo(toX, toY);
    context.stroke();
  });
  for (const [name, colour] of [["S", start], ["E", exit]]) {
    const side = Math.max(cellSize * 0.75, 13);
    square(d.cells.indexOf(name), colour, side);
    letter(d.cells.indexOf(name), name, "#fff", side * 0.8);
  }
}

/** @param {HTMLElement} host @param {Dungeon[]} dungeons @param {number} index */
function showDungeon(host, dungeons, index) {
  const d = dungeons[index], found = search(d);
  host.replaceChildren();
  const controls = add(host, "div", { className: "controls" });
  const picker = add(controls, "select", { ariaLabel: "Dungeon", disabled: dungeons.length < 2 });
  dungeons.forEach((each, i) => picker.add(new Option(`Dungeon ${i + 1}: ${each.levels}\xD7${each.rows}\xD7${each.cols}`)));
  picker.selectedIndex = index;
  picker.onchange = () => showDungeon(host, dungeons, picker.selectedIndex);
  const slider = add(controls, "input", { type: "range", min: 0, max: found.last, value: found.last, ariaLabel: "Minute of the search" });
  const status = add(controls, "output");

  const key = add(host, "p", { className: "key" });
  for (const [colour, meaning] of [["rock", "rock"], ["open", "not reached"], ["seen", "searched"], ["front", "this minute"],
    ["route", "shortest route (\u25B2 to the next level, \u25BC to the previous)"]]) {
    add(key, "span", { textContent: meaning, style: `--swatch: var(--${colour})` });
  }

  const cellSize = Math.max(2, Math.min(32, Math.floor(210 / Math.max(d.rows, d.cols)))), levels = add(host, "div", { className: "levels" });
  const contexts = Array.from({ length: d.levels }, (_, level) => {
    const figure = add(levels, "figure"), scale = Math.ceil(devicePixelRatio);
    add(figure, "figcaption", { textContent: `level ${level + 1}` });
    const canvas = add(figure, "canvas", { width: d.cols * cellSize * scale, height: d.rows * cellSize * scale });
    canvas.style.width = `${d.cols * cellSize}px`;
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.scale(scale, scale);
    return context;
  });

  const update = () => {
    const minute = slider.valueAsNumber, count = found.minutes.filter((m) => m >= 0 && m <= minute).length;
    const ending = minute < found.last ? "" : found.route.length ? ", escaped" : ", trapped";
    status.textContent = `Minute ${minute} of ${found.last}${ending}. Cells reached: ${count}`;
    paint(contexts, cellSize, d, found, minute);
  };
  slider.oninput = update;
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", update);
  update();
}
