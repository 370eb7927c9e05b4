import type { Db } from '@/db/executor';
import { isProblem, messageOf } from '@/lib/domain/errors';
import { groupBy } from '@/lib/domain/group-by';
import { redactName, redactText } from '@/lib/domain/redact';
import { listFiles } from '@/lib/importers/finding/tree';
import { wholeRun } from '@/lib/importers/finding/whole-run';
import type { ImportOptions } from '@/lib/importers/format';
import { listing } from '@/lib/importers/recording/notes';
import type { FoundSources } from '@/lib/importers/registry';
import { refuseDemoStore } from '../ingest/demo-guard';
import { importSource, type SourceResult } from './import-source';
import { withSources } from './unpack';

export interface ImportResult extends SourceResult {
  /** `failed` marks a results file that could not be read; the others are not results, unless a choice makes them so (`mendable`). */
  skipped: { name: string; reason: string; failed: boolean; mendable?: boolean }[];
  /** Something was recognised, and all of it could be read. */
  ok: boolean;
}

export interface ImportProgress {
  /** The source being read, which is number `index` (from 1) of `sources`. */
  name: string;
  index: number;
  sources: number;
  /** Read so far, from all sources. */
  samples: number;
}

type OnProgress = (progress: ImportProgress) => void;

const isStoreFault = (error: unknown) =>
  isProblem(error) && (error.code === 'unavailable' || error.code === 'storage_full');

const TABLE_MEND =
  ' If they are two runs, give each a task or date column. Parts of one run are joined only if they share no item.';

/** Two undated files in one import are as likely two runs as a file and its correction. */
function rivalNotes({ superseded }: SourceResult, sourceOf: Map<string, string>, mend: string): Set<string> {
  const rivals = superseded.filter(({ id, by }) => sourceOf.has(id) && sourceOf.has(by));
  return new Set(
    rivals.map(
      ({ id, by }) =>
        `${sourceOf.get(id)} and ${sourceOf.get(by)} hold results of the same system on the same dataset, and only those of ${sourceOf.get(by)} count.${mend}`,
    ),
  );
}

/** The record keeps the name that a file gives, so that importing it again, with any flags, gives the same report. */
function notesOnGivenSystem(given: string | undefined, { added, unchanged }: SourceResult): string[] {
  if (!given) return [];
  const own = [...new Set([...added, ...unchanged].map(({ system }) => system))].filter(
    (name) => name !== redactName(given),
  );
  if (own.length === 0) return [];
  const names = own.slice(0, 3).map((name) => JSON.stringify(name));
  const more = own.length > names.length ? ` and ${own.length - names.length} more` : '';
  const short = JSON.stringify(redactName(given));
  const mend =
    own.length === 1
      ? ` To show it as ${short}, add to the definitions: systems: { ${short}: { matches: [${names[0]}] } }`
      : ' The definitions can give each a short name, under systems.';
  return [
    `--system was not applied to ${names.join(', ')}${more}: a file that names its own model keeps that name.${mend}`,
  ];
}

/** What holds for several tables is said once, with their names. */
function saidOnce(notes: string[], tables: Set<string>): string[] {
  const parted = notes.map((note) => {
    const name = note.split(': ', 1)[0]!;
    return tables.has(name) ? { name, text: note.slice(name.length) } : { name: '', text: note };
  });
  return [...groupBy(parted, ({ text }) => text)].map(([text, same]) =>
    listing([...new Set(same.map(({ name }) => name))]).concat(text),
  );
}

/** Imports each source whole or not at all. One that cannot be read is listed and stops no other. */
export async function importSources(
  db: Db,
  { sources, skipped }: FoundSources,
  options: ImportOptions,
  onProgress?: OnProgress,
): Promise<ImportResult> {
  await refuseDemoStore(db);
  const results: SourceResult[] = [];
  const sourceOf = new Map<string, string>();
  const failures: FoundSources['skipped'] = [];
  let samples = 0;
  for (const [at, source] of sources.entries()) {
    const report = (count: number) => {
      samples += count;
      onProgress?.({ name: redactText(source.name), index: at + 1, sources: sources.length, samples });
    };
    report(0);
    try {
      const result = await importSource(db, source, options, report);
      for (const { id } of [...result.added, ...result.unchanged]) sourceOf.set(id, redactText(source.name));
      result.notes.push(...rivalNotes(result, sourceOf, source.format === 'table' ? TABLE_MEND : ''));
      // A table takes the name where it has none, and says so itself.
      if (source.format !== 'table') result.notes.push(...notesOnGivenSystem(options.system, result));
      results.push(result);
    } catch (error) {
      if (isStoreFault(error)) throw error;
      const cause = messageOf(error);
      const namesFile = [source, ...source.files].some(({ name }) => cause.includes(name));
      failures.push({
        name: source.name,
        reason: namesFile ? cause : `${source.name}${/^rows? /.test(cause) ? ',' : ':'} ${cause}`,
      });
    }
  }
  const listed = (files: FoundSources['skipped'], failed: boolean) =>
    files.map(({ name, reason, mendable }) => ({
      name: redactText(name),
      reason: redactText(reason),
      failed,
      ...(mendable && { mendable }),
    }));
  const tables = sources.flatMap(({ format, files }) => (format === 'table' ? files.map(({ name }) => name) : []));
  return {
    added: results.flatMap((result) => result.added),
    unchanged: results.flatMap((result) => result.unchanged),
    superseded: results.flatMap((result) => result.superseded),
    skipped: [...listed(failures, true), ...listed(skipped, false)],
    notes: saidOnce(
      results.flatMap((result) => result.notes),
      new Set(tables),
    ),
    ok: sources.length > 0 && failures.length === 0,
  };
}

/** Imports what lies at or under `paths`, and nothing beyond them. */
export async function importWithin(
  db: Db,
  paths: string[],
  options: ImportOptions,
  onProgress?: OnProgress,
): Promise<ImportResult> {
  const unreadable: FoundSources['skipped'] = [];
  const files = await listFiles(paths, (name, reason) => unreadable.push({ name, reason }));
  return withSources(files, options, ({ sources, skipped }) =>
    importSources(db, { sources, skipped: [...unreadable, ...skipped] }, options, onProgress),
  );
}

/** For paths that a user of this machine names: a part of a run stands for the whole run. */
export function importPaths(db: Db, paths: string[], options: ImportOptions, onProgress?: OnProgress) {
  return importWithin(db, paths.map(wholeRun), options, onProgress);
}
