// One running game: its worker, its picture and its latest frames.

/** A game whose worker has been at one tick for this many ms gets a new worker when it starts again. */
const GAME_PATIENCE = 250;

class Game {
  canvas = element("canvas", { width: 720, height: 400 });
  #message = element("p", { className: "message", role: "status" });
  element = element("div", { className: "game", tabIndex: 0, role: "application", ariaLabel: "The game. Arrow keys run, Space jumps and X attacks. Tab leaves it." }, this.canvas, this.#message);
  #simulation = new Simulation();
  #starts = 0;
  #pictures = 0;
  /** Null while it starts, and after an error. @type {Started | null} */
  started = null;
  /** @type {Frame[]} */
  frames = [];
  /** What the last tick gave. @type {Ticked | null} */
  ticked = null;

  /** @param {object} request */
  async start(request) {
    this.started = this.ticked = null;
    const start = ++this.#starts;
    /** @type {Reply<Started> | void} */
    const reply = await this.#simulation.askLatest(request, GAME_PATIENCE).catch(this.#fail);
    if (!reply || start !== this.#starts) return;
    [this.started, this.frames, this.#message.textContent] = [reply.result, [], ""];
  }

  /** @param {Tick} tick */
  async tick(tick) {
    if (!this.started) return;
    const start = this.#starts;
    /** @type {Reply<Ticked> | void} */
    const reply = await this.#simulation.ask({ type: "tick", ...tick }).catch(this.#fail);
    if (!reply || start !== this.#starts) return;
    const { frames, hasSpiralled } = (this.ticked = reply.result);
    this.frames.push(...frames);
    const oldest = (this.frames.at(-1)?.start ?? 0) - 1e3 * SECONDS_SHOWN;
    this.frames.splice(0, this.frames.findIndex((it) => it.start + it.interval >= oldest));
    if (hasSpiralled) this.#message.textContent ||= "It has spiralled: a frame took over a second, so it was stopped.";
    if (!reply.picture) return;
    this.canvas.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(reply.picture), this.canvas.width), 0, 0);
    Object.assign(this.canvas.dataset, { start, pictures: ++this.#pictures });
  }

  #fail = unlessSuperseded((message) => {
    [this.started, this.#message.textContent] = [null, message];
  });
}
