// The list of lessons, and the teacher's page.

/**
 * A course's last task, with its link into the lab.
 * @param {Course} course
 * @param {boolean} isOpen whether its answer shows at once
 * @returns {HTMLElement[]}
 */
function finalTask({ ending: [task], lab: [start, solved], answer }, isOpen) {
  return [
    paragraph(task),
    element("p", {}, element("a", { href: `lab.html#${start}` }, "Open the task in the live lab")),
    element("details", { open: isOpen }, element("summary", {}, "The answer"), paragraph(answer), element("p", {}, element("a", { href: `lab.html#${solved}` }, "See it in the live lab"))),
  ];
}

/**
 * @param {Contents} contents
 * @returns {HTMLElement[]}
 */
function indexPage({ courses, lessons }) {
  const player = new Player(), game = player.addGame();
  player.start([{ type: "startBuild", build: { scene: "crowd", flags: [["pace", "vsync:60"]], table: "" } }]);
  const graph = frameGraph(game, () => 1, () => 1e3 / 60);
  setInterval(() => player.isPaused || graph.redraw(), MS_BETWEEN_GRAPHS);
  const item = (/** @type {[string, number]} */ [name]) => element("li", {}, element("a", { href: `${name}.html` }, lessons.find((it) => it.name === name)?.title ?? name));
  return [
    element("h1", {}, "How a game loop works"),
    element("div", { className: "cover" },
      element("div", {},
        paragraph("A real game runs in these pages, and you steer its loop. This one shows 60 pictures a second, and yet it jerks now and then. By the end you will know why, and how to cure it."),
        element("p", { className: "buttons" }, element("a", { className: "main", href: `${lessons[0].name}.html` }, "Start the first lesson"), element("a", { href: "lab.html" }, "Open the live lab")),
        ...courses.flatMap((it) => [element("h2", {}, it.title), paragraph(it.about, "note"), element("ol", {}, ...it.lessons.map(item))])),
      element("div", {}, game.element, player.touchKeys(), player.toolbar(), paragraph("Click the game to play: the arrow keys run, Space jumps, and X attacks.", "note keys"), graph, phaseLegend())),
    paragraph("The game is framelab's own, and its loop is modelled on that of Dead Cells. Every time in these pages is modelled: the work is counted and priced, so each reader sees the same figures.", "note"),
  ];
}

/**
 * @param {Answers} answers
 * @param {string} when
 * @returns {HTMLElement}
 */
function lessonForTeacher({ name, title, question, right, answer, table, task, solution, explanation }, when) {
  /** @type {(label: string, text: string) => HTMLElement} */
  const labelled = (label, text) => {
    const shown = paragraph(text);
    shown.prepend(element("b", {}, `${label} `));
    return shown;
  };
  return element("section", {}, element("h3", {}, `${when}: `, element("a", { href: `${name}.html` }, title)),
    labelled("Predict.", question), labelled(`${right}.`, answer), figureTable(table), labelled("Try.", task), labelled(`${solution}.`, explanation));
}

/**
 * @param {Contents} contents
 * @param {Answers[]} answers
 * @returns {HTMLElement[]}
 */
function teacherPage({ courses }, answers) {
  const classOf = (/** @type {Course} */ course) => {
    let clock = 0;
    const minutes = (/** @type {number} */ count) => `Minutes ${clock} to ${(clock += count)}`;
    /** @type {(isInClass: boolean) => HTMLElement[]} */
    const lessons = (isInClass) => course.lessons.filter(([, count]) => count > 0 === isInClass).flatMap(([name, count]) =>
      answers.filter((it) => it.name === name).map((it) => lessonForTeacher(it, isInClass ? minutes(count) : "For afterwards")));
    return [
      element("h2", {}, `A class of 45 minutes: ${course.title.toLowerCase()}`),
      element("h3", {}, `${minutes(course.opening[1])}: the opening`), paragraph(course.opening[0]),
      ...lessons(true),
      element("h3", {}, `${minutes(course.ending[1])}: the ending`), ...finalTask(course, true),
      ...lessons(false),
    ];
  };
  return [
    element("h1", {}, "For the teacher"),
    paragraph("This page has the answers. Students need only a browser: copy this folder to them, or put it on any web server. Leave out `teacher.html` if you like, though each lesson's own page can show its answers too."),
    paragraph("In each lesson, have everyone choose a prediction and compare it with a neighbour's before they click. Show the first control yourself, and leave the others and the task to them. A page's address holds its settings, so a link shows the class just what you see."),
    ...courses.flatMap(classOf),
  ];
}
