// What the page and its server say to each other. It is private to them, and may change in any release.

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
  /** While a person explores, the computer waits to be asked. */
  isPaused: boolean;
}

export interface Ruleset {
  name: string;
  kind: string;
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
  gallery: Ruleset[];
}

export interface Board {
  text: string;
  svg: string | null;
  description: string;
  /** The name of each `data-place` of the SVG. */
  places: string[];
}

export interface Move {
  name: string;
  term: number;
  clicks: string[];
  leadsTo: string | null;
  arrival: number | null;
}

export interface View {
  boards: Board[];
  moves: Move[];
  refused: Move[];
  isWhole: boolean;
  mover: Seat;
  /** Who began, where the position decides that. */
  starter: Seat | null;
  names: Record<Seat, string>;
  winner: Seat | "draw" | null;
  score: string | null;
  arrival: number | null;
  lastName: string | null;
  isPartisan: boolean;
  canLoop: boolean;
  hasMisereForm: boolean;
}

export interface Reply {
  name: string;
  verdict: Verdict | null;
  /** Why it is only a guess. */
  doubt: string | null;
}

export interface Option {
  name: string;
  text: string | null;
  svg: string | null;
  verdict: Verdict | null;
  worth: string | null;
  note: string | null;
  arrival: number | null;
}

export interface Analysis {
  worth: string | null;
  worthIs: string;
  outcome: string | null;
  prospects: string[];
  sides: { player: Seat; isWhole: boolean; options: Option[] }[];
  parts: { text: string; svg: string | null; worth: string }[];
  addition: string | null;
  nimSum: { number: string; binary: string }[] | null;
  steps: string[];
  figures: { title: string; caption: string; svg: string }[];
  stopped: string | null;
}

export interface Answers {
  key: { key: string };
  start: Start;
  view: View;
  reply: Reply | null;
  winners: Analysis;
  analysis: Analysis;
  progress: { steps: number; hasEnded: boolean };
  cancel: object;
}
