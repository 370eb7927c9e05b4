/** Makes columns of the scores and texts that JSON rows hold in objects, such as `evaluation.score`. */
import type { Json, JsonObject } from '@/lib/domain/records';
import type { TableOptions } from '../../format';
import { isObject } from '../../parsing/json';
import { listing } from '../../recording/notes';
import type { OpenTable } from '../opened';
import { quote, type Reshaping } from '../table';
import { freeTexts, leafOf, valuesOf } from './cells';
import { USUAL_TEXTS } from './roles';
import { plainVerdict } from './verdicts';
import { namesQuality } from './vocabulary';

const DEEPEST = 4;
const OF_SCORES = /^(?:metrics|eval(?:uation)?s?|results?|grad(?:es?|ing)|judge?(?:ment)?|rewards?|ragas)\b/;
const OF_REQUEST = /^(?:config|settings|params|args|request|headers)\b/;
const TEXT_NAMES = new Set([
  ...USUAL_TEXTS.flatMap(([, names]) => names),
  ...'answer model model_name dataset verdict grade reason explanation'.split(' '),
]);

function leavesOf(value: Json, path: string[]): [string[], Json][] {
  if (!isObject(value) || path.length === DEEPEST) return [[path, value]];
  return Object.entries(value).flatMap(([key, member]) => leavesOf(member, [...path, key]));
}

function isWanted(name: string, value: Json): boolean {
  if (OF_REQUEST.test(name)) return false;
  if (typeof value === 'string')
    return TEXT_NAMES.has(leafOf(name)) || (OF_SCORES.test(name) && plainVerdict(value) !== undefined);
  return typeof value !== 'object' && (OF_SCORES.test(name) || namesQuality(leafOf(name)) || /latency/.test(name));
}

/** Moves the value at `path` out of a copy of `object`, and drops what that leaves empty. */
function without(object: JsonObject, [key, ...rest]: string[], take: (value: Json) => void): JsonObject {
  if (!Object.hasOwn(object, key!)) return object;
  const { [key!]: member, ...others } = object;
  if (rest.length === 0) take(member!);
  else if (!isObject(member)) return object;
  const left = rest.length === 0 ? {} : without(member as JsonObject, rest, take);
  return Object.keys(left).length > 0 ? { ...object, [key!]: left } : others;
}

export function liftNested(open: OpenTable, { map = {} }: TableOptions): Reshaping | null {
  const { table, columns } = open;
  if (table.header) return null;
  const isComplete = columns.isStated && columns.all.some(({ use }) => use === 'metric' || use === 'scores');
  const mapped = Object.values(map);
  const paths = new Map<string, string[]>();
  for (const column of freeTexts(open).filter(({ holdsObjects }) => holdsObjects)) {
    for (const [path, value] of valuesOf(open, column).flatMap((cell) => leavesOf(cell, [column.label]))) {
      const name = path.join('.');
      if (path.length > 1 && (mapped.includes(name) || (!isComplete && isWanted(name, value)))) paths.set(name, path);
    }
  }
  if (paths.size === 0) return null;
  return {
    note: { fact: `nested fields are read as columns: ${listing([...paths.keys()].map(quote))}.` },
    rowsOf(row) {
      const lifted: JsonObject = {};
      let rest = row as JsonObject;
      for (const [name, path] of paths) rest = without(rest, path, (value) => Object.assign(lifted, { [name]: value }));
      return [{ ...rest, ...lifted }];
    },
  };
}
