// What the page and its engine say to each other. It is private to them, and may change in any release.

export type Seat = "left" | "right";
export type Verdict = "win" | "draw" | "loss";

export interface Game {
  position: string;
  misere: boolean;
  /** `none`, `draw` or `refuse`. */
  rule: string;
  limit: number;
}

export interface Played {
  by: Seat;
  name: string;
  /** Which of the move's ways was clicked. */
  way: number;
}

/** A move of the history. */
export interface Turn {
  by: Seat;
  name: string;
  gain: number;
  hasExtraTurn: boolean;
}

export interface Question {
  game: Game;
  first: Seat;
  moves: Played[];
}

/** All that the page's address holds. */
export interface Session extends Question {
  /** `first`, `second` or `none`. */
  computer: string;
  /** `easy`, `medium` or `best`. */
  level: string;
  showsAnalysis: boolean;
  /** An exercise has no analysis or hint, and its game cannot be changed. */
  isExercise: boolean;
  /** While a person explores, the computer waits to be asked. */
  isPaused: boolean;
}

export interface Ruleset {
  name: string;
  topic: string;
  example: string;
  rules: string;
  arguments: string;
  svg: string | null;
}

export interface Start {
  game: Game;
  first: Seat;
  computer: string;
  level: string;
}

export interface Board {
  text: string;
  svg: string | null;
  description: string | null;
  /** The name of each `data-place` of the SVG. */
  places: string[];
}

/** One way to make a move on the board. */
export interface Way {
  /** In order. The places of one stage may be clicked in any order. */
  stages: string[][];
  /** What must be chosen after the last click. */
  answer: string | null;
  svg: string | null;
}

export interface Move {
  name: string;
  label: string;
  term: number;
  ways: Way[];
  arrival: number | null;
}

export interface View {
  boards: Board[];
  moves: Move[];
  refused: Move[];
  isWhole: boolean;
  history: Turn[];
  mover: Seat;
  /** Who began, where the position decides that. */
  starter: Seat | null;
  names: Record<Seat, string>;
  winner: Seat | "draw" | null;
  score: string | null;
  /** Where play stands under a repeat rule. */
  repeats: string | null;
  rules: string;
  isPartisan: boolean;
  isPuzzle: boolean;
  canLoop: boolean;
  canEdit: boolean;
  hasMisereForm: boolean;
}

export interface Reply {
  name: string;
  label: string;
  verdict: Verdict | null;
  /** Why it is only a guess. */
  doubt: string | null;
}

/** A value, a label or a margin. Only a long one has a summary. */
export interface Worth {
  text: string;
  summary: string | null;
}

export interface Option {
  name: string;
  text: string | null;
  svg: string | null;
  verdict: Verdict | null;
  worth: Worth | null;
  note: string | null;
  arrival: number | null;
}

export interface Analysis {
  worth: Worth | null;
  worthIs: string;
  outcome: string | null;
  prospects: string[];
  sides: { player: Seat; isWhole: boolean; options: Option[] }[];
  parts: { text: string; name: string | null; svg: string | null; worth: Worth }[];
  addition: string | null;
  nimSum: { number: string; binary: string }[] | null;
  steps: string[];
  figures: { title: string; caption: string; svg: string }[];
  stopped: string | null;
}

export interface GridSketch {
  kind: "grid";
  rows: string[];
  /** Each with what it stands for. The first is that of a new square. */
  symbols: [string, string][];
  isStrip: boolean;
  isHex: boolean;
}

export interface HeapsSketch {
  kind: "heaps";
  sizes: string[];
}

export type Owner = Seat | "neutral" | null;

export interface GraphSketch {
  kind: "graph";
  flavour: "plain" | "pieces" | "token" | "hackenbush";
  isDirected: boolean;
  vertices: { at: [number, number]; owner: Owner }[];
  /** An end is the index of a vertex, or null for the ground. */
  edges: { ends: (number | null)[]; owner: Owner }[];
}

/** The part of an expression that can be edited by clicking, and the text on either side of it. */
export type Sketch = { title: string; before: string; after: string } & (GridSketch | HeapsSketch | GraphSketch);

export interface Answers {
  start: Start;
  gallery: Ruleset[];
  view: View;
  reply: Reply | null;
  winners: Analysis;
  analysis: Analysis;
  sketches: Sketch[];
  /** Lists moves for a while, so that rules that panic do so at a known position. */
  trace: null;
}

export interface Failure {
  error: string;
  /** After a panic: the position that was being worked on, and the place in the source if that is known. */
  panicAt?: string;
  source?: string;
}

export type Response = { answer: unknown } | Failure;

/** A question that a host is working on. */
export interface Job {
  response: Promise<Response>;
  /** Asks the work to end. It still responds, with whatever is known by then. */
  cancel(): void;
  /** Gives up on work that does not heed `cancel`. */
  abandon(): void;
}
