import { name as nameSchema } from '@/lib/domain/names';
import type { Json, JsonObject, Sample } from '@/lib/domain/records';
import { isObject, parseJson } from '../parsing/json';
import { type Column, type Columns, kindOf } from './columns';
import { mapFlag } from './names';
import { isMissing, readNumber } from './numbers';
import { ScoreReader } from './scores';
import { detached, quote, type Row, rowProblem, type Table } from './table';

/** One row, read. What is not part of the sample says which task and run it belongs to; '' is absent. */
export interface Entry {
  system: string;
  dataset: string;
  task: string;
  scoring: string;
  date: string;
  n: number | null;
  /** In a summary, where each repeat is a task of its own. */
  repeat?: number;
  sample: Sample;
}

const NO_ERROR = /^(?:none|false|no|0(?:[.,]0+)?)$/i;
const FRACTION = /^-?\d*[.,]0*[1-9]\d*$/;

/** Assigning to `__proto__` would drop the value. */
function put<Value>(record: Record<string, Value>, key: string, value: Value): void {
  if (key === '__proto__')
    Object.defineProperty(record, key, { value, enumerable: true, writable: true, configurable: true });
  else record[key] = value;
}

const textOf = (value: Json) => (typeof value === 'string' ? value.trim() : JSON.stringify(value));

/** A seed of 4 is one tag, whether it was saved as 4 or as 4.0. */
function settingOf(value: Json): Json {
  const number = typeof value === 'string' ? readNumber(value, '') : null;
  return number && number.grouped === undefined && Math.abs(number.value) <= Number.MAX_SAFE_INTEGER
    ? number.value
    : value;
}

function allNumbers(scores: JsonObject): scores is Record<string, number> {
  for (const key in scores) if (typeof scores[key] !== 'number') return false;
  return true;
}

/** The one path from a row of any format to a sample. */
export class RowReader {
  readonly scores: ScoreReader;
  /** The columns of the last JSON record, in its order, which the next one nearly always shares. */
  private readonly lastOrder: Column[] = [];
  private readonly nestedColumns = new Map<string, Column>();
  private readonly names = new Map<string, string>();
  /** The current row's own `scores` object, which the sample may share but must not change. */
  private rowScores?: JsonObject;

  constructor(
    private readonly table: Table,
    private readonly columns: Columns,
  ) {
    this.scores = new ScoreReader(table);
  }

  read(row: Row, number: number): Entry {
    const sample = { item: '', scores: {} };
    const entry: Entry = { system: '', dataset: '', task: '', scoring: '', date: '', n: null, sample };
    this.rowScores = undefined;
    if (Array.isArray(row)) {
      const { all } = this.columns;
      for (let at = 0; at < all.length; at++) this.take(entry, all[at]!, row[at], number);
      return entry;
    }
    let at = 0;
    for (const key in row) {
      if (this.lastOrder[at]?.key !== key) this.lastOrder[at] = this.columns.at(key);
      this.take(entry, this.lastOrder[at++]!, row[key], number);
    }
    return entry;
  }

  private take(entry: Entry, column: Column, value: Json | undefined, row: number): void {
    if (value === null || value === undefined || value === '') return;
    const { sample } = entry;
    if (column.use === 'empty') column.use = kindOf(column.name, [value]);
    switch (column.use) {
      case 'metric':
        this.addScore(sample, column, value, row);
        break;
      case 'scores':
        this.addScores(sample, column, this.objectOf(column, value, row), row);
        break;
      case 'input':
      case 'expected':
      case 'output':
        // An answer of 4 is the same answer in a CSV file, where it can only be text.
        sample[column.use] = typeof value === 'object' ? value : String(value);
        break;
      case 'item':
        sample.item = detached(this.idOf(column, value, row));
        break;
      case 'system':
      case 'dataset':
      case 'task':
      case 'scoring':
        entry[column.use] = this.nameOf(column, value, row);
        break;
      case 'subset': {
        const subset = this.nameOf(column, value, row);
        if (subset) sample.subset = subset;
        break;
      }
      case 'date':
        if (!isMissing(value)) entry.date = textOf(value);
        break;
      case 'repeat':
        if (!isMissing(value)) sample.repeat = this.countOf(column, Number(textOf(value)), value, row);
        break;
      case 'n': {
        const count = this.scores.read(column, value, row);
        entry.n = count === null ? null : this.countOf(column, count, value, row);
        break;
      }
      case 'error':
        if (isMissing(value) || NO_ERROR.test(textOf(value))) break;
        sample.error = textOf(value);
        if (FRACTION.test(sample.error)) {
          const cause = `${quote(value)} looks like a score, but this column marks samples that did not run. Add ${mapFlag('scores.error', column.label)}.`;
          throw rowProblem(this.table.name, row, cause, column.label);
        }
        break;
      case 'tag':
        if (addTag(sample, column.name, column.isSetting ? settingOf(value) : value) && !column.stated)
          this.scores.noteTag(column, value, row);
        break;
      case 'tags':
        if (!isObject(value) && !String(value).startsWith('{')) addTag(sample, column.name, value);
        else for (const [name, tag] of Object.entries(this.objectOf(column, value, row))) addTag(sample, name, tag);
        break;
    }
  }

