// Steps through the search of a counterexample's dungeons. A small dungeon shows all its levels
// side by side. A larger one shows the level that the route is on, beside a thumbnail of each.

const SMALL_DUNGEON_CELLS = 240;

/** @param {number} n @returns {string} */
const commas = (n) => n.toLocaleString("en");

/** @param {number} n @param {string} noun @returns {string} */
const counted = (n, noun) => `${commas(n)} ${noun}${n === 1 ? "" : "s"}`;

/** @param {number} n @param {number} low @param {number} high @returns {number} */
const clamp = (n, low, high) => Math.min(Math.max(n, low), high);

/** Sizes a cell so that a level fits a laptop's screen, with room beside it for any others. @param {Dungeon} d @returns {number} */
function cellPixels(d) {
  const fitting = Math.min(570 / d.rows, (d.levels === 1 ? 930 : 570) / d.cols);
  return Math.floor(clamp(fitting, 6, d.cells > 64 ? 34 : 52));
}

/**
 * Chooses the dungeon to open on. Only a wrong answer tells which one is at fault.
 * @param {Dungeon[]} dungeons @param {DOMStringMap} about @param {string} noun @returns {{index: number, why: string}}
 */
function firstToShow(dungeons, about, noun) {
  if (dungeons.length === 1) return { index: 0, why: "" };
  if (about.blame === "wrong") {
    return { index: clamp(Number(about.dungeon), 1, dungeons.length) - 1, why: `This is the first ${noun} that it gets wrong.` };
  }
  if (about.blame === "last") {
    return { index: dungeons.length - 1, why: `Which ${noun} it stopped on is not known. This is the last one.` };
  }
  const work = dungeons.map((d) => search(d).reached.at(-1) ?? 0);
  return {
    index: work.indexOf(work.reduce((a, b) => Math.max(a, b))),
    why: `The limit is for the whole file. This ${noun} has the most cells to search, but may not be at fault.`,
  };
}

/** Puts the controls, which are worded for Dungeon Master, into a problem's words. @param {HTMLElement} form @param {Words} words */
function reword(form, words) {
  const reworded = (/** @type {string} */ text) =>
    text.replace("minute", words.move).replace("Minute", capitalised(words.move)).replace("Dungeon", capitalised(words.maze));
  for (const name of ["title", "aria-label"]) {
    for (const control of all(form, `[${name}]`)) control.setAttribute(name, reworded(control.getAttribute(name)));
  }
  for (const label of all(form, ".worded")) label.textContent = reworded(label.textContent);
}

class Viewer {
  /** @type {LevelDrawing[]} one for each level */
  drawings = [];
  /** @type {LevelDrawing | null} the large drawing of a dungeon that has thumbnails */
  stage = null;
  minute = 0;
  /** The animation frame that Play waits for, or 0. */
  timer = 0;

  /** @param {HTMLElement} host whose data has the mazes, and says which one is at fault */
  constructor(host) {
    const { words, flat, mazes } = JSON.parse(host.dataset.viewer ?? ""), dungeons = /** @type {Dungeon[]} */ (mazes.map(unpackDungeon));
    /** @type {{words: Words, flat: boolean}} */
    this.problem = { words, flat };
    host.append(one(document, "#viewer").content.cloneNode(true));
    /** @type {HTMLFormElement} */
    this.form = one(host, "form");
    reword(this.form, words);
    this.first = firstToShow(dungeons, host.dataset, words.maze);
    this.found = search(dungeons[this.first.index]);

    const { dungeon, first, back, play, forward, last, minute, slider, speed } = this.form;
    dungeons.forEach((d, i) => {
      dungeon.add(new Option(`${dungeons.length > 1 ? `${i + 1} of ${dungeons.length}: ` : ""}${flat ? "" : `${d.levels}\xD7`}${d.rows}\xD7${d.cols}`));
    });
    dungeon.selectedIndex = this.first.index;
    dungeon.disabled = dungeons.length === 1;
    dungeon.onchange = () => {
      this.found = search(dungeons[dungeon.selectedIndex]);
      this.draw();
    };
    first.onclick = () => this.pauseAt(0);
    back.onclick = () => this.pauseAt(this.minute - 1);
    forward.onclick = () => this.pauseAt(this.minute + 1);
    last.onclick = () => this.pauseAt(this.lastMinute);
    slider.oninput = () => this.pauseAt(slider.valueAsNumber);
    minute.oninput = () => minute.value && this.pauseAt(Math.round(minute.valueAsNumber));
    minute.onblur = () => minute.value = this.minute;
    play.onclick = () => this.timer ? this.pauseAt(this.minute) : this.play();
    speed.onchange = () => this.timer && this.play();
    one(host, ".buttons").onclick = () => this.revealMap();
    slider.addEventListener("input", () => this.revealMap());
    this.form.onsubmit = (event) => event.preventDefault();
    this.draw();
  }

