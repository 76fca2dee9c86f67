// A lesson's page: the text with its controls, beside a stage that shows what they do.

/** An experiment that a later one has made needless may run on for this many ms. */
const EXPERIMENT_PATIENCE = 400;
/** The ms between the end of a lesson's run and its next start. */
const PAUSE_AFTER_SPIRAL = 2500;

/** Keeps a lesson's outcome in step with its controls. */
class Experiment {
  #simulation = new Simulation();
  /** @type {Map<string, Outcome>} */
  #known;
  /** @type {((outcome: Outcome) => void)[]} */
  #listeners = [];
  /** Null until the first is there. @type {Outcome | null} */
  outcome = null;
  /** Settles when `outcome` is that of the controls as they are. */
  current = Promise.resolve();

  /**
   * @param {LessonPage} page
   * @param {State} state
   * @param {HTMLElement} root
   */
  constructor({ lesson, ahead }, state, root) {
    this.#known = new Map(Object.entries(ahead ?? {}));
    const play = async () => {
      const values = { ...state.values }, key = Object.keys(lesson.controls).map((name) => values[name]).join("|");
      root.ariaBusy = "true";
      /** @type {Outcome} */
      const outcome = this.#known.get(key) ?? (await this.#simulation.askLatest({ type: "experiment", lesson, values }, EXPERIMENT_PATIENCE)).result;
      this.#known.set(key, outcome);
      if (Object.keys(values).some((name) => values[name] !== state.values[name])) return;
      [this.outcome, root.ariaBusy] = [outcome, "false"];
      this.#listeners.forEach((listener) => listener(outcome));
    };
    state.watch(() => (this.current = play().catch(unlessSuperseded((message) => (state.note.textContent = message)))));
  }

  /** @param {(outcome: Outcome) => void} listener */
  watch(listener) {
    this.#listeners.push(listener);
    if (this.outcome) listener(this.outcome);
  }
}

/**
 * The lesson's games, which play its run over and over until the reader takes the keys.
 * @param {Lesson} lesson
 * @param {State} state
 * @returns {Player}
 */
function lessonPlayer(lesson, state) {
  const player = new Player(), games = lesson.sides.map(() => player.addGame());
  player.overlays = [1, 2, 3, 4, 5, 6, 7].map((key) => lesson.overlays.includes(key));
  let [isByHand, restart] = [false, 0];
  const start = () => {
    clearTimeout(restart);
    restart = 0;
    const values = { ...state.values, ...(isByHand ? { input: "" } : {}) };
    player.start(games.map((_, side) => ({ type: "startLesson", lesson, values, side })));
  };
  state.watch(start);
  player.onPlay = () => {
    if (!isByHand) [isByHand] = [true, queueMicrotask(start)];
  };
  player.watch(() => {
    const hasSpiralled = games.some((it) => it.ticked?.hasSpiralled), isOver = games.every((it) => it.ticked?.isOver);
    if (!player.isPaused && (hasSpiralled || (isOver && !isByHand))) restart ||= setTimeout(start, hasSpiralled ? PAUSE_AFTER_SPIRAL : 0);
  });
  return player;
}

/**
 * @param {LessonPage} page
 * @param {Experiment} experiment
 * @param {Player | null} player
 * @returns {HTMLElement}
 */
