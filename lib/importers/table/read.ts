import { Problem } from '@/lib/domain/errors';
import type { Helpers, ImportEvent, ImportOptions } from '../format';
import { listing } from '../recording/notes';
import type { Columns } from './columns';
import { twiceMend, unusedDate } from './gaps';
import { namingNotes } from './guess/naming';
import { readWithHelpers } from './in-pieces';
import { openTables } from './open';
import type { OpenTable } from './opened';
import { type Note, quote } from './table';
import { type TableFile, TableReader } from './table-reader';
import { Tasks } from './tasks';
import { isRole } from './uses';

async function* readTable(
  open: OpenTable,
  tasks: Tasks,
  file: TableFile,
  sheet?: string,
  helpers?: Helpers,
): AsyncGenerator<ImportEvent> {
  const { table, columns } = open;
  const { naming = {} } = file;
  const { advice } = columns;
  const reader = new TableReader(open, tasks, { ...file, sheet });
  reader.scores.noteMarks(open.first.rows);
  const printed = ({ fact, mend }: Note): ImportEvent => ({
    type: 'note',
    text: `${table.name}: ${mend ? `${fact} ${mend}` : fact}`,
  });
  // These come before any row, so that a preview need not read a long table to its end.
  const guesses = [...namingNotes(naming, advice), ...roleNotes(columns), ...columns.guesses];
  yield* guesses.map(printed);

  yield* helpers ? readWithHelpers(reader, file, helpers) : reader.read();
  const { totals, blanks } = reader;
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

/** Rows in, events out. The sheets of a workbook, and the files of one run, are read as one table. */
export async function* readTables(
  files: TableFile[],
  options: ImportOptions,
  helpers?: Helpers,
): AsyncGenerator<ImportEvent> {
  const tasks = new Tasks(options);
  let first: OpenTable | undefined;
  for (const file of files) {
    const tables = await openTables(file.file, file.kind, file.options);
    for (const table of tables) {
      first ??= table;
      // Sheets that name no system are told apart as files are.
      const isApart = tables.length > 1 && file.naming?.system;
      yield* readTable(table, tasks, file, isApart ? /"(.*)"$/.exec(table.table.name)?.[1] : undefined, helpers);
    }
  }
  if (tasks.size === 0 && !options.watching) {
    throw new Problem('invalid', `${first!.table.name}: it has a header but no rows.`);
  }
  yield* tasks.records(options.watching ? 'running' : 'completed', twiceMend(first!));
}
