// Draws one level as SVG, in which a cell is one unit. The style sheet gives the colours,
// so a drawing follows the theme and prints sharp.

class LevelDrawing {
  /**
   * @param {Element} parent @param {Search} found @param {number} level
   * @param {number} pixels the size of a cell on a wide screen
   * @param {boolean} labelled whether to number the rows and columns
   * @param {{words: Words, flat: boolean}} problem
   */
  constructor(parent, found, level, pixels, labelled, { words, flat }) {
    const d = this.d = found.d;
    this.found = found;
    this.level = level;
    /** The minutes at which the route is on this level. */
    this.visits = [];
    for (let cell = level * d.rows * d.cols, end = cell + d.rows * d.cols; cell < end; cell++) {
      if (found.route[found.minutes[cell]] === cell) this.visits.push(found.minutes[cell]);
    }

    const pixel = 1 / pixels, before = labelled ? 22 * pixel : 0, after = labelled ? 4 * pixel : 0;
    const width = before + d.cols + after, height = before + d.rows + after;
    this.svg = addShape(parent, "svg", {
      role: "img", "aria-label": flat ? capitalised(words.maze) : `Level ${level + 1}`, viewBox: `${-before} ${-before} ${width} ${height}`,
      style: `--pixel: ${pixel}px; --width: ${width * pixels}px`,
    });
    /** @param {string} name @param {string} [path] */
    const layer = (name, path = "") => addShape(this.svg, "path", { class: name, d: path });
    this.floor = layer("floor", `M0 0h${d.cols}v${d.rows}H0z`);
    this.seen = layer("seen");
    this.front = layer("front");
    layer("rock", this.cellsWhere((cell) => !d.isOpen(cell)));
    if (labelled) this.drawGrid(pixel);
    this.crosshair = layer("crosshair");
    layer("ahead", this.routeUpTo(Infinity).line);
    this.route = { line: layer("walked"), arrival: layer("arrival"), up: layer("up"), down: layer("down") };
    this.tip = addShape(this.svg, "circle", { class: "tip", r: labelled ? Math.max(0.3, 8 * pixel) : 6 * pixel, style: "display: none" });
    this.drawEnds(labelled ? Math.max(0.2, 7 * pixel) : 5 * pixel, labelled, words);
  }

  /** @param {number} pixel */
  drawGrid(pixel) {
    const { rows, cols } = this.d, every = pixel > 1 / 17 ? 5 : 1;
    let path = "";
    for (let col = 0; col <= cols; col++) path += `M${col} 0v${rows}`;
    for (let row = 0; row <= rows; row++) path += `M0 ${row}h${cols}`;
    addShape(this.svg, "path", { class: "grid", d: path });
    for (let n = every; cols > 1 && n <= cols; n += every) this.drawText("axis", `${n}`, n - 0.5, -11 * pixel, 10 * pixel);
    for (let n = every; rows > 1 && n <= rows; n += every) this.drawText("axis", `${n}`, -13 * pixel, n - 0.5, 10 * pixel);
  }

  /** S and E sit on the corner of their cell, clear of the route. @param {number} radius @param {boolean} labelled @param {Words} words */
  drawEnds(radius, labelled, words) {
    for (const end of /** @type {const} */ (["exit", "start"])) {
      const { level, row, col } = locate(this.d, this.d[end]), inset = labelled ? 0.35 - radius : 0.5;
      if (level !== this.level) continue;
      addShape(this.svg, "circle", { class: `end ${end}`, cx: col + inset, cy: row + inset, r: radius });
      this.drawText("letter", words[end], col + inset, row + inset, radius * 1.45);
    }
  }

  /**
   * Scales text down from 16px, since browsers round or refuse a font size below one unit.
   * @param {string} name @param {string} text @param {number} x @param {number} y @param {number} size
   */
  drawText(name, text, x, y, size) {
    addShape(this.svg, "text", { class: name, transform: `translate(${x} ${y}) scale(${size / 16})` }).textContent = text;
  }

  /** @param {(cell: number) => boolean} test @returns {string} a path with a rectangle for each run of such cells in a row */
  cellsWhere(test) {
    const { rows, cols } = this.d;
    let path = "";
    for (let row = 0; row < rows; row++) {
      for (let col = 0, run = 0; col <= cols; col++) {
        if (col < cols && test((this.level * rows + row) * cols + col)) {
          run++;
        } else if (run > 0) {
          path += `M${col} ${row}v1h${-run}v-1z`;
          run = 0;
        }
      }
    }
    return path;
  }

  /** @param {number} minute @returns {Record<string, string>} the paths of the route's steps on this level */
  routeUpTo(minute) {
    const { d, found: { route } } = this, paths = { line: "", arrival: "", up: "", down: "" };
    for (const at of this.visits.filter((visit) => visit <= minute)) {
      const { row, col } = locate(d, route[at]), centre = `M${col + 0.5} ${row + 0.5}`;
      const from = at > 0 ? locate(d, route[at - 1]) : null, next = at + 1 < route.length ? direction(d, route[at], route[at + 1]) : "";
      if (from?.level === this.level) paths.line += `${centre}L${from.col + 0.5} ${from.row + 0.5}`;
      if (next === "up") paths.up += `${centre}m0-.34l.32.58h-.64z`;
      else if (next === "down") paths.down += `${centre}m0 .34l.32-.58h-.64z`;
      else if (from && from.level !== this.level) paths.arrival += `${centre}m-.17 0a.17.17 0 1 0 .34 0a.17.17 0 1 0-.34 0`;
    }
    return paths;
  }

  /** Shows the search as it stands at a minute. @param {number} minute */
  show(minute) {
    const { d, found: { minutes, route } } = this, paths = this.routeUpTo(minute);
    this.seen.setAttribute("d", this.cellsWhere((cell) => minutes[cell] >= 0 && minutes[cell] < minute));
    this.front.setAttribute("d", this.cellsWhere((cell) => minutes[cell] === minute));
    for (const [name, shape] of Object.entries(this.route)) shape.setAttribute("d", paths[name]);

    const { level, row, col } = locate(d, route[minute] ?? -1), here = level === this.level;
    this.tip.style.display = here ? "" : "none";
    this.tip.setAttribute("transform", `translate(${col + 0.5} ${row + 0.5})`);
    this.crosshair.setAttribute("d", here ? `M0 ${row}h${d.cols}v1H0zM${col} 0v${d.rows}h1V0z` : "");
  }

  /** @param {MouseEvent} event @returns {number} the cell under the pointer, or -1 */
  cellAt(event) {
    const { rows, cols } = this.d, box = this.floor.getBoundingClientRect();
    const row = Math.floor((event.clientY - box.top) / box.height * rows), col = Math.floor((event.clientX - box.left) / box.width * cols);
    return row < 0 || row >= rows || col < 0 || col >= cols ? -1 : (this.level * rows + row) * cols + col;
  }
}
