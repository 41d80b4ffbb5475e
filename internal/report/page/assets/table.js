// @ts-check

// Sorts, filters and opens the rows. Each solution is one tbody.

/** @param {ParentNode} parent @param {string} selector @returns {any} */
const one = (parent, selector) => parent.querySelector(selector);

/** @param {HTMLElement} pre @param {HTMLElement} button */
async function copyText(pre, button) {
  try {
    await navigator.clipboard.writeText(pre.textContent);
    button.textContent = "Copied";
  } catch {
    getSelection()?.selectAllChildren(pre);
    button.textContent = document.execCommand("copy") ? "Copied" : "Selected: press Ctrl+C";
  }
}

/** Marks the lines of an output that differ from the other output. @param {HTMLElement} pre @param {HTMLElement} other */
function markDifferences(pre, other) {
  const [lines, others] = [pre, other].map((each) => each.textContent.split("\n"));
  pre.replaceChildren();
  lines.forEach((line, i) => {
    if (i > 0) pre.append("\n");
    if (line) add(pre, line.trimEnd() === others[i]?.trimEnd() ? "span" : "mark", { textContent: line });
  });
}

/** @param {HTMLElement} body */
function toggleRow(body) {
  const detail = one(body, ".detail"), viewer = one(body, ".viewer");
  detail.hidden = !detail.hidden;
  one(body, ".open").ariaExpanded = String(!detail.hidden);
  if (!viewer || viewer.hasChildNodes()) return;
  markDifferences(one(body, ".expected"), one(body, ".got"));
  markDifferences(one(body, ".got"), one(body, ".expected"));
  one(body, ".copy").onclick = () => copyText(one(body, ".input"), one(body, ".copy"));
  const dungeons = parseDungeons(one(body, ".input").textContent);
  if (dungeons.length) showDungeon(viewer, dungeons, Math.min(Math.max(+viewer.dataset.dungeon, 1), dungeons.length) - 1);
}

/** @param {HTMLElement[]} bodies @param {string} key @returns {[string, number][]} */
function countBy(bodies, key) {
  const values = bodies.map((body) => body.dataset[key] ?? "").filter(Boolean);
  return [...Map.groupBy(values, String)].map(([value, same]) => [value, same.length]).sort((a, b) => b[1] - a[1]);
}

document.addEventListener("DOMContentLoaded", () => {
  /** @type {HTMLTableElement} */
  const table = one(document, "#results");
  const bodies = [...table.tBodies], [search, verdict, cause] = ["#search", "#verdict", "#cause"].map((id) => one(document, id));

  for (const select of [verdict, cause]) {
    for (const [value, count] of countBy(bodies, select.id)) select.add(new Option(`${value} (${count})`, value));
  }
  const filter = () => {
    for (const body of bodies) {
      body.hidden = !one(body, ".summary").textContent.toLowerCase().includes(search.value.trim().toLowerCase()) ||
        [verdict, cause].some((select) => select.value && body.dataset[select.id] !== select.value);
    }
    const shown = bodies.filter((body) => !body.hidden);
    one(document, "#tally").textContent = [`${shown.length} of ${bodies.length} shown`,
      ...countBy(shown, "verdict").map(([name, count]) => `${count} ${name}`)].join(" \xB7 ");
  };
  for (const control of [search, verdict, cause]) control.oninput = filter;
  filter();

  const collator = new Intl.Collator(undefined, { numeric: true }), headings = [...table.querySelectorAll("th")];
  for (const heading of headings) {
    const key = one(heading, "button").dataset.key;
    heading.onclick = () => {
      const sign = heading.ariaSort === "ascending" ? -1 : 1;
      for (const other of headings) other.ariaSort = null;
      heading.ariaSort = sign > 0 ? "ascending" : "descending";
      table.append(...bodies.sort((a, b) => sign * collator.compare(a.dataset[key] ?? "", b.dataset[key] ?? "")));
    };
  }

  for (const body of bodies) one(body, ".summary").onclick = () => toggleRow(body);
  if (bodies.length === 1) toggleRow(bodies[0]);
});
