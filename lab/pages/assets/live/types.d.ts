// The JSON that lab/pages/src/lesson writes into a page, and that lab/web answers with.

/** The simulation, in module.js: gzip, in Base64. */
declare const MODULE: string;

interface Window {
  framelab: { run(scenario: string): Promise<object> };
}

type Values = Record<string, string>;
type Playback = "running" | "paused" | "stepFrame" | "stepPhase";

interface Control {
  label: string;
  options: string[];
  default: string;
  /** What to show for each option, if not its own name. */
  titles?: string[];
  isList?: boolean;
}

interface Lesson {
  name: string;
  title: string;
  idea: string[];
  prediction: { question: string; choices: string[]; right: number; cases: [string, Values][]; shown: number };
  controls: Record<string, Control>;
  sides: [string, Values][];
  figures: Record<string, [string, unknown, number]>;
  claims: { heading: string; text: string; controls: string[] }[];
  exercise: { task: string; start: Values; controls: string[]; solution: Values };
  code: string[];
  overlays: number[];
}

interface Answers {
  name: string;
  title: string;
  question: string;
  right: string;
  answer: string;
  table: string[][];
  task: string;
  solution: string;
  explanation: string;
}

interface Course {
  title: string;
  about: string;
  lessons: [string, number][];
  opening: [string, number];
  ending: [string, number];
  lab: [string, string];
  answer: string;
}

interface Contents {
  courses: Course[];
  lessons: { name: string; title: string; question: string }[];
}

interface Excerpt {
  file: string;
  lines: { number: number; text: string; span: string | null; value: string | null }[];
}

interface LessonPage {
  type: "lesson";
  lesson: Lesson;
  answers: Answers;
  ahead: Record<string, Outcome> | null;
  code: Excerpt[];
}

interface LabPage {
  type: "lab";
  loaders: string[];
  fixes: [string, string][];
  code: Excerpt[];
}

type Page = (LessonPage | LabPage | { type: "teacher"; answers: Answers[] } | { type: "index" }) & { contents: Contents };

type BarChart = { type: "bars"; unit: string; marked: string; bars: number[][]; limit: number | null };
type LineChart = { type: "line"; unit: string; points: number[][]; limit: number | null };
type RowChart = { type: "rows"; length: number; rows: [string, [number, number, string, boolean][]][]; ticks: number[] };
type Chart = BarChart | LineChart | RowChart;

interface Outcome {
  sides: { label: string; figures: string[]; chart: Chart; failure: string | null; scenario: string }[];
  readings: string[];
  hint: string | null;
}

interface Build {
  scene: string;
  flags: [string, string][];
  table: string;
}

interface Started {
  command: string;
  budgetMb: number;
  warnings: string[];
}

interface Frame {
  start: number;
  dt: number;
  work: number;
  interval: number;
  phases: number[];
  pause: number;
  steps: number;
  fraction: number;
  missed: number;
  crossings: number;
  youngMb: number;
}

interface Tick {
  ms: number;
  playback: Playback;
  keys: [string, boolean][];
  overlays: boolean[];
}

interface Ticked {
  frames: Frame[];
  hasNewPicture: boolean;
  running: string[];
  isOver: boolean;
  hasSpiralled: boolean;
}

interface Reply<Result> {
  result: Result;
  error?: string;
  picture?: ArrayBuffer;
}