  private addScore(sample: Sample, column: Column, value: Json | undefined, row: number): void {
    const score = this.scores.read(column, value, row);
    if (score === null) return;
    if (this.rowScores && Object.hasOwn(sample.scores, column.name)) {
      throw rowProblem(this.table.name, row, `the score ${quote(column.name)} is given twice.`, column.label);
    }
    if (sample.scores === this.rowScores) sample.scores = { ...sample.scores };
    put(sample.scores, column.name, score);
  }

  private addScores(sample: Sample, parent: Column, scores: JsonObject, row: number): void {
    this.rowScores = scores;
    if (allNumbers(scores) && isEmpty(sample.scores)) {
      sample.scores = scores;
      return;
    }
    for (const name in scores) {
      let column = this.nestedColumns.get(name);
      if (!column) {
        column = { key: name, label: `${parent.label}.${name}`, name, use: 'metric', stated: true };
        this.nestedColumns.set(name, column);
      }
      this.addScore(sample, column, scores[name], row);
    }
  }

  private objectOf(column: Column, value: Json, row: number): JsonObject {
    if (isObject(value)) return value;
    if (isMissing(value)) return {};
    const place = `${this.table.name}, row ${row}, column ${quote(column.label)}`;
    const parsed = typeof value === 'string' ? parseJson(value, place) : value;
    if (isObject(parsed)) return parsed;
    throw rowProblem(this.table.name, row, `expected an object, but found ${quote(value)}.`, column.label);
  }

  private idOf(column: Column, value: Json, row: number): string {
    if (typeof value === 'string') return value.trim();
    if (typeof value === 'object') {
      throw rowProblem(this.table.name, row, `expected text, but found ${quote(value)}.`, column.label);
    }
    if (typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER) {
      throw rowProblem(
        this.table.name,
        row,
        'this id has more digits than a number keeps. Write it as text.',
        column.label,
      );
    }
    return String(value);
  }

  /** The same few names fill every row, so each is cleaned once and then shared. */
  private nameOf(column: Column, value: Json, row: number): string {
    const written = typeof value === 'string' ? value : this.idOf(column, value, row);
    let name = this.names.get(written);
    if (name === undefined) {
      name = isMissing(written) ? '' : detached(written.normalize().replaceAll('\u00a0', ' ').trim());
      const fault = name && nameSchema.safeParse(name).error?.issues[0];
      if (fault) throw rowProblem(this.table.name, row, `${quote(name)} ${fault.message}.`, column.label);
      this.names.set(detached(written), name);
    }
    return name;
  }

  private countOf(column: Column, count: number, value: Json, row: number): number {
    if (Number.isSafeInteger(count) && count >= 0) return count;
    throw rowProblem(this.table.name, row, `${quote(value)} is not a whole number from 0 up.`, column.label);
  }
}

function isEmpty(record: object): boolean {
  for (const _ in record) return false;
  return true;
}

function addTag(sample: Sample, name: string, value: Json): boolean {
  if (isMissing(value)) return false;
  sample.tags ??= {};
  put(sample.tags, name, textOf(value));
  return true;
}
