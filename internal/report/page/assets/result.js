// A result's Copy buttons, scrolling boxes and viewers. They are set up only when it is first shown.

const COPIED_MILLIS = 2000;

/** @param {HTMLButtonElement} button */
function enableCopy(button) {
  const pre = one(/** @type {Element} */ (button.closest(".copyable")), "pre");
  let timer = 0;
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(pre.textContent);
      button.textContent = "Copied";
    } catch {
      // A page that is served over plain HTTP, or in a frame, may not use the clipboard.
      getSelection()?.selectAllChildren(pre);
      button.textContent = document.execCommand("copy") ? "Copied" : "Selected: press Ctrl+C";
    }
    clearTimeout(timer);
    timer = setTimeout(() => button.textContent = "Copy", COPIED_MILLIS);
  };
}

/** Puts a line in the middle of a box that is not yet scrolled. @param {HTMLElement} box @param {HTMLElement | null} line */
function scrollToLine(box, line) {
  if (line && box.scrollTop === 0) box.scrollTop += line.getBoundingClientRect().top - box.getBoundingClientRect().top - box.clientHeight / 2;
}

/** @param {HTMLElement} result */
function enableControls(result) {
  result.classList.add("enabled");
  all(result, ".copy").forEach(enableCopy);
  for (const host of all(result, ".viewer")) new Viewer(host);
}

/** Call this whenever a result comes into view: a box forgets its scrolling when it is hidden or moved. @param {HTMLElement} result */
function showResult(result) {
  if (!result.matches(".enabled")) enableControls(result);
  for (const box of all(result, ".outputs")) scrollToLine(box, one(box, ".differs"));
  for (const box of all(result, ".given")) scrollToLine(box, one(box, ".badge:not([data-verdict=AC])"));
  for (const box of all(result, ".stderr pre")) box.scrollTop ||= box.scrollHeight;
}

// The page is not laid out until it has all arrived, which is quicker and does not flicker.
document.documentElement.classList.add("scripted", "loading");
document.addEventListener("DOMContentLoaded", () => {
  document.documentElement.classList.remove("loading");
  all(document, ".single .result").forEach(showResult);
});
