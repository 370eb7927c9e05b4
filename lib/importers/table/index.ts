import { isProblem } from '@/lib/domain/errors';
import { skippedSource } from '../finding/recognise';
import { byName, headText } from '../finding/tree';
import type { Format, ImportOptions, InputFile, Source } from '../format';
import { isLfsPointer } from '../parsing/bytes';
import { listing } from '../recording/notes';
import { gapIn } from './gaps';
import { type Joinable, joinParts, type Parts, partsOf, type Subjects, subjectsOf } from './joining';
import { hasMeasures, holdsResults, openTables, type TableKind, tableKind } from './open';
import { readTables } from './read';

/** Why a file is no table of results; `reason` is null where there is nothing helpful to say. */
type Verdict = Found | { reason: string | null; isMendable?: boolean };

interface Found {
  kind: TableKind;
  subjects: Subjects;
  namesTasks?: boolean;
  parts?: Promise<Parts>;
}

const UNKNOWN: Subjects = { system: null, dataset: null };

const LARGE_FILE_BYTES = 8 * 1024 * 1024;
const UNREAD_KIND = /\.(?:xls|ods|numbers|parquet)$/i;
const DATA_FRAME = /"(?:model|system)":\s*\{\s*"0":|^\{\s*"columns":\s*\[[^\]]*"(?:model|system)"/i;
const NAMES_SYSTEM = /(?:^|[,;\t|"])\s?(?:system|model|arm)\s?(?:$|[,;\t|"])/im;
const NAMES_MORE = /(?:^|[,;\t|"])\s?(?:dataset|item|item.id|scores?|correct|accuracy)\s?(?:$|[,;\t|"])/im;

export function optionsFor(file: InputFile, options: ImportOptions): ImportOptions {
  return options.tables && Object.hasOwn(options.tables, file.name)
    ? { ...options, ...options.tables[file.name] }
    : options;
}

/** For a file that cannot be parsed, or that would take long to. */
function namesResultColumns(head: string, kind: TableKind): boolean {
  const text = head.replace(/[\0\ufffd]/g, '');
  const start = kind === 'delimited' ? text.split('\n', 10).join('\n') : text;
  return NAMES_SYSTEM.test(start) && NAMES_MORE.test(start);
}

async function judge(file: InputFile, options: ImportOptions): Promise<Verdict> {
  if (UNREAD_KIND.test(file.name)) return { reason: 'this kind of table is not read; save it as CSV or xlsx' };
  const kind = await tableKind(file);
  const head = kind || /\.json$/i.test(file.name) ? await headText(file) : '';
  if (!kind)
    return { reason: DATA_FRAME.test(head) ? "it is a data frame by columns; save it with orient='records'" : null };
  const isNamed = kind === 'workbook' || namesResultColumns(head, kind);
  const isText = /\.txt$/i.test(file.name);
  if ((isText && !isNamed) || isLfsPointer(Buffer.from(head))) return { reason: null };
  // Opening an array takes a pass over all of it.
  if (kind === 'json-array' && file.size > LARGE_FILE_BYTES && isNamed && head.includes('"dataset"'))
    return { kind, subjects: UNKNOWN };
  try {
    const tables = await openTables(file, kind, options);
    const table = tables[0]!;
    const gap = gapIn(table.columns, options);
    if (holdsResults(table, options) && !(isText && gap))
      return { kind, subjects: await subjectsOf(file, tables, options), namesTasks: table.columns.roles.has('task') };
    if (table.first.rows.length === 0) return { reason: 'it is a table without rows' };
    return hasMeasures(table.columns)
      ? { reason: gap, isMendable: true }
      : { reason: 'it is a table without scores or outputs' };
  } catch (error) {
    if (!isProblem(error)) throw error;
    const isMeant = isNamed || (kind === 'delimited' && Boolean(options.system ?? options.map?.system));
    return isMeant && !isText
      ? { kind, subjects: UNKNOWN }
      : { reason: error.message.slice(file.name.length).replace(/^[,:] /, '') };
  }
}

/** A watcher offers the same object for as long as a file does not change, so each is looked at once. */
const verdicts = new WeakMap<InputFile, { options: ImportOptions; verdict: Verdict }>();

async function verdictOn(file: InputFile, options: ImportOptions): Promise<Verdict> {
  if (verdicts.get(file)?.options !== options)
    verdicts.set(file, { options, verdict: await judge(file, optionsFor(file, options)) });
  return verdicts.get(file)!.verdict;
}

interface Recognised extends Joinable {
  file: InputFile;
  found: Found;
}

function read(group: Pick<Recognised, 'file' | 'found'>[], given: ImportOptions) {
  const files = group.map(({ file, found: { kind } }) => {
    const options = { ...optionsFor(file, given), watching: given.watching && kind !== 'workbook' };
    return { options, open: () => openTables(file, kind, options) };
  });
  // A workbook is always saved whole.
  return readTables(files, { ...given, watching: files.some(({ options }) => options.watching) });
}

function sourceOf(group: Recognised[]): Source {
  // By name, so that the order in which the shards were saved changes nothing.
  const sorted = group.toSorted((a, b) => byName(a.file, b.file));
  const files = sorted.map(({ file }) => file);
  const name = listing(files.map((file) => file.name));
  return {
    name,
    files,
    namesTasks: group.some(({ found }) => found.namesTasks),
    async *read(options) {
      if (files.length > 1)
        yield { type: 'note', text: `${name}: these hold different items of one run, and are joined.` };
      yield* read(sorted, options);
    },
  };
}

/** CSV, TSV, JSON Lines, a JSON array or xlsx, with a row for each sample or for each system and dataset. */
export const tableFormat: Format = {
  id: 'table',

  async find(files, options) {
    const skipped: Source[] = [];
    const tables: Recognised[] = [];
    for (const file of files) {
      const found = await verdictOn(file, options);
      if ('kind' in found) {
        const parts = () => (found.parts ??= partsOf((watching) => read([{ file, found }], { ...options, watching })));
        tables.push({ file, found, subjects: found.subjects, parts });
      } else if (found.reason) skipped.push({ ...skippedSource(file, found.reason), isMendable: found.isMendable });
    }
    // Of two tables with the same items, the later import counts. That should be the one saved last, whatever its name.
    const savedAt = ({ file }: Recognised) => Math.floor(file.modifiedAt / 1000);
    return [...skipped, ...(await joinParts(tables.sort((a, b) => savedAt(a) - savedAt(b)))).map(sourceOf)];
  },
};