function stage({ lesson }, experiment, player) {
  const [table, legend] = [element("div", { className: "figures later" }), element("p", { className: "note later" })];
  const sides = lesson.sides.map((_, side) => {
    const [title, holder, failure] = [element("h3", {}, "\u00a0"), element("div", { className: "chart later" }), element("p", { className: "warning later" })];
    const chart = lessonChart(() => experiment.outcome?.sides.map((it) => it.chart) ?? [], side);
    experiment.watch(({ sides }) => {
      [title.textContent, failure.textContent] = [sides[side].label, sides[side].failure];
      holder.append(chart);
      chart.redraw();
    });
    const game = player ? [element("div", { className: lesson.overlays.length > 0 ? "view" : "view close" }, player.games[side].element, ...accumulatorBar(lesson, player, side))] : [];
    return element("div", { className: "side" }, title, ...game, holder, failure);
  });
  experiment.watch(({ sides }) => {
    const rows = Object.values(lesson.figures).map(([label], row) => [label, ...sides.map((it) => it.figures[row])]);
    table.replaceChildren(figureTable([["Modelled", ...sides.map((it) => (sides.length > 1 ? it.label : ""))], ...rows]));
    const marked = sides.map((it) => it.chart).find((it) => it.type === "bars" && it.bars.some((bar) => bar[3] > 0));
    legend.replaceChildren(marked?.type === "bars" ? element("span", { className: "key marked" }, marked.marked) : "");
  });
  const keys = player ? [player.touchKeys(), player.toolbar(), paragraph("Click a game to play it: the arrow keys run, and Space jumps.", "note keys")] : [];
  const ahead = player ? [] : [paragraph("This lesson needs Lua, so the installed program has run it ahead, at every position of its controls.", "note keys")];
  return element("aside", { className: "stage", ariaLabel: "The experiment" }, element("div", { className: `sides of-${sides.length}` }, ...sides), legend, ...keys, ...ahead, table);
}

/**
 * How full the accumulator is, in the lessons that show its code.
 * @param {Lesson} lesson
 * @param {Player} player
 * @param {number} side
 * @returns {HTMLElement[]}
 */
function accumulatorBar(lesson, player, side) {
  if (!lesson.code.includes("accumulator.rs:steps_due")) return [];
  const bar = element("div");
  player.watch(() => (bar.style.scale = `${player.games[side].frames.at(-1)?.fraction ?? 0} 1`));
  return [element("div", { className: "accumulator", title: "The accumulator, from empty to one step" }, bar)];
}

/**
 * @param {LessonPage} page
 * @param {() => void} reveal
 * @returns {HTMLElement}
 */
function prediction({ lesson, answers }, reveal) {
  const { question, choices, right } = lesson.prediction, verdict = element("div", { role: "status" });
  const buttons = choices.map((text, index) => element("button", {
    ariaPressed: "false",
    onclick: () => {
      buttons.forEach((button, own) => (button.ariaPressed = String(own === index)));
      verdict.replaceChildren(element("p", { className: index === right ? "passed" : "failed" }, index === right ? "Right." : `No: ${choices[right].replace(/^./, (it) => it.toLowerCase())}.`), paragraph(answers.answer));
      reveal();
    },
  }, text));
  return element("section", { className: "box predict" }, element("h2", {}, "Predict"), paragraph(question), element("div", { className: "buttons" }, ...buttons), verdict);
}

/**
 * @param {LessonPage} page
 * @param {State} state
 * @param {Experiment} experiment
 * @param {(names: string[], reading: number, before?: Values) => HTMLElement} controlsWithReading
 * @returns {HTMLElement}
 */
function exercise({ lesson, answers }, state, experiment, controlsWithReading) {
  const { task, start, controls, solution } = lesson.exercise, verdict = element("div", { role: "status" });
  // The task's other settings are put back, in case the reader has moved them further up the page.
  const given = Object.fromEntries(Object.entries(start).filter(([name]) => !controls.includes(name)));
  const check = async () => {
    if (Object.keys(given).some((name) => state.values[name] !== given[name])) state.set(given);
    await experiment.current;
    const hint = experiment.outcome?.hint;
    verdict.replaceChildren(element("p", { className: hint ? "failed" : "passed" }, hint ? "Not yet." : "Solved."), paragraph(hint ?? answers.explanation));
    giveUp.hidden = !hint;
  };
  const giveUp = element("button", {
    hidden: true,
    onclick: () => {
      state.set({ ...start, ...solution });
      checkButton.focus();
      check();
    },
  }, "Show the answer");
  const checkButton = element("button", { className: "main", onclick: check }, "Check");
  const work = element("div", { hidden: true }, controlsWithReading(controls, lesson.claims.length, given), element("div", { className: "buttons" }, checkButton, giveUp), verdict);
  const begin = element("button", {
    className: "main",
    onclick: () => {
      state.set(start);
      [begin.hidden, work.hidden] = [true, false];
      work.querySelector(/** @type {"input"} */ ("input:checked, input[type=range]"))?.focus();
    },
  }, "Set it up");
  state.watch(() => verdict.replaceChildren());
  return element("section", { className: "box try" }, element("h2", {}, "Try"), paragraph(task), begin, work);
}

