// Playing one game, or two in step: the clock, pausing and stepping, and the keys.

/** A page that was hidden or held up does not catch up on more than this many ms. */
const LONGEST_TICK = 100;
/** A game that is this many ms late with a tick no longer holds the other back. */
const LONGEST_WAIT = 200;
const SPEEDS = { label: "Speed", options: ["1", "4", "15", "60"], titles: ["1", "1/4", "1/15", "1/60"], default: "1" };
const TOUCH_KEYS = [["Left", "◀", "Left"], ["Right", "▶", "Right"], ["Up", "▲", "Up"], ["Down", "▼", "Down"], ["Space", "Jump", "Jump"], ["X", "Attack", "Attack"]];
const GAME_KEY = /^(?:Arrow(Left|Right|Up|Down)|(Space)|Key([WASDXCFE]))$/;

class Player {
  /** @type {Playback} */
  #playback = matchMedia("(prefers-reduced-motion: reduce)").matches ? "paused" : "running";
  /** Steps that have been asked for, and not yet made. @type {Playback[]} */
  #steps = [];
  /** For each game, what its next tick takes along. @type {Map<Game, {ms: number, keys: [string, boolean][], busySince: number | null}>} */
  #due = new Map();
  /** @type {Set<string>} */
  #held = new Set();
  /** @type {(() => void)[]} */
  #listeners = [];
  #lastTick = 0;
  slowdown = "1";
  /** @type {Game[]} */
  games = [];
  /** @type {boolean[]} */
  overlays = [];
  /** Is told of each press of a key of the game. */
  onPlay = () => {};
  /** Is given every other key, and says whether it has used it. @type {(key: string) => boolean} */
  onKey = () => false;

  constructor() {
    const next = (/** @type {number} */ now) => {
      requestAnimationFrame(next);
      this.#tick(now);
    };
    requestAnimationFrame(next);
  }

  /** @returns {Game} */
  addGame() {
    const game = new Game();
    game.element.onkeydown = game.element.onkeyup = (event) => this.#takeKey(event);
    game.element.onblur = () => [...this.#held].forEach((key) => this.#press(key, false));
    this.#due.set(game, { ms: 0, keys: [], busySince: null });
    this.games.push(game);
    return game;
  }

  /** Starts each game again, with the keys that are held. @param {object[]} requests */
  async start(requests) {
    await Promise.all(requests.map((request, index) => this.games[index].start(request)));
    this.games.slice(requests.length).forEach((game) => (game.started = null));
    this.#due.forEach((due) => Object.assign(due, { ms: 0, keys: [...this.#held].map((key) => [key, true]) }));
    this.#tick(this.#lastTick);
  }

  /** Calls `listener` after each tick. @param {() => void} listener */
  watch(listener) {
    this.#listeners.push(listener);
  }

  get isPaused() {
    return this.#playback === "paused";
  }

  /** Whether the game is slow enough for the eye to follow a frame. */
  get canBeFollowed() {
    return this.isPaused || Number(this.slowdown) >= 15;
  }

  /** @param {number} now */
  #tick(now) {
    const ms = this.isPaused ? 0 : Math.min(now - this.#lastTick, LONGEST_TICK) / Number(this.slowdown);
    this.#lastTick = now;
    const active = [...this.#due].filter(([game]) => game.started);
    active.forEach(([, due]) => (due.ms = Math.min(due.ms + ms, LONGEST_TICK)));
    if (active.some(([, { busySince }]) => busySince !== null && now - busySince < LONGEST_WAIT)) return;
    const playback = (active.length > 0 && this.#steps.shift()) || this.#playback;
    for (const [game, due] of active.filter(([, { busySince }]) => busySince === null)) {
      game.tick({ ms: due.ms, playback, keys: due.keys, overlays: this.overlays }).then(() => {
        due.busySince = null;
        this.#listeners.forEach((listener) => listener());
      });
      Object.assign(due, { ms: 0, keys: [], busySince: now });
    }
  }

  /** @param {Playback} [step] or else it pauses or resumes */
  #command(step) {
    this.#playback = !step && this.isPaused ? "running" : "paused";
    if (step) this.#steps.push(step);
  }

  /**
   * @param {string} key
   * @param {boolean} isDown
   */
  #press(key, isDown) {
    if (isDown === this.#held.has(key)) return;
    if (isDown) this.#held.add(key);
    else this.#held.delete(key);
    this.#due.forEach((due) => due.keys.push([key, isDown]));
    if (isDown) this.onPlay();
  }

  /** The keys are those of `framelab play`. @param {KeyboardEvent} event */
  #takeKey(event) {
    const [own, isDown] = [event.code.match(GAME_KEY)?.slice(1).find(Boolean), event.type === "keydown"];
    if (isDown && (event.ctrlKey || event.metaKey || event.altKey)) return;
    const speed = SPEEDS.options.indexOf(this.slowdown) + ({ "-": 1, "=": -1, "+": -1 }[event.key] ?? NaN);
    if (own) this.#press(own, isDown);
    else if (!isDown) return;
    else if (event.key === "." || event.key === ",") this.#command(event.key === "." ? "stepFrame" : "stepPhase");
    else if (event.key.toLowerCase() === "p") this.#command();
    else if (SPEEDS.options[speed]) this.slowdown = SPEEDS.options[speed];
    else if (!this.onKey(event.key)) return;
    event.preventDefault();
  }

  /** @returns {HTMLElement} */
  toolbar() {
    const pause = element("button", { className: "pause", onclick: () => this.#command() }, "Pause");
    const status = element("span", { className: "note status" });
    this.watch(() => {
      const [label, last] = [this.isPaused ? "Play" : "Pause", this.games[0].ticked?.running.at(-1)];
      const text = this.isPaused && last ? `Stopped after ${last}.` : "";
      if (pause.textContent !== label) pause.textContent = label;
      if (status.textContent !== text) status.textContent = text;
    });
    /** @type {Binding} */
    const speed = { watch: (listener) => this.watch(listener), get: () => this.slowdown, set: (value) => (this.slowdown = value) };
    return element("div", { className: "toolbar" }, pause,
      element("button", { onclick: () => this.#command("stepFrame") }, "Next frame"),
      element("button", { onclick: () => this.#command("stepPhase") }, "Next phase"),
      choice(SPEEDS, speed), status);
  }

  /** Buttons for a screen with no keyboard. @returns {HTMLElement} */
  touchKeys() {
    return element("div", { className: "touch" }, ...TOUCH_KEYS.map(([key, text, ariaLabel]) => {
      const [onpointerdown, release] = [true, false].map((isDown) => () => this.#press(key, isDown));
      return element("button", { ariaLabel, tabIndex: -1, onpointerdown, onpointerup: release, onpointerleave: release, onpointercancel: release, oncontextmenu: () => false }, text);
    }));
  }
}