  get lastMinute() {
    return this.found.layers.length - 1;
  }

  /** Draws the chosen dungeon, with its search at the end. */
  draw() {
    const { form, problem, found, found: { d } } = this, small = d.levels === 1 || d.cells <= SMALL_DUNGEON_CELLS;
    form.slider.max = form.minute.max = this.lastMinute;
    form.className = [small ? "small" : "large", found.route.length ? "has-route" : "",
      found.route.some((cell) => locate(d, cell).level !== locate(d, found.route[0]).level) ? "has-stairs" : ""].join(" ");
    one(form, ".answer").textContent = found.route.length ? `The shortest route takes ${counted(this.lastMinute, problem.words.move)}.` : "There is no route.";
    one(form, ".why").textContent = form.dungeon.selectedIndex === this.first.index ? this.first.why : "";

    const levels = one(form, ".levels"), thumbnailPixels = Math.min(64 / Math.sqrt(d.rows * d.cols), 170 / Math.max(d.rows, d.cols));
    levels.replaceChildren();
    one(form, ".stage .window").replaceChildren();
    this.stage = null;
    this.drawings = Array.from({ length: d.levels }, (_, level) => {
      const figure = add(levels, small ? "figure" : "label");
      if (small) {
        if (!problem.flat) add(figure, "figcaption", { textContent: `Level ${level + 1}` });
        return this.drawLarge(add(figure, "div", { className: "window" }), level);
      }
      add(figure, "input", { type: "radio", name: "level", ariaLabel: `Level ${level + 1}`, onchange: () => this.pauseAt(this.minute, level) });
      add(figure, "span", { textContent: level + 1 });
      return new LevelDrawing(figure, found, level, thumbnailPixels, false, problem);
    });
    this.minute = 0;
    this.pauseAt(this.lastMinute);
  }

  /** @param {HTMLElement} frame @param {number} level @returns {LevelDrawing} */
  drawLarge(frame, level) {
    const { found, found: { d } } = this, pixels = cellPixels(d), drawing = new LevelDrawing(frame, found, level, pixels, true, this.problem);
    // On a narrow screen a square level shrinks to fit, while a strip keeps its height and scrolls.
    frame.style.setProperty("--least-width", `${d.cols * Math.min(pixels, d.rows > 8 ? 9 : 26)}px`);
    drawing.svg.onclick = (event) => {
      const minute = found.minutes[drawing.cellAt(event)];
      if (minute >= 0) this.pauseAt(minute, level);
    };
    return drawing;
  }

  /** @param {number} minute @param {number} [level] */
  pauseAt(minute, level) {
    cancelAnimationFrame(this.timer);
    this.timer = 0;
    this.form.play.textContent = "Play";
    this.form.position.ariaLive = "polite";
    this.show(minute, level);
  }

