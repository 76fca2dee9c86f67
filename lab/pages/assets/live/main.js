// Builds the page that its JSON describes.

/**
 * @param {Page} page
 * @returns {HTMLElement[]}
 */
function contentOf(page) {
  switch (page.type) {
    case "lesson": return lessonPage(page);
    case "lab": return labPage(page);
    case "teacher": return teacherPage(page.contents, page.answers);
    default: return indexPage(page.contents);
  }
}

{
  const scripted = new Simulation();
  window.framelab = { run: async (scenario) => /** @type {Reply<object>} */ (await scripted.ask({ type: "run", scenario })).result };

  const content = element("main", {}, ...contentOf(JSON.parse(document.getElementById("page")?.textContent ?? "")));
  const links = [["index", "Lessons"], ["lab", "Live lab"], ["teacher", "For the teacher"]].map(([name, text]) => element("a", { href: `${name}.html` }, text));
  document.body.append(element("nav", {}, element("b", {}, "framelab"), ...links), content);
  document.title = `${content.querySelector("h1")?.textContent} - framelab`;
}
