// The live lab: one build or two, with every setting, their graphs, and the answer for each.

const BUILDS = ["A", "B"];
/** The ms after a change until its answer is worked out, so that the game starts first. */
const ANSWER_DELAY = 400;
/** Moving charts are drawn less often than the game, which they would otherwise slow. */
const MS_BETWEEN_GRAPHS = 100;

/** One build's column: its game, graphs, answer and command. */
class BuildView {
  #simulation = new Simulation();
  #answer = element("div", { className: "answer" });
  #warnings = element("div", { role: "status" });
  #command = element("pre");
  #timer = 0;
  #deadline = /** @type {number | null} */ (null);

  /**
   * @param {Player} player
   * @param {string} name
   */
  constructor(player, name) {
    const game = (this.game = player.addGame());
    const longest = () => Math.max(1, ...player.games.flatMap((it) => (it.started ? [it.frames.reduce((most, { work }) => Math.max(most, work), 0)] : [])));
    const graphs = [frameGraph(game, longest, () => this.#deadline), heapGraph(game)], latest = element("p", { className: "note latest" }, "\u00a0");
    let drawnAt = 0;
    player.watch(() => {
      if (!game.started || performance.now() - drawnAt < MS_BETWEEN_GRAPHS) return;
      drawnAt = performance.now();
      graphs.forEach((graph) => graph.redraw());
      latest.textContent = latestFigures(game.frames);
    });
    this.screen = element("div", { className: "side" }, element("h3", {}, `Build ${name}`), game.element, element("div", { className: "graphs" }, ...graphs, latest));
    this.report = element("div", {}, element("h3", {}, `Build ${name}`), this.#warnings, this.#answer, this.#command, copyButton("Copy the command", () => this.#command.textContent ?? ""));
  }

  /** Tells of a build that the game has just started. @param {Build} build */
  describe(build) {
    const hertz = build.flags.find(([name]) => name === "pace")?.[1].match(/^vsync:(.+)/)?.[1], { started } = this.game;
    this.#deadline = hertz ? 1e3 / Number(hertz) : null;
    this.#command.textContent = started?.command ?? "";
    this.#warnings.replaceChildren(...(started?.warnings ?? []).map((text) => element("p", { className: "warning" }, ...withCode(`Warning: ${text}.`))));
    this.#answer.ariaBusy = "true";
    const show = (/** @type {string[]} */ sentences) => {
      this.#answer.replaceChildren(...sentences.map((text) => element("p", {}, ...withCode(text))));
      this.#answer.ariaBusy = "false";
    };
    const ask = async () => show(/** @type {Reply<string[]>} */ (await this.#simulation.askLatest({ type: "answer", build }, 0)).result);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => ask().catch(unlessSuperseded((message) => show([message]))), ANSWER_DELAY);
  }
}

/**
 * @param {Frame[]} frames
 * @returns {string}
 */
function latestFigures(frames) {
  const sum = (/** @type {(frame: Frame) => number} */ of) => frames.reduce((total, frame) => total + of(frame), 0);
  const [fps, crossings] = [(1e3 * frames.length) / sum((it) => it.interval), sum((it) => it.crossings) / frames.length];
  const late = `${sum((it) => Number(it.pause > 0))} with a collection, ${sum((it) => Number(it.missed > 0))} late`;
  return frames.length === 0 ? "\u00a0" : `${fps.toFixed(0)} frames a second, with ${crossings.toFixed(0)} hooked calls each. Of those shown, ${late}.`;
}

/**
 * @param {Binding} binding
 * @returns {HTMLElement}
 */
function tableEditor({ watch, get, set }) {
  let timer = 0;
  const oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(() => set(area.value), ANSWER_DELAY);
  };
  const area = element("textarea", { rows: 5, spellcheck: false, maxLength: 20_000, placeholder: "hook,calls_per_frame\nMob.onDamage,50", oninput });
  watch(() => area.value === get() || (area.value = get()));
  return element("div", { className: "control" }, element("label", {}, element("span", {}, "A mod of your own, as a table of its hooks"), area),
    paragraph("`us` and `bytes` are a handler's own time and garbage in each call. A function with no rate gets the real game's.", "note"),
    element("button", { onclick: () => set(TABLE_EXAMPLE) }, "Fill in an example"));
}

/**
 * @param {LabPage} page
 * @param {Record<string, Record<string, Setting>>} groups
 * @param {State} state
 * @param {(build: number) => Values} valuesOfBuild
 * @returns {HTMLElement}
 */
function labControls({ fixes }, groups, state, valuesOfBuild) {
  const edited = () => Number(state.values.builds === "2" && state.values.edit === "B");
  const own = (/** @type {string} */ name) => bound(state, () => (edited() ? `b.${name}` : name));
  /** @type {(control: HTMLElement, applies: Setting["applies"]) => HTMLElement} */
  const onlyIf = (control, applies) => {
    const holder = element("fieldset", {}, control);
    state.watch(() => (holder.disabled = applies?.(valuesOfBuild(edited())) === false));
    return holder;
  };
  const setBuilds = (/** @type {string} */ builds) => {
    // The second build starts as a copy of the first.
    const copy = Object.fromEntries(Object.entries(valuesOfBuild(0)).map(([name, value]) => [`b.${name}`, value]));
    state.set({ ...copy, builds, edit: builds === "2" ? "B" : "A" });
  };
  const sections = Object.entries(groups).map(([title, settings]) =>
    element("section", {}, element("h2", {}, title), ...Object.entries(settings).map(([name, it]) => onlyIf(choice(it, own(name)), it.applies))));
  sections.at(-1)?.append(onlyIf(switches("Fixes to the built-in mod", fixes.map(([name, about]) => [name, name, about]), own("fix")), (it) => it.hero === "kirby"), tableEditor(own("table")));
  return element("div", { className: "settings" },
    element("div", { className: "builds" },
      choice({ label: "Builds", options: ["1", "2"], titles: ["one", "two, side by side"], default: "1" }, { ...bound(state, () => "builds"), set: setBuilds }),
      onlyIf(choice({ label: "These controls change", options: BUILDS, default: "A" }, bound(state, () => "edit")), () => state.values.builds === "2")),
    ...sections);
}

/**
 * @param {LabPage} page
 * @returns {HTMLElement[]}
 */
function labPage(page) {
  const groups = labSettings(page.loaders), settings = /** @type {Record<string, Setting>} */ (Object.assign({}, ...Object.values(groups)));
  const ofOneBuild = [...Object.entries(settings).map(([name, it]) => [name, it.default]), ["fix", ""], ["table", ""]];
  const defaults = { builds: "1", edit: "A", overlays: "", ...Object.fromEntries(ofOneBuild.flatMap(([name, value]) => [[name, value], [`b.${name}`, value]])) };
  /** @type {Record<string, string[] | undefined>} */
  const options = { builds: ["1", "2"], edit: BUILDS, ...Object.fromEntries(Object.entries(settings).map(([name, it]) => [name, it.options])) };
  const state = new State(defaults, (name, value) => options[name.replace(/^b\./, "")]?.includes(value) ?? true);
  const valuesOfBuild = (/** @type {number} */ build) => Object.fromEntries(ofOneBuild.map(([name]) => [name, state.values[build ? `b.${name}` : name]]));

  const player = new Player(), views = BUILDS.map((name) => new BuildView(player, name)), overlays = bound(state, () => "overlays");
  const [screens, reports] = [element("div", {}, ...views.map((it) => it.screen)), element("div", {}, ...views.map((it) => it.report))];
  let playing = "";
  const start = async (isAgain = false) => {
    const builds = views.slice(0, Number(state.values.builds)).map((_, index) => buildOf(settings, valuesOfBuild(index)));
    if (playing === (playing = JSON.stringify(builds)) && !isAgain) return;
    const own = playing;
    await player.start(builds.map((build) => ({ type: "startBuild", build })));
    if (own === playing) builds.forEach((build, index) => views[index].describe(build));
  };
  state.watch(() => {
    screens.className = reports.className = `sides of-${state.values.builds}`;
    player.overlays = OVERLAY_NAMES.map((_, index) => state.values.overlays.includes(String(index + 1)));
    start();
  });
  player.onKey = (key) => {
    const fix = page.fixes[Number(key.match(/^F([2-7])$/)?.[1]) - 2];
    if (fix) toggle(bound(state, () => (state.values.edit === "B" ? "b.fix" : "fix")), fix[0]);
    else if (key === "0") overlays.set("");
    else if (/^[1-7]$/.test(key)) toggle(overlays, key);
    else return false;
    return true;
  };
  const toolbar = player.toolbar();
  toolbar.append(element("button", { onclick: () => start(true) }, "Start again"), copyButton("Copy the link", () => location.href));
  return [element("h1", {}, "The live lab"), state.note, element("div", { className: "lab" },
    element("div", { className: "screens" }, screens, phaseLegend(), player.touchKeys(), toolbar,
      paragraph("Click the game to play: the arrow keys run, Space jumps, and X attacks. P pauses, the full stop and the comma step, and 1 to 7 show overlays.", "note keys"),
      switches("Overlays", OVERLAY_NAMES.map((title, index) => [String(index + 1), title]), overlays)),
    labControls(page, groups, state, valuesOfBuild),
    element("div", { className: "results" },
      element("h2", {}, "The answer"),
      paragraph(`Each frame stays on screen for as long as the model says that it takes. This is what ${LAB_SECONDS} s give with no key pressed, and the command that gives it too.`, "note"),
      reports,
      element("details", {}, element("summary", {}, "The real code of a frame"), sourceView(page.code, player, () => player.games[0]))))];
}