  play() {
    this.pauseAt(this.minute === this.lastMinute ? 0 : this.minute);
    this.form.play.textContent = "Pause";
    this.form.position.ariaLive = "off";
    const from = this.minute, started = performance.now();
    const frame = () => {
      const minute = from + Math.floor((performance.now() - started) / 1000 * this.form.speed.value);
      const closed = this.form.offsetParent === null;
      if (minute >= this.lastMinute || closed) return this.pauseAt(minute);
      if (minute !== this.minute) this.show(minute);
      this.timer = requestAnimationFrame(frame);
    };
    this.timer = requestAnimationFrame(frame);
  }

  /** @param {number} wanted a minute @param {number} [level] to show large, instead of the one that the route is on */
  show(wanted, level) {
    const { form, found, found: { d } } = this, minute = clamp(wanted, 0, this.lastMinute);
    const between = found.layers.slice(Math.min(minute, this.minute), Math.max(minute, this.minute) + 1).flat();
    for (const changed of new Set(between.map((cell) => locate(d, cell).level))) this.drawings[changed].show(minute);
    this.minute = form.slider.value = minute;
    if (form.minute.valueAsNumber !== minute) form.minute.value = minute;
    form.position.value = this.describe();

    level ??= locate(d, found.route[minute] ?? found.layers[minute][0]).level;
    all(form, ".levels > *").forEach((figure, i) => figure.classList.toggle("current", i === level));
    if (form.matches(".large")) this.showOnStage(level);
    this.scrollToTip(this.stage ?? this.drawings[level]);
  }

  /** @param {number} level */
  showOnStage(level) {
    if (this.stage?.level !== level) {
      const frame = one(this.form, ".stage .window");
      this.stage = this.drawLarge(frame, level);
      frame.replaceChildren(this.stage.svg);
      one(this.form, ".stage figcaption").textContent = `Level ${level + 1} of ${this.found.d.levels}`;
      this.form.level[level].checked = true;
    }
    this.stage.show(this.minute);
  }

  /** Scrolls a level that is wider than its frame and levels that are taller than theirs, but never the page. @param {LevelDrawing} drawing */
  scrollToTip({ svg, tip }) {
    const frame = /** @type {HTMLElement} */ (svg.parentElement), outer = frame.getBoundingClientRect(), inner = tip.getBoundingClientRect();
    if (inner.width === 0) return;
    if (inner.left < outer.left || inner.right > outer.right) frame.scrollLeft += inner.left - outer.left - outer.width / 2;

    const map = one(this.form, ".map"), shown = map.getBoundingClientRect(), level = svg.closest("figure")?.getBoundingClientRect() ?? inner;
    const wanted = level.height <= shown.height ? level : inner;
    if (wanted.top < shown.top || wanted.bottom > shown.bottom) map.scrollTop += (wanted.top + wanted.bottom - shown.top - shown.bottom) / 2;
  }

  /** On a phone, brings the whole map on screen below the controls. The page then stays still under the finger. */
  revealMap() {
    const map = one(this.form, ".map");
    if (getComputedStyle(map).maxHeight !== "none") map.scrollIntoView({ block: "nearest" });
  }

  /** @returns {string} */
  describe() {
    const { minute, problem: { words, flat }, found: { d, route, reached } } = this, ended = minute === this.lastMinute;
    const time = `${capitalised(words.move)} ${commas(minute)} of ${commas(this.lastMinute)}`, cells = `${counted(reached[minute], "cell")} reached`;
    if (route.length === 0) return `${time} \xB7 ${cells}${ended ? `, and no way to ${words.exitName}` : ""}`;
    const { level, row, col } = locate(d, route[minute]);
    const next = ended ? `at ${words.exitName}` : `then ${direction(d, route[minute], route[minute + 1])}`;
    return `${time} \xB7 ${flat ? "" : `level ${level + 1}, `}row ${row + 1}, column ${col + 1}, ${next} \xB7 ${cells}`;
  }
}