/**
 * The way on. A course ends with its task in the lab.
 * @param {Contents} contents
 * @param {string} name
 * @returns {HTMLElement}
 */
function nextStep({ courses, lessons }, name) {
  const course = courses.find((it) => it.lessons.some(([own]) => own === name)) ?? courses[0];
  const next = lessons[lessons.findIndex((it) => it.name === name) + 1];
  const isLast = course.lessons.at(-1)?.[0] === name;
  const onward = next ? [element("p", {}, isLast ? "The next course: " : "Next: ", element("a", { href: `${next.name}.html` }, next.title))] : [];
  return element("section", {}, ...(isLast ? [element("h2", {}, "To finish the course"), ...finalTask(course, false)] : []), ...onward);
}

/**
 * @param {LessonPage & {contents: Contents}} page
 * @returns {HTMLElement[]}
 */
function lessonPage(page) {
  const { lesson, ahead, code, contents } = page, root = element("div", { className: "lesson" });
  const defaults = Object.fromEntries(Object.entries(lesson.controls).map(([name, it]) => [name, it.default]));
  const state = new State(defaults, (name, value) => lesson.controls[name].options.includes(value));
  const player = ahead ? null : lessonPlayer(lesson, state), experiment = new Experiment(page, state, root);
  /** @type {(names: string[], reading: number, before?: Values) => HTMLElement} */
  const controlsWithReading = (names, reading, before = {}) => {
    const sentence = element("div", { className: "reading", ariaLive: "polite" }, element("p", {}, "\u00a0"));
    experiment.watch(({ readings }) => sentence.replaceChildren(paragraph(readings[reading])));
    const control = (/** @type {string} */ name) => choice(lesson.controls[name], { ...bound(state, () => name), set: (value) => state.set({ ...before, [name]: value }) });
    return element("div", { className: "steer" }, ...names.map(control), sentence);
  };
  const scenario = element("pre");
  experiment.watch(({ sides }) => (scenario.textContent = sides.at(-1)?.scenario ?? ""));
  const rest = element("div", { className: "text later" },
    ...lesson.claims.map(({ heading, text, controls }, index) => element("section", {}, element("h2", {}, heading), paragraph(text), controlsWithReading(controls, index))),
    exercise(page, state, experiment, controlsWithReading),
    ...(player && code.length > 0 ? [element("section", {}, element("h2", {}, "The real code"), sourceView(code, player, () => player.games[player.games.length - 1]))] : []),
    element("details", {}, element("summary", {}, "Repeat it in a terminal"), paragraph("Save this as `try.ron`, and run `framelab run try.ron`."), scenario, copyButton("Copy", () => scenario.textContent ?? "")),
    nextStep(contents, lesson.name));
  // A link with settings is one that somebody wants seen.
  root.classList.toggle("predicted", location.hash.length > 1);
  const reveal = () => {
    if (!root.classList.contains("predicted")) state.set(lesson.prediction.cases[lesson.prediction.shown][1]);
    root.classList.add("predicted");
  };
  const shown = stage(page, experiment, player);
  // On a narrow screen the stage stays above the text, and the focus must not hide under it.
  new ResizeObserver(() => document.documentElement.style.setProperty("--stage-height", `${shown.offsetHeight}px`)).observe(shown);
  root.append(element("div", { className: "text" }, state.note, ...lesson.idea.map((text) => paragraph(text)), prediction(page, reveal)), shown, rest);
  const course = contents.courses.find((it) => it.lessons.some(([name]) => name === lesson.name)) ?? contents.courses[0];
  const place = `${course.title}, lesson ${course.lessons.findIndex(([name]) => name === lesson.name) + 1} of ${course.lessons.length}`;
  return [paragraph(place, "note"), element("h1", {}, lesson.title), root];
}
