// The class's table: one tbody a solution. Every control changes the view, and the view alone decides what is shown.

const collator = new Intl.Collator(undefined, { numeric: true });

/** @param {string[]} paths @returns {string} the folders that all the paths start with */
function sharedFolder(paths) {
  /** @param {string} path */
  const parent = (path) => path.replace(/[^/\\]*[/\\]?$/, "");
  let folder = paths.length > 1 ? parent(paths[0]) : "";
  for (const path of paths) {
    while (!parent(path).startsWith(folder)) folder = parent(folder);
  }
  return folder;
}

/**
 * Sorts by the text of a column, or by the first number in it. Empty cells come last in either direction.
 * @param {Row[]} rows @param {HTMLTableCellElement} heading @param {number} sign @returns {Row[]}
 */
function sortRows(rows, heading, sign) {
  const numeric = heading.matches(".number, .line");
  return rows
    .map((row) => {
      const text = one(row.body, ".summary").cells[heading.cellIndex].textContent.trim();
      return { row, text, number: parseFloat(text.replace(/^\D+/, "")) };
    })
    .sort((a, b) => +!a.text - +!b.text || sign * (numeric ? a.number - b.number : collator.compare(a.text, b.text)) || 0)
    .map(({ row }) => row);
}

class ClassTable {
  /** @param {HTMLTableElement} table */
  constructor(table) {
    const bodies = [...table.tBodies], folder = sharedFolder(bodies.map((body) => body.dataset.name ?? ""));
    this.table = table;
    /** @type {Row[]} */
    this.rows = bodies.map((body) => {
      const { name = "", member, verdict = "", cause = "" } = body.dataset, { textContent: student } = one(body, ".student");
      const id = member ? `${name} ${member}` : name; // a group's rows share one solution
      if (!student) one(body, ".toggle").textContent = name.slice(folder.length);
      one(body, ".summary").onclick = (/** @type {MouseEvent} */ event) => {
        const selecting = event.detail > 0 && !getSelection()?.isCollapsed && body.rows[0].contains(getSelection()?.anchorNode ?? null);
        if (!selecting) this.toggle(id);
      };
      return { body, id, verdict, cause, names: fold(`${student}\n${member ? one(body, ".solution").textContent : name.slice(folder.length)}`) };
    });
    /** @type {HTMLTableCellElement[]} */
    this.headings = all(table, ":scope > thead th");
    this.headings.forEach((heading) => this.prepareColumn(heading));
    this.filters = new Filters(this.rows, folder, (change, replace) => this.change(change, replace));
    this.showHeadline(folder);

    /** @type {View} */
    this.view = { name: "", verdict: "", cause: "", sort: "", open: [] };
    /** @type {string | null} */
    this.sortedBy = null;
    this.followAddress();
    if (this.rows.length === 1 && !location.hash) this.change({ open: [this.rows[0].id] }, true);
    addEventListener("hashchange", () => this.followAddress());
    // After Back from another page, a browser may put old text in the search box.
    addEventListener("pageshow", () => this.followAddress());
  }

  /** Makes a column sort, or hides it if no row fills it. @param {HTMLTableCellElement} heading */
  prepareColumn(heading) {
    const { name } = one(heading, "button"), cells = this.rows.map((row) => one(row.body, ".summary").cells[heading.cellIndex]);
    heading.onclick = () => this.change({ sort: heading.ariaSort === "ascending" ? `-${name}` : name });
    if (name === "cause" || cells.some((cell) => cell.textContent)) return;
    for (const cell of [heading, ...cells]) cell.hidden = true;
  }

  /** @param {string} folder */
  showHeadline(folder) {
    const passed = this.rows.filter((row) => row.verdict === "AC").length;
    const partial = one(document, "#partial");
    let headline = this.rows.length ? `${commas(passed)} of ${commas(this.rows.length)} passed` : "No results";
    if (partial) { // a count of passes would be taken for the whole class's
      headline = "Partial results";
      partial.remove();
      add(one(document, "header"), "p", { id: "partial", textContent: partial.textContent });
    }
    one(document, "#headline").textContent = headline;
    one(document, "#folder").textContent = folder && ` \xB7 ${folder}`;
    document.title = `${one(document, "#problem").textContent}: ${headline}`;
    for (const part of all(document, "#overview, #toolbar")) part.hidden = this.rows.length < 2;
  }

  /** @param {Row[]} rows */
  showPoints(rows) {
    const points = rows.map((row) => parseFloat(one(row.body, ".points").textContent)).filter(isFinite).sort((a, b) => a - b);
    const median = (points[(points.length - 1) >> 1] + points[points.length >> 1]) / 2;
    one(document, "#marks").textContent = points.length > 1 ? `Points: median ${median}, from ${points[0]} to ${points.at(-1)}.` : "";
  }

  /** @param {string} id */
  toggle(id) {
    const { open } = this.view;
    this.change({ open: open.includes(id) ? open.filter((other) => other !== id) : [...open, id] });
  }

  /** @param {Partial<View>} change @param {boolean} [replace] */
  change(change, replace = false) {
    this.show({ ...this.view, ...change });
    writeAddress(this.view, replace);
  }

  /** Shows what the address says, and scrolls to a row that this opens. */
  followAddress() {
    const view = readAddress(), opened = view.open.findLast((id) => !this.view.open.includes(id));
    this.show(view);
    this.rows.find((row) => row.id === opened)?.body.scrollIntoView();
  }

  /** @param {View} view */
  show(view) {
    this.view = view;
    if (view.sort !== this.sortedBy) this.sort(view.sort);
    const shown = this.filters.show(view), visible = new Set(shown), open = new Set(view.open);
    this.showPoints(shown);
    for (const row of this.rows) {
      row.body.toggleAttribute("hidden", !visible.has(row));
      if (row.body.matches(".open") === open.has(row.id)) continue;
      one(row.body, ".toggle").ariaExpanded = String(row.body.classList.toggle("open"));
    }
    for (const row of shown.filter(({ id }) => open.has(id))) showResult(one(row.body, ".result"));
  }

  /** @param {string} order a column's name, after "-" for descending. Any other text means the first column. */
  sort(order) {
    const columns = this.headings.filter((heading) => !heading.hidden), descending = order.startsWith("-");
    const chosen = columns.find((heading) => one(heading, "button").name === order.replace("-", "")) ?? columns[0];
    for (const heading of columns) heading.ariaSort = heading !== chosen ? null : descending ? "descending" : "ascending";
    this.table.append(...sortRows(sortRows(this.rows, columns[0], 1), chosen, descending ? -1 : 1).map((row) => row.body));
    this.sortedBy = order;
  }
}

document.addEventListener("DOMContentLoaded", () => new ClassTable(one(document, "#results")));
