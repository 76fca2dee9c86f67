// A page's state, which its link holds, and the controls that change it.

/** With more options than this, a control is a slider. */
const MOST_BUTTONS = 4;
let controlCount = 0;

class State {
  /** @type {Values} */
  values = {};
  /** @type {Values} */
  #defaults;
  /** @type {(() => void)[]} */
  #listeners = [];
  /** Says what a link holds that this page cannot take. */
  note = element("p", { className: "warning", role: "status" });

  /**
   * @param {Values} defaults
   * @param {(name: string, value: string) => boolean} isValid
   */
  constructor(defaults, isValid) {
    this.#defaults = defaults;
    const read = () => {
      const given = [...new URLSearchParams(location.hash.slice(1))];
      const valid = given.filter(([name, value]) => Object.hasOwn(defaults, name) && isValid(name, value));
      const others = given.filter((it) => !valid.includes(it)).map((it) => it.join("=").slice(0, 60));
      this.note.textContent = others.length > 0 ? `This page has no such setting, and leaves it out: ${others.join(", ")}` : "";
      this.values = { ...defaults, ...Object.fromEntries(valid) };
      this.#listeners.forEach((listener) => listener());
    };
    read();
    addEventListener("hashchange", read);
  }

  /** Calls `listener` now, and after each change. @param {() => void} listener */
  watch(listener) {
    this.#listeners.push(listener);
    listener();
  }

  /** @param {Values} changes */
  set(changes) {
    Object.assign(this.values, changes);
    const changed = Object.entries(this.values).filter(([name, value]) => value !== this.#defaults[name]);
    history.replaceState(null, "", `#${new URLSearchParams(changed)}`);
    this.#listeners.forEach((listener) => listener());
  }
}

/**
 * @typedef {{watch: (listener: () => void) => void, get: () => string, set: (value: string) => void}} Binding
 */

/**
 * @param {State} state
 * @param {() => string} name
 * @returns {Binding}
 */
function bound(state, name) {
  return { watch: (listener) => state.watch(listener), get: () => state.values[name()], set: (value) => state.set({ [name()]: value }) };
}

/**
 * Buttons, a slider or a list. One value may have several controls on a page.
 * @param {Control} control
 * @param {Binding} binding
 * @returns {HTMLElement}
 */
function choice({ label, options, titles = options, isList }, { watch, get, set }) {
  const name = `control-${controlCount++}`;
  if (isList) {
    const list = element("select", { onchange: () => set(list.value) }, ...options.map((value, index) => element("option", { value }, titles[index])));
    watch(() => (list.value = get()));
    return element("label", { className: "control" }, element("span", {}, label), list);
  }
  if (options.length > MOST_BUTTONS) {
    const slider = element("input", { type: "range", max: String(options.length - 1), oninput: () => set(options[slider.valueAsNumber]) });
    const shown = element("b", { ariaHidden: "true" });
    watch(() => {
      slider.valueAsNumber = options.indexOf(get());
      shown.textContent = slider.ariaValueText = titles[slider.valueAsNumber];
    });
    return element("label", { className: "control" }, element("span", {}, `${label}: `, shown), slider);
  }
  const buttons = options.map((value, index) => {
    const button = element("input", { type: "radio", name, value, onchange: () => set(value) });
    watch(() => (button.checked = get() === value));
    return element("label", {}, button, element("span", {}, titles[index]));
  });
  return element("div", { className: "control", role: "radiogroup", ariaLabel: label }, element("span", {}, label), element("div", { className: "options" }, ...buttons));
}

/**
 * A check box for each of `items`, which are a name and a title. The value lists the names that are on.
 * @param {string} label
 * @param {string[][]} items
 * @param {Binding} binding
 * @returns {HTMLElement}
 */
function switches(label, items, binding) {
  const boxes = items.map(([name, title, about = ""]) => {
    const box = element("input", { type: "checkbox", value: name, onchange: () => toggle(binding, name) });
    binding.watch(() => (box.checked = binding.get().split(",").includes(name)));
    return element("label", { title: about }, box, element("span", {}, title));
  });
  return element("div", { className: "control", role: "group", ariaLabel: label }, element("span", {}, label), element("div", { className: "options" }, ...boxes));
}

/**
 * @param {Binding} binding
 * @param {string} name
 */
function toggle({ get, set }, name) {
  const names = new Set(get().split(",").filter(Boolean));
  if (!names.delete(name)) names.add(name);
  set([...names].sort().join(","));
}

/**
 * @param {string} text in which `*stars*` mark a term where it is defined
 * @param {string} [className]
 * @returns {HTMLElement}
 */
function paragraph(text, className = "") {
  return element("p", { className }, ...text.split("*").flatMap((part, index) => (index % 2 ? [element("dfn", {}, part)] : withCode(part))));
}

/**
 * @param {string[][]} rows the first of which is the headings
 * @returns {HTMLElement}
 */
function figureTable([headings, ...rows]) {
  const row = (/** @type {string[]} */ cells) => element("tr", {}, ...cells.map((text) => element("td", {}, text)));
  const head = element("tr", {}, ...headings.map((text) => element(text ? "th" : "td", {}, text)));
  return element("div", { className: "scroll" }, element("table", {}, head, ...rows.map(row)));
}

/**
 * @param {string} label
 * @param {() => string} text
 * @returns {HTMLElement}
 */
function copyButton(label, text) {
  const say = (/** @type {string} */ outcome) => {
    button.textContent = outcome;
    setTimeout(() => (button.textContent = label), 1500);
  };
  // A page that is not served over HTTPS has no clipboard.
  const copy = async () => navigator.clipboard.writeText(text());
  const button = element("button", { ariaLive: "polite", onclick: () => copy().then(() => say("Copied"), () => say("Copy it by hand")) }, label);
  return button;
}
