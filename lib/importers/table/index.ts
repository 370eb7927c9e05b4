import { isProblem } from '@/lib/domain/errors';
import { skippedSource } from '../finding/recognise';
import { byName, headText } from '../finding/tree';
import type { Format, Helpers, ImportOptions, InputFile, Source } from '../format';
import { isLfsPointer } from '../parsing/bytes';
import { listing } from '../recording/notes';
import { gapIn } from './gaps';
import { hasMeasures, holdsResults, namesAnswersAndScores } from './guess/is-results';
import { type Naming, nameTables, type Unnamed, unnamedOf } from './guess/naming';
import { type Joinable, joinParts, type Parts, partsOf, type Subjects, subjectsOf } from './joining';
import { openTables, tableKind } from './open';
import type { TableKind } from './opened';
import { readTables } from './read';

/** Why a file is no table of results; `reason` is null where there is nothing helpful to say. */
type Verdict = Found | { reason: string | null; isMendable?: boolean };

interface Found {
  kind: TableKind;
  subjects: Subjects;
  namesTasks?: boolean;
  /** Set where it lacks a system or a dataset. */
  unnamed?: Unnamed;
  /** As it was last named. */
  parts?: { naming: string; parts: Promise<Parts> };
}

const UNKNOWN: Subjects = { system: null, dataset: null };

const LARGE_FILE_BYTES = 8 * 1024 * 1024;
const UNREAD_KIND = /\.(?:xls|ods|numbers)$/i;
const NAMES_SYSTEM = /(?:^|[,;\t|"])\s?(?:system|model|arm)\s?(?:$|[,;\t|"])/im;
const NAMES_MORE = /(?:^|[,;\t|"])\s?(?:dataset|item|item.id|scores?|correct|accuracy)\s?(?:$|[,;\t|"])/im;

export function optionsFor(file: InputFile, options: ImportOptions): ImportOptions {
  return options.tables && Object.hasOwn(options.tables, file.name)
    ? { ...options, ...options.tables[file.name] }
    : options;
}

const isSavedWhole = (kind: TableKind) => kind === 'workbook' || kind === 'parquet';

/** For a file that cannot be parsed, or that would take long to. */
function namesResultColumns(head: string, kind: TableKind): boolean {
  const text = head.replace(/[\0\ufffd]/g, '');
  const start = kind === 'delimited' ? text.split('\n', 10).join('\n') : text;
  return NAMES_SYSTEM.test(start) && NAMES_MORE.test(start);
}

async function judge(file: InputFile, options: ImportOptions): Promise<Verdict> {
  if (UNREAD_KIND.test(file.name)) return { reason: 'this kind of table is not read; save it as CSV or xlsx' };
  const kind = await tableKind(file);
  if (!kind) return { reason: null };
  const head = await headText(file);
  const isNamed = isSavedWhole(kind) || namesResultColumns(head, kind);
  const isText = /\.txt$/i.test(file.name);
  if ((isText && !isNamed) || isLfsPointer(Buffer.from(head))) return { reason: null };
  // Opening an array takes a pass over all of it.
  if (kind === 'json-array' && file.size > LARGE_FILE_BYTES && isNamed && head.includes('"dataset"'))
    return { kind, subjects: UNKNOWN };
  try {
    const tables = await openTables(file, kind, options);
    const table = tables[0]!;
    const gap = gapIn(table.columns, options);
    const { roles, isStated } = table.columns;
    if (holdsResults(table, options) && !(isText && gap)) {
      const unnamed = isStated ? undefined : unnamedOf(file, table, options);
      return { kind, subjects: await subjectsOf(file, tables, options), namesTasks: roles.has('task'), unnamed };
    }
    if (table.first.rows.length === 0) return { reason: 'it is a table without rows' };
    return hasMeasures(table.columns)
      ? {
          reason:
            gap ?? `it shows no sign of being results. If it is, ${table.columns.advice.name('system', 'dataset')}.`,
          isMendable: true,
        }
      : { reason: 'it is a table without scores or outputs' };
  } catch (error) {
    if (!isProblem(error)) throw error;
    const isMeant =
      isNamed ||
      namesAnswersAndScores(head, kind) ||
      (kind === 'delimited' && Boolean(options.system ?? options.map?.system));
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
  naming?: Naming;
}

function read(group: Pick<Recognised, 'file' | 'found' | 'naming'>[], given: ImportOptions, helpers?: Helpers) {
  const files = group.map(({ file, found: { kind }, naming }) => {
    const options = { ...optionsFor(file, given), watching: given.watching && !isSavedWhole(kind) };
    return { file, kind, options, naming };
  });
  return readTables(files, { ...given, watching: files.some(({ options }) => options.watching) }, helpers);
}

function recognised(file: InputFile, found: Found, naming: Naming | undefined, options: ImportOptions): Recognised {
  const namesOf = (role: keyof Subjects) => (naming?.[role] ? [naming[role]] : found.subjects[role]);
  function parts(): Promise<Parts> {
    const key = JSON.stringify(naming ?? {});
    if (found.parts?.naming !== key)
      found.parts = {
        naming: key,
        parts: partsOf((watching) => read([{ file, found, naming }], { ...options, watching })),
      };
    return found.parts.parts;
  }
  return { file, found, naming, subjects: { system: namesOf('system'), dataset: namesOf('dataset') }, parts };
}

function sourceOf(group: Recognised[]): Source {
  // By name, so that the order in which the shards were saved changes nothing.
  const sorted = group.toSorted((a, b) => byName(a.file, b.file));
  const files = sorted.map(({ file }) => file);
  const name = listing(files.map((file) => file.name));
  return {
    name,
    files,
    namedAs: JSON.stringify(sorted.map(({ naming }) => naming)),
    namesTasks: group.some(({ found }) => found.namesTasks),
    async *read(options, helpers) {
      if (files.length > 1)
        yield { type: 'note', text: `${name}: these hold different items of one run, and are joined.` };
      yield* read(sorted, options, helpers);
    },
  };
}

/** CSV, TSV, JSON Lines, JSON, xlsx or Parquet, with a row for each sample or for each system and dataset. */
export const tableFormat: Format = {
  id: 'table',

  async find(files, options) {
    const skipped: Source[] = [];
    const results: Pick<Recognised, 'file' | 'found'>[] = [];
    for (const file of files) {
      const found = await verdictOn(file, options);
      if ('kind' in found) results.push({ file, found });
      else if (found.reason) skipped.push({ ...skippedSource(file, found.reason), isMendable: found.isMendable });
    }
    const namings = nameTables(results.flatMap(({ found }) => found.unnamed ?? []));
    const tables = results.map(({ file, found }) => recognised(file, found, namings.get(found.unnamed!), options));
    // Of two tables with the same items, the later import counts. That should be the one saved last, whatever its name.
    const savedAt = ({ file }: Recognised) => Math.floor(file.modifiedAt / 1000);
    return [...skipped, ...(await joinParts(tables.sort((a, b) => savedAt(a) - savedAt(b)))).map(sourceOf)];
  },
};
