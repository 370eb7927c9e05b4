import type { Reader } from '@/db/executor';
import { messageOf } from '@/lib/domain/errors';
import { redactJson, redactText } from '@/lib/domain/redact';
import { listFiles } from '@/lib/importers/finding/tree';
import type { ImportOptions, InputFile, Source } from '@/lib/importers/format';
import type { FoundSources } from '@/lib/importers/registry';
import { previewTable, type TablePreview } from '@/lib/importers/table/preview';
import { withSources } from '../import/unpack';
import type { TaskEvent } from '../ingest/prepare';
import { Rivals } from './rivals';
import type { SourcePreview, UploadPreview } from './types';

/** Sources are read through, so that their faults show before the import, until this much has been read. */
const TRIAL_BYTES = 128 * 1024 * 1024;
const SHOWN_TABLES = 50;

/** Without `rivals`, it reads only as far as the first samples, before which a table tells what it has guessed. */
async function tryReading(
  source: Source,
  options: ImportOptions,
  rivals: Rivals | null,
): Promise<Pick<SourcePreview, 'contents' | 'problem' | 'notes' | 'warnings'>> {
  const systems = new Set<string>();
  const datasets = new Set<string>();
  const notes: string[] = [];
  const records: TaskEvent[] = [];
  const sizes = new Map<string, number>();
  let samples = 0;
  try {
    for await (const event of source.read(options)) {
      if (event.type === 'samples') {
        if (!rivals) return { contents: null, problem: null, notes, warnings: [] };
        samples += event.samples.length;
        sizes.set(event.task, (sizes.get(event.task) ?? 0) + event.samples.length);
      }
      if (event.type === 'note') notes.push(redactText(event.text));
      if (event.type !== 'task') continue;
      records.push(event);
      systems.add(redactText(event.record.system));
      for (const run of event.record.runs) datasets.add(redactText(run.dataset));
    }
  } catch (error) {
    return { contents: null, problem: redactText(messageOf(error)), notes: [], warnings: [] };
  }
  const warnings = ((await rivals?.meet(source.name, records, sizes)) ?? []).map((warning) => redactText(warning));
  return {
    contents: { tasks: records.length, samples, systems: [...systems], datasets: [...datasets] },
    problem: null,
    notes,
    warnings,
  };
}

function redacted(table: TablePreview | null): TablePreview | null {
  if (!table) return null;
  const hide = (cell: string, at: number) => Object.values(redactJson({ [table.columns[at]!.name]: cell }))[0] ?? '';
  const verdicts = table.verdicts.map(({ word, passes }) => ({ word: redactText(word), passes }));
  return { ...table, verdicts, file: redactText(table.file), rows: table.rows.map((row) => row.map(hide)) };
}

/** What an import of the working directory would find. Stores nothing. */
export async function previewUpload(db: Reader, options: ImportOptions): Promise<UploadPreview> {
  return withSources(await listFiles(['.']), options, (found, files) => previewOf(db, found, files, options));
}

async function previewOf(
  db: Reader,
  found: FoundSources,
  files: InputFile[],
  options: ImportOptions,
): Promise<UploadPreview> {
  const preview: UploadPreview = { sources: [], skipped: [] };
  const rivals = new Rivals(db);
  let bytesLeft = TRIAL_BYTES;
  let tablesLeft = SHOWN_TABLES;
  for (const source of found.sources) {
    const { name, format } = source;
    const bytes = source.files.reduce((sum, file) => sum + file.size, 0);
    const fits = bytes <= bytesLeft;
    if (fits) bytesLeft -= bytes;
    const trial =
      fits || format === 'table'
        ? await tryReading(source, options, fits ? rivals : null)
        : { contents: null, problem: null, notes: [], warnings: [] };
    const tables: TablePreview[] = [];
    for (const file of format === 'table' ? source.files : []) {
      const table = tablesLeft-- > 0 ? redacted(await previewTable(file, options, true)) : null;
      if (table) tables.push(table);
    }
    preview.sources.push({ name: redactText(name), format, ...trial, tables });
  }

  // A table whose columns have other names is skipped as it stands, but its columns can be given their uses.
  const byName = new Map(files.map((file) => [file.name, file]));
  for (const { name, reason } of found.skipped) {
    const file = /\.txt$/i.test(name) ? undefined : byName.get(name);
    const table = file && tablesLeft > 0 ? await previewTable(file, options, false) : null;
    if (table) tablesLeft -= 1;
    preview.skipped.push({ name: redactText(name), reason: redactText(reason), table: redacted(table) });
  }
  return preview;
}
