/** Tells samples from totals in a table without an item column, and gives the samples ids. */

import type { Json } from '@/lib/domain/records';
import { entryOf } from '@/lib/importers/recording/tally';
import type { TableOptions } from '../../format';
import { questionKey } from '../../recording/settings';
import { type Column, type Columns, distinctRows, namesCount } from '../columns';
import { namesStatistic } from '../companions';
import { isMissing } from '../numbers';
import type { OpenTable } from '../opened';
import type { Entry } from '../row-reader';
import { quote } from '../table';
import { freeTexts, isBinary, leafOf, numbersOf } from './cells';

const ITEM_ID = /^(?:question|sample|example|case|test_case|problem|instance|task|test|doc|query|prompt|q|u)_?id$/;
const OTHER_ID = /^(?!(?:run|trial|model|request|trace|response|answer|session|user|job|span|batch)_).+_id$/;
const AVERAGE = /(?:^|_)(?:acc|accuracy|rate|winrate|mean|avg|average)(?:$|_)/;
const RUN_USES = ['system', 'dataset', 'task', 'scoring', 'subset', 'repeat', 'setting', 'seed'];
/** With no text to show that rows are samples, it takes this many for each run. */
const FEWEST_BARE_SAMPLES = 10;
/** A text that comes more often than this is an instruction, not a question. */
const MOST_REPEATS = 64;
const ID_LENGTH = 10;

/** Averaging such rows would mix the totals of different runs. */
function looksSummed(open: OpenTable): boolean {
  const { all, roles } = open.columns;
  const metrics = all.filter(({ use }) => use === 'metric');
  if (roles.has('output') || roles.has('question')) return false;
  return metrics.some(
    (column) =>
      namesCount(column.name) ||
      namesStatistic(column.name) ||
      (AVERAGE.test(column.name) && !numbersOf(open, column).every(Number.isInteger)),
  );
}

function areSamples(open: OpenTable, runs: number, id: Column | undefined): boolean {
  const { columns, first } = open;
  const hasText = columns.all.some(({ use }) => /^(?:question|input|output|expected|turns)$/.test(use));
  if (columns.long || looksSummed(open)) return false;
  if (runs === first.rows.length) return hasText && !columns.isStated;
  if (hasText || id) return true;
  if (columns.roles.has('date')) return false;
  const isBare = columns.all.every(
    (column) => /^(?:system|dataset|ignored|verdict)$/.test(column.use) || isBinary(open, column),
  );
  return isBare || first.rows.length >= FEWEST_BARE_SAMPLES * runs;
}

function byQuestion(open: OpenTable, run: Column[], question: Column): void {
  const { columns, first } = open;
  const { advice } = columns;
  const count = (...more: (Column | undefined)[]) => distinctRows(first.rows, [...run, question, ...more]);
  const hasRepeats = 2 * count(columns.roles.get('expected')) <= first.rows.length;
  const isVariant = (column: Column) =>
    count(column) === first.rows.length && 2 * distinctRows(first.rows, [column]) <= first.rows.length;
  const variant = hasRepeats ? freeTexts(open).find(isVariant) : undefined;
  if (variant) {
    const { name, label } = variant;
    columns.doubt ??= `each question comes once for each ${quote(label)}. If that names what was evaluated, ${advice.read([`settings.${name}`, label])}; if the rows are attempts of one system, ${advice.read([`tags.${name}`, label])}.`;
  }
  columns.itemising = { by: 'question', hasRepeats };
  const { label } = columns.guessed.find(({ role }) => role === question.use) ?? question;
  const again = hasRepeats ? 'another attempt at its item' : 'one more item';
  columns.guesses.push({
    fact: `it has no item column, so items are known by their text in ${quote(label)}.${count() < first.rows.length ? ` A text that comes again is ${again}.` : ''}`,
    mend: `For other ids, ${advice.choose('item')}.`,
  });
}

export function guessItems(open: OpenTable, { layout }: TableOptions): void {
  const { columns, first } = open;
  if (!columns.isSummary || layout === 'summary' || columns.unmatched.has('item') || first.rows.length === 0) return;
  const run = columns.all.filter(({ use }) => RUN_USES.includes(use));
  const count = (...more: Column[]) => distinctRows(first.rows, [...run, ...more]);
  const question = [columns.roles.get('question'), columns.roles.get('input')].find(
    (column) => column && count(column) * MOST_REPEATS >= first.rows.length,
  );
  const ids = columns.all.filter(
    ({ use, isMapped, holdsObjects }) => /^(?:tag|metric)$/.test(use) && !isMapped && !holdsObjects,
  );
  const isUnique = (column: Column) => count(column) === first.rows.length;
  const id =
    ids.find((column) => ITEM_ID.test(leafOf(column.name)) && (!question || isUnique(column))) ??
    ids.find((column) => columns.roles.has('question') && OTHER_ID.test(column.name) && isUnique(column));
  if (layout !== 'samples' && !areSamples(open, count(), id)) return;
  if (id) columns.guess(id, 'item');
  else if (question) byQuestion(open, run, question);
  else {
    columns.itemising = { by: 'row' };
    columns.guesses.push({
      fact: 'it has no item or question column, so each row is an item, known by its place.',
      mend: `To pair items with those of other files, ${columns.advice.choose('item')}; if rows are totals, ${columns.advice.layout('summary')}.`,
    });
  }
}

/** Among questions, a row without one and without a result is no item. It may give units, for one. */
export function isBlank({ sample: { input, output, error, scores } }: Entry, { itemising }: Columns): boolean {
  const hasText = [input, output, error].some((text) => !isMissing(text as Json));
  return itemising?.by === 'question' && !hasText && Object.keys(scores).length === 0;
}

/** Returns a function that gives each entry's sample its id, in the order of the rows. */
export function itemNamer({ itemising, roles }: Columns): (entry: Entry) => void {
  const counts = new Map<string, Map<string, number>>();
  return ({ sample, system, dataset, task, scoring, settings, seed }) => {
    const run = [
      system,
      dataset,
      task,
      scoring,
      settings && JSON.stringify(settings),
      seed,
      sample.subset,
      sample.repeat,
    ].join('\n');
    const asked = () => sample.question ?? (sample.input === undefined ? '' : questionKey(sample.input));
    const text = itemising!.by === 'row' ? '' : asked().slice(0, ID_LENGTH);
    const seen = entryOf(counts, run, () => new Map());
    const count = (seen.get(text) ?? 0) + 1;
    seen.set(text, count);
    if (!text) sample.item = String(count);
    else if (count > 1 && itemising!.hasRepeats && !roles.has('repeat') && seed === undefined)
      Object.assign(sample, { item: `q${text}`, repeat: count - 1 });
    else sample.item = count > 1 ? `q${text}-${count}` : `q${text}`;
  };
}
