import { Problem } from '@/lib/domain/errors';
import type { ImportEvent, ImportOptions } from '../format';
import { listing } from '../recording/notes';
import type { Columns } from './columns';
import { reportedValues } from './companions';
import { gapIn, likelyMend, twiceMend, unusedDate } from './gaps';
import { isBlank, itemNamer } from './guess/items';
import { type Naming, namingNotes } from './guess/naming';
import { columnName } from './names';
import type { OpenTable } from './opened';
import { type Entry, RowReader } from './row-reader';
import { MarksNeeded } from './scores';
import { type Note, quote, type Row, rowProblem } from './table';
import { Tasks } from './tasks';
import { isTotalRow } from './totals';
import { isRole } from './uses';

/** Names a long table's figure after its metric. Other numbers in the row, such as `stderr`, belong to that metric too. */
function widen({ sample }: Entry, { metric, value }: NonNullable<Columns['long']>): void {
  const { [metric.name]: given, ...tags } = sample.tags ?? {};
  if (given === undefined) return;
  const name = columnName(given);
  const scores = Object.entries(sample.scores).map(([key, score]) => [
    key === value.name ? name : `${name}_${key}`,
    score,
  ]);
  Object.assign(sample, { tags, scores: Object.fromEntries(scores) });
}

async function* readTable(open: OpenTable, tasks: Tasks, file: TableFile, sheet?: string): AsyncGenerator<ImportEvent> {
  const { table, columns } = open;
  const { naming = {} } = file;
  // A role that the user mapped to a column which is not there is a mistake, and no guess covers it up.
  const nameOf = (role: 'system' | 'dataset') =>
    file.options[role] ?? (columns.unmatched.has(role) ? undefined : naming[role]);
  const options = { ...file.options, system: nameOf('system'), dataset: nameOf('dataset') };
  const gap = gapIn(columns, options);
  if (gap) throw new Problem('invalid', `${table.name}: ${gap}`);
  const reader = new RowReader(table, columns);
  reader.scores.noteMarks(open.first.rows);
  const totals: string[] = [];
  const blanks: string[] = [];
  const { long, advice } = columns;
  const nameItem = columns.itemising && itemNamer(columns);
  const printed = ({ fact, mend }: Note): ImportEvent => ({
    type: 'note',
    text: `${table.name}: ${mend ? `${fact} ${mend}` : fact}`,
  });
  // These come before any row, so that a preview need not read a long table to its end.
  const guesses = [...namingNotes(naming, advice), ...roleNotes(columns), ...columns.guesses];
  yield* guesses.map(printed);

  function add(entry: Entry, row: number): void {
    entry.system ||= options.system ?? '';
    entry.dataset ||= options.dataset ?? '';
    if (!entry.system || !entry.dataset) {
      const role = entry.system ? 'dataset' : 'system';
      throw rowProblem(table.name, row, `it names no ${role}. Fill it in, remove the row, or ${advice.name(role)}.`);
    }
    if (naming.file) entry.settings = { ...entry.settings, file: naming.file };
    if (sheet) entry.settings = { ...entry.settings, sheet };
    if (!columns.isSummary) {
      if (nameItem && isBlank(entry, columns)) return void blanks.push(String(row));
      nameItem?.(entry);
      if (!entry.sample.item) throw rowProblem(table.name, row, 'it names no item. Fill it in or remove the row.');
      tasks.addSample(entry, table.name, row);
      return;
    }
    if (long) widen(entry, long);
    const earlier = tasks.addSummary(
      entry,
      reportedValues(entry.sample.scores, entry.n, columns.all),
      table.name,
      row,
      long !== null,
    );
    if (earlier === undefined) return;
    const differing = columns.all.find(({ name }) => earlier.tags[name] !== entry.sample.tags?.[name]);
    const asSamples = long
      ? ''
      : `, and the table has no item column. If each row is a sample, ${likelyMend(columns, 'item')}, or ${advice.layout('samples')}`;
    const asRuns = differing
      ? `If ${quote(differing.label)} names a part of the dataset, ${advice.read(['subset', differing.label])}; if a variant of the system, ${advice.read([`settings.${differing.name}`, differing.label])}.`
      : 'If each is a whole run, tell them apart in a repeat or task column.';
    const cause = `${quote(entry.system)} on ${quote(entry.dataset)} is in row ${earlier.row} too${asSamples}. ${asRuns}`;
    throw rowProblem(table.name, row, cause);
  }

  /** Returns where it stopped, which is short of the end only at a number that cannot be read yet. */
  function addRows(rows: Row[], numbers: number[], from: number): number {
    let at = from;
    try {
      for (; at < rows.length; at++) {
        if (!isTotalRow(rows[at]!, columns)) add(reader.read(rows[at]!, numbers[at]!), numbers[at]!);
        else totals.push(String(numbers[at]));
      }
    } catch (error) {
      if (!(error instanceof MarksNeeded)) throw error;
    }
    return at;
  }

  for await (const { rows, numbers } of table.batches()) {
    const stopped = addRows(rows, numbers, 0);
    if (stopped < rows.length) {
      await reader.scores.surveyMarks();
      addRows(rows, numbers, stopped);
    }
    yield* tasks.takeSamples();
  }
  reader.scores.finish();
  const held =
    totals.length === 1 ? `row ${totals[0]} holds totals and was` : `rows ${listing(totals)} hold totals and were`;
  const notes: Note[] = [...table.notes, ...columns.markers.notes(advice)];
  if (totals.length > 0) notes.push({ fact: `${held} passed over.` });
  if (blanks.length > 0)
    notes.push({ fact: `passed over what has no question, answer or score: row ${listing(blanks)}.` });
  // A report names the file, but not the folder where it lay.
  const shortName = table.name.replace(/^[^"]*\//, '');
  tasks.note(
    table.name,
    [...guesses, ...notes].map(({ fact }) => `${shortName}: ${fact}`),
    columns.itemising?.by === 'row' && !open.asSaved,
  );
  yield* [...notes, ...columnNotes(columns, file.options).map((fact) => ({ fact }))].map(printed);
}

function roleNotes({ guessed, advice }: Columns): Note[] {
  if (!guessed[0]) return [];
  const read = guessed.map(
    ({ label, role }) => `${quote(label)} as the ${role === 'expected' ? 'expected answer' : role}`,
  );
  const mend = `To keep ${guessed.length > 1 ? 'one' : 'it'} as a tag, ${advice.read([`tags.${guessed[0].name}`, guessed[0].label])}.`;
  return [{ fact: `read ${read.join(', ')}.`, mend }];
}

function columnNotes(columns: Columns, options: ImportOptions): string[] {
  const { advice } = columns;
  const notes = [...columns.unmatched].map(
    ([target, source]) => `it has no column ${quote(source)} to read as ${target}.`,
  );
  for (const role of ['system', 'dataset'] as const) {
    if (options[role] && columns.roles.has(role))
      notes.push(`it has a ${role} column, so ${quote(options[role])} fills only blank cells.`);
  }
  const numericTags = columns.numericTags.filter(({ use }) => !isRole(use));
  const [numeric] = numericTags;
  if (numeric) {
    const labels = numericTags.map(({ label }) => quote(label)).join(', ');
    notes.push(
      `read as tags, not as metrics: ${labels}. To rank by one, ${advice.read([`scores.${numeric.name}`, numeric.label])}.`,
    );
  }
  const settings = columns.all.filter(({ use, isMapped }) => use === 'setting' && !isMapped);
  if (settings[0]) {
    const labels = settings.map(({ label }) => quote(label)).join(', ');
    const mend = advice.read([`tags.${settings[0].name}`, settings[0].label]);
    notes.push(`rows that differ in ${labels} are different arms. If one describes the item instead, ${mend}.`);
  }
  const date = unusedDate(columns);
  if (date) notes.push(`${quote(date[1])} is a tag. To date the tasks by it, ${advice.read(date)}.`);
  if (!columns.all.some(({ use }) => use === 'metric' || use === 'scores' || use === 'verdict')) {
    notes.push('it has no column of numbers, so nothing is scored.');
  }
  return notes;
}

/** A file that is ready to be read, with the choices that apply to it. */
export interface TableFile {
  open(): Promise<OpenTable[]>;
  options: ImportOptions;
  naming?: Naming;
}

/** Rows in, events out. The sheets of a workbook, and the files of one run, are read as one table. */
export async function* readTables(files: TableFile[], options: ImportOptions): AsyncGenerator<ImportEvent> {
  const tasks = new Tasks(options);
  let first: OpenTable | undefined;
  for (const file of files) {
    const tables = await file.open();
    for (const table of tables) {
      first ??= table;
      // Sheets that name no system are told apart as files are.
      const isApart = tables.length > 1 && file.naming?.system;
      yield* readTable(table, tasks, file, isApart ? /"(.*)"$/.exec(table.table.name)?.[1] : undefined);
    }
  }
  if (tasks.size === 0 && !options.watching) {
    throw new Problem('invalid', `${first!.table.name}: it has a header but no rows.`);
  }
  yield* tasks.records(options.watching ? 'running' : 'completed', twiceMend(first!));
}
