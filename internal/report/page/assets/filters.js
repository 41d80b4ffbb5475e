// The filters above the table. Each verdict and cause counts the rows that pass the other filters.

/**
 * @typedef {object} Row
 * @property {HTMLElement} body
 * @property {string} id the solution's full name, and the member of its group
 * @property {string} verdict
 * @property {string} cause
 * @property {string} names the student and the solution without the shared folder, folded
 */

const COMMONEST_CAUSES = 5;

/** Makes names equal that differ only in case, accents or composition. @param {string} text @returns {string} */
const fold = (text) => text.normalize("NFKD").replace(/[\u0300-\u036F]/g, "").normalize("NFC").toLowerCase();

/** @param {Row[]} rows @param {"verdict" | "cause"} key @returns {Map<string, number>} commonest first */
function countBy(rows, key) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const row of rows.filter((each) => each[key])) counts.set(row[key], (counts.get(row[key]) ?? 0) + 1);
  return new Map([...counts].sort((a, b) => b[1] - a[1]));
}

/**
 * Tests names for a word of a search. It must be a whole word if any row has it so, which tells s1 from s10.
 * @param {string} word @param {Row[]} rows @returns {(row: Row) => boolean}
 */
function matcher(word, rows) {
  const letter = "[\\p{L}\\p{N}\\p{M}]", boundary = `(?:(?<!${letter})|(?!${letter}))`;
  const whole = new RegExp(boundary + word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&") + boundary, "u");
  return rows.some((row) => whole.test(row.names)) ? (row) => whole.test(row.names) : (row) => row.names.includes(word);
}

class Filters {
  /**
   * @param {Row[]} rows @param {string} folder the prefix that the table leaves out
   * @param {(change: Partial<View>, replace?: boolean) => void} change
   */
  constructor(rows, folder, change) {
    this.rows = rows;
    this.folder = fold(folder);
    this.allCauses = false;
    /** @param {"verdict" | "cause"} key @param {string} value @returns {HTMLButtonElement} */
    const addButton = (key, value) => {
      const button = add(one(document, `#${key}s`), "button", { value });
      button.onclick = () => change({ [key]: button.ariaPressed === "true" ? "" : value });
      add(button, "span", { textContent: value });
      add(button, "b");
      return button;
    };
    this.verdicts = [...countBy(rows, "verdict").keys()].sort((a, b) => +(b === "AC") - +(a === "AC")).map((verdict) => {
      const button = addButton("verdict", verdict), share = add(one(document, "#shares"), "i");
      button.title = one(document, `.summary .badge[data-verdict="${CSS.escape(verdict)}"]`).title;
      button.dataset.verdict = share.dataset.verdict = verdict;
      return { button, share };
    });
    this.causes = [...countBy(rows, "cause").keys()].map((cause) => addButton("cause", cause));
    // The list keeps its height as filters shorten it, so that the search box stays under the cursor.
    one(document, "#causes").style.setProperty("--rows", Math.min(this.causes.length, COMMONEST_CAUSES));
    one(document, "#causes").parentElement.hidden = this.causes.length === 0;

    // One search is one step of the history, however many keys it takes.
    const box = one(document, "#search");
    let typed = "";
    box.oninput = () => {
      const continues = typed !== "" && typed === readAddress().name && box.value !== "";
      change({ name: typed = box.value }, continues);
    };
    box.onblur = () => typed = "";
    one(document, "#clear").onclick = () => {
      change({ name: "", verdict: "", cause: "" });
      box.focus();
    };
    one(document, "#all-causes").onclick = () => {
      this.allCauses = !this.allCauses;
      change({});
    };
  }

  /** @param {View} view @returns {Row[]} */
  select({ name, verdict, cause }) {
    const words = fold(name).trim().replace(this.folder, "").split(/\s+/).map((word) => matcher(word, this.rows));
    return this.rows.filter((row) =>
      words.every((matches) => matches(row)) && (!verdict || row.verdict === verdict) && (!cause || row.cause === cause));
  }

  /** Brings the filters up to date. @param {View} view @returns {Row[]} the rows that pass them */
  show(view) {
    const verdicts = countBy(this.select({ ...view, verdict: "" }), "verdict");
    for (const { button, share } of this.verdicts) {
      share.style.flexGrow = this.showCount(button, verdicts, view.verdict);
      share.hidden = !verdicts.has(button.value);
    }
    this.showCauses(countBy(this.select({ ...view, cause: "" }), "cause"), view.cause);

    const shown = this.select(view), box = one(document, "#search");
    const active = [view.name.trim() && `\u201C${view.name.trim()}\u201D`, view.verdict, view.cause].filter(Boolean);
    if (box.value !== view.name) box.value = view.name;
    one(document, "#clear").hidden = active.length === 0;
    one(document, "#shown").textContent = active.length === 0 ? counted(shown.length, "solution") :
      `${shown.length ? commas(shown.length) : "None"} of ${commas(this.rows.length)} match: ${active.join(" \xB7 ")}`;
    return shown;
  }

  /** @param {HTMLButtonElement} button @param {Map<string, number>} counts @param {string} chosen @returns {number} */
  showCount(button, counts, chosen) {
    const count = counts.get(button.value) ?? 0;
    one(button, "b").textContent = commas(count);
    button.ariaPressed = String(button.value === chosen);
    button.classList.toggle("none", count === 0);
    return count;
  }

  /** @param {Map<string, number>} counts @param {string} chosen */
  showCauses(counts, chosen) {
    const ranked = [...counts.keys()], [most] = counts.values(), list = one(document, "#causes");
    /** @param {HTMLButtonElement} button */
    const rank = (button) => counts.has(button.value) ? ranked.indexOf(button.value) : ranked.length;
    this.causes.sort((a, b) => rank(a) - rank(b)).forEach((button, i) => {
      const count = this.showCount(button, counts, chosen);
      button.style.setProperty("--share", `${count && count / most * 100}%`);
      button.hidden = button.value !== chosen && (count === 0 || (i >= COMMONEST_CAUSES && !this.allCauses));
      if (list.children[i] !== button) list.insertBefore(button, list.children[i]); // moving a button takes the focus from it
    });
    const more = one(document, "#all-causes");
    more.hidden = ranked.length <= COMMONEST_CAUSES;
    more.textContent = this.allCauses ? "Show fewer" : `Show all ${ranked.length}`;
    list.classList.toggle("empty", ranked.length === 0 && !chosen);
  }
}
