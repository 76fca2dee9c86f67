// The settings of the live lab, and the flags of the command line that each stands for.

/** The length of the run that the answer is about. */
const LAB_SECONDS = "20";
const TABLE_EXAMPLE = "hook,calls_per_frame,us,bytes\nMob.postUpdate,,1.5,64\nHero.onTouch,150,,\nIOnFrameUpdate,,200,2000";
const OVERLAY_NAMES = ["Quadtree", "Awake entities", "Hurtboxes", "Interpolation", "Process tree", "Frame graph", "Fixes"];

/**
 * `flag` is a flag's name, or else a path for `--set`. A setting at its default has no flag, unless `isAlwaysGiven`.
 * @typedef {Control & {flag: string, unit?: string, isAlwaysGiven?: boolean, applies?: (values: Values) => boolean}} Setting
 */

/**
 * @param {string[]} loaders
 * @returns {Record<string, Record<string, Setting>>} by group, and then by name
 */
function labSettings(loaders) {
  const isFixed = (/** @type {Values} */ it) => it.timestep === "fixed";
  return {
    "The scene": {
      scene: { label: "Scene", flag: "", options: ["crowd", "walk", "wade", "explore", "arrival", "load"], titles: ["crowd: you play", "walk", "wade", "explore: an autopilot plays", "arrival", "load: a new level at 20 s"], default: "crowd", isList: true },
      enemies: { label: "Enemies in the crowd", flag: "spawn.count", options: ["0", "10", "31", "60", "120", "250", "500"], default: "31", applies: (it) => it.scene === "crowd" },
      hero: { label: "The built-in mod", flag: "hero", options: ["kirby", "none"], titles: ["on", "off"], default: "kirby" },
      profile: { label: "Drawn by the", flag: "profile", options: ["software", "gpu"], titles: ["processor", "graphics card"], default: "software" },
    },
    "The loop": {
      pace: { label: "Frame rate", flag: "pace", options: ["vsync:60", "vsync:144", "free", "20", "30", "40", "60", "144"], titles: ["vsync at 60 Hz", "vsync at 144 Hz", "as fast as it can", "20 a second", "30 a second", "40 a second", "60 a second", "144 a second"], default: "vsync:60", isList: true, isAlwaysGiven: true },
      buffers: { label: "Buffers", flag: "loop.buffers", options: ["1", "2", "3"], default: "2", applies: (it) => it.pace.startsWith("vsync") },
      timestep: { label: "Timestep", flag: "loop.timestep", options: ["fixed", "variable"], default: "fixed" },
      integrator: { label: "Integration", flag: "loop.integrator", options: ["exact", "euler"], titles: ["exact", "Euler"], default: "exact" },
      hz: { label: "Steps a second", flag: "loop.step_hz", options: ["5", "10", "15", "20", "30", "60", "120", "240", "1000"], default: "30", applies: isFixed },
      cap: { label: "Most steps in a frame", flag: "loop.max_steps", options: ["1", "2", "4", "8", "16", "none"], default: "4", applies: isFixed },
      interpolate: { label: "Interpolation", flag: "loop.interpolate", options: ["on", "off"], default: "on", applies: isFixed },
      cost: { label: "A step takes, ms", flag: "prices.level.fixed_step.us", options: ["40", "1000", "5000", "15000", "30000", "40000"], titles: ["0.04", "1", "5", "15", "30", "40"], default: "40" },
      margin: { label: "Awake margin, px", flag: "loop.wake_margin", options: ["0", "48", "250", "1000", "100000"], titles: ["0", "48", "250", "1000", "the whole level"], default: "48" },
    },
    "Mods and garbage": {
      loader: { label: "Mod loader", flag: "loader", options: loaders, titles: loaders.map((it) => (it === "dccm" ? "dccm: the real one" : it)), default: "dccm", isList: true },
      budget: { label: "Young budget, MiB", flag: "heaps.young_budget_bytes", unit: "MiB", options: ["1", "2", "4", "8", "16", "32", "64"], default: "16" },
    },
  };
}

/**
 * @param {Record<string, Setting>} settings
 * @param {Values} values of one build
 * @returns {Build}
 */
function buildOf(settings, values) {
  const given = Object.entries(settings).filter(([name, it]) => it.flag && (it.isAlwaysGiven || values[name] !== it.default) && (it.applies?.(values) ?? true));
  /** @type {[string, string][]} */
  const flags = given.map(([name, { flag, unit = "" }]) => (flag.includes(".") ? ["set", `${flag}=${values[name]}${unit}`] : [flag, values[name]]));
  if (values.fix && values.hero === "kirby") flags.push(["fix", values.fix]);
  return { scene: values.scene, flags: [["seconds", LAB_SECONDS], ...flags], table: values.table };
}
