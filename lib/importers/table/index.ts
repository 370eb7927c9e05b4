import { isProblem } from '@/lib/domain/errors';
import { skippedSource } from '../finding/recognise';
import { headText } from '../finding/tree';
import type { Format, ImportOptions, InputFile, Source } from '../format';
import { isLfsPointer } from '../parsing/bytes';
import { gapIn } from './gaps';
import { hasMeasures, holdsResults, openTables, type TableKind, tableKind } from './open';
import { readTables } from './read';

/** Why a file is no table of results; `reason` is null where there is nothing helpful to say. */
type Verdict = { kind: TableKind } | { reason: string | null };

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
  if (kind === 'json-array' && file.size > LARGE_FILE_BYTES && isNamed && head.includes('"dataset"')) return { kind };
  try {
    const table = (await openTables(file, kind, options))[0]!;
    const gap = gapIn(table.columns, options);
    if (holdsResults(table, options) && !(isText && gap)) return { kind };
    if (table.first.rows.length === 0) return { reason: 'it is a table without rows' };
    return { reason: hasMeasures(table.columns) ? gap : 'it is a table without scores or outputs' };
  } catch (error) {
    if (!isProblem(error)) throw error;
    const isMeant = isNamed || (kind === 'delimited' && Boolean(options.system ?? options.map?.system));
    return isMeant && !isText ? { kind } : { reason: error.message.slice(file.name.length).replace(/^[,:] /, '') };
  }
}

function sourceOf(file: InputFile, kind: TableKind): Source {
  return {
    name: file.name,
    files: [file],
    async *read(given) {
      // A workbook is always saved whole.
      const options = { ...optionsFor(file, given), watching: given.watching && kind !== 'workbook' };
      yield* readTables(await openTables(file, kind, options, options.watching), options);
    },
  };
}

/** CSV, TSV, JSON Lines, a JSON array or xlsx, with a row for each sample or for each system and dataset. */
export const tableFormat: Format = {
  id: 'table',

  async find(files, options) {
    const sources: Source[] = [];
    for (const file of files) {
      const verdict = await judge(file, optionsFor(file, options));
      if ('kind' in verdict) sources.push(sourceOf(file, verdict.kind));
      else if (verdict.reason) sources.push(skippedSource(file, verdict.reason));
    }
    // Of two tables of one run, the later import counts. That should be the one saved last, whatever its name.
    const savedAt = ({ files, skip }: Source) => (skip ? 0 : Math.floor(files[0]!.modifiedAt / 1000));
    return sources.sort((a, b) => savedAt(a) - savedAt(b));
  },
};
