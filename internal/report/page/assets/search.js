// Searches dungeons breadth first. A cell is its place in reading order, from 0.

/** @typedef {{levels: number, rows: number, cols: number, cells: number, start: number, exit: number, isOpen: (cell: number) => boolean}} Dungeon */

/** @typedef {{maze: string, move: string, start: string, exit: string, exitName: string}} Words the problem's own */

/**
 * @typedef {object} Search
 * @property {Dungeon} d
 * @property {Int32Array} minutes when each cell is reached, or -1 if that is after the search ends
 * @property {number[][]} layers the cells that each minute reaches
 * @property {number[]} route a shortest route from S to E, empty if there is none
 * @property {number[]} reached how many cells are reached up to each minute
 */

/** @param {Omit<Dungeon, "cells" | "isOpen"> & {open: string}} packed as viewer.go writes it @returns {Dungeon} */
function unpackDungeon({ levels, rows, cols, start, exit, open }) {
  const bits = atob(open), isOpen = (/** @type {number} */ cell) => (bits.charCodeAt(cell >> 3) >> (cell & 7) & 1) === 1;
  return { levels, rows, cols, start, exit, cells: levels * rows * cols, isOpen };
}

/** @param {Dungeon} d @param {number} cell @returns {{level: number, row: number, col: number}} each from 0 */
function locate(d, cell) {
  return { level: Math.floor(cell / (d.rows * d.cols)), row: Math.floor(cell / d.cols) % d.rows, col: cell % d.cols };
}

/** @param {Dungeon} d @param {number} from @param {number} to a neighbour of from @returns {string} */
function direction(d, from, to) {
  const a = locate(d, from), b = locate(d, to);
  const [back, on] = a.level !== b.level ? ["down", "up"] : a.row !== b.row ? ["north", "south"] : ["west", "east"];
  return to < from ? back : on;
}

/** @param {Dungeon} d @param {number} cell @returns {number[]} */
function openNeighbours(d, cell) {
  const area = d.rows * d.cols, { row, col } = locate(d, cell);
  return [
    cell - area, cell + area,
    row > 0 ? cell - d.cols : -1, row < d.rows - 1 ? cell + d.cols : -1,
    col > 0 ? cell - 1 : -1, col < d.cols - 1 ? cell + 1 : -1,
  ].filter((next) => next >= 0 && next < d.cells && d.isOpen(next));
}

/** Searches until the minute in which E is reached, or until no cell is left. @param {Dungeon} d @returns {Search} */
function search(d) {
  const { start, exit } = d;
  const minutes = new Int32Array(d.cells).fill(-1), parents = new Int32Array(d.cells);
  const layers = [[start]];
  minutes[start] = 0;
  while (minutes[exit] < 0) {
    const layer = [];
    for (const cell of layers[layers.length - 1]) {
      for (const next of openNeighbours(d, cell)) {
        if (minutes[next] >= 0) continue;
        minutes[next] = layers.length;
        parents[next] = cell;
        layer.push(next);
      }
    }
    if (layer.length === 0) break;
    layers.push(layer);
  }
  const route = [];
  for (let cell = exit; route.length <= minutes[exit]; cell = parents[cell]) route.push(cell);
  let count = 0;
  return { d, minutes, layers, route: route.reverse(), reached: layers.map((layer) => count += layer.length) };
}
