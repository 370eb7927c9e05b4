import { differenceOf } from '@/lib/stats/pairs';
import type { Direction } from '../records';

export function isDirected(better: Direction | null): better is 'higher' | 'lower' {
  return better === 'higher' || better === 'lower';
}

/** Sorts the better value first and missing ones last. Values that differ only by rounding residue are equal. */
export function bestFirst(a: number | null, b: number | null, better: Direction | null): number {
  if (a === null || b === null) return Number(a === null) - Number(b === null);
  return Math.sign(differenceOf(a, b)) * (better === 'lower' ? -1 : 1);
}

const collator = new Intl.Collator('en', { numeric: true });

/** As a person orders names: `step128` before `step1000`. The locale is fixed, so that no machine changes a decision. */
export function byText(a: string, b: string): number {
  return collator.compare(a, b) || (a < b ? -1 : Number(a > b));
}

/** The points that no other matches or beats on both axes while beating on one, in order of `x`, best first. */
export function paretoFrontier<Point extends { x: number; y: number }>(
  points: readonly Point[],
  better: { x: Direction; y: Direction },
): Point[] {
  const frontier: Point[] = [];
  for (const point of points.toSorted((a, b) => bestFirst(a.x, b.x, better.x) || bestFirst(a.y, b.y, better.y))) {
    const last = frontier.at(-1);
    const order = last ? bestFirst(point.y, last.y, better.y) : -1;
    if (order < 0 || (order === 0 && bestFirst(point.x, last!.x, better.x) === 0)) frontier.push(point);
  }
  return frontier;
}
