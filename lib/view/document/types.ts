/** Something to hand over, described once and written as HTML or as Markdown. Every string is plain text. */
export interface Document {
  title: string;
  blocks: Block[];
}

/** `open` is for whatever the evidence leaves undecided. */
export type Tone = 'good' | 'bad' | 'open' | 'plain';
export type Interval = readonly [number, number];

/** Values with their intervals, one under another on one scale. */
export interface IntervalChart {
  kind: 'intervals';
  title: string;
  note: string;
  /** Gives the axis its unit. */
  metric?: string;
  rows: { name: string; value: number; ci: Interval | null; text: string; tone: Tone }[];
  band?: Interval | null;
  /** The values are differences, so 0 is marked. */
  aroundZero?: boolean;
}

export interface ScatterChart {
  kind: 'scatter';
  title: string;
  note: string;
  x: { label: string; metric: string; limit: number | null };
  y: { label: string; metric: string; band: Interval | null };
  /** `mark` is written beside the point. */
  points: { name: string; mark: string; x: number; y: number; tone: Tone }[];
}

/** Markdown leaves the charts out. */
export type Block =
  | { kind: 'heading' | 'paragraph' | 'note'; text: string }
  | { kind: 'list'; items: string[] }
  | { kind: 'verdict'; tone: Tone; label: string; headline: string; grounds: string[] }
  | { kind: 'table'; rows: string[][] }
  | IntervalChart
  | ScatterChart;

type Sentence = string | null | undefined | false;

function sentences(kind: 'paragraph' | 'note', parts: Sentence[]): Block[] {
  const text = parts.filter(Boolean).join(' ');
  return text ? [{ kind, text }] : [];
}

// Each of these gives no block where it would be empty.
export const paragraph = (...parts: Sentence[]) => sentences('paragraph', parts);
export const note = (...parts: Sentence[]) => sentences('note', parts);
export const list = (items: string[]): Block[] => (items.length > 0 ? [{ kind: 'list', items }] : []);
/** The first row is the header. */
export const table = (rows: string[][]): Block[] => (rows.length > 1 ? [{ kind: 'table', rows }] : []);
export const section = (text: string, blocks: Block[]): Block[] =>
  blocks.length > 0 ? [{ kind: 'heading', text }, ...blocks] : [];
/** One value alone earns no chart. */
export const intervals = (chart: Omit<IntervalChart, 'kind'>): Block[] =>
  chart.rows.length > 1 ? [{ kind: 'intervals', ...chart }] : [];
