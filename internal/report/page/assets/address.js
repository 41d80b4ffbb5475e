// Keeps what the class's page shows in its address, so that a link, a reload and Back all restore it.

/**
 * @typedef {object} View
 * @property {string} name the text of the name filter
 * @property {string} verdict
 * @property {string} cause
 * @property {string} sort a column, after "-" if it is in descending order
 * @property {string[]} open the solutions whose rows are open
 */

/** @returns {View} */
function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const [name, verdict, cause, sort] = ["name", "verdict", "cause", "sort"].map((key) => fields.get(key) ?? "");
  return { name, verdict, cause, sort, open: fields.getAll("open") };
}

/** @param {View} view @param {boolean} replace whether to amend the last step of the history, instead of adding one */
function writeAddress(view, replace) {
  const fields = new URLSearchParams();
  for (const [key, values] of Object.entries(view)) {
    for (const value of [values].flat().filter(Boolean)) fields.append(key, value);
  }
  const address = new URL(location.href);
  address.hash = fields.toString().replaceAll("%2F", "/");
  if (address.href !== location.href) history[replace ? "replaceState" : "pushState"](null, "", address);
}
