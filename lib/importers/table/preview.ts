import { isProblem } from '@/lib/domain/errors';
import type { ImportOptions, InputFile } from '../format';
import { cellOf } from './columns';
import { optionsFor } from './index';
import { columnName } from './names';
import { openTables, tableKind } from './open';
import type { ColumnUse } from './uses';

export interface TablePreview {
  file: string;
  /** Null for JSON, whose rows name their own columns. */
  headerRow: number | null;
  columns: { label: string; name: string; use: ColumnUse }[];
  /** The words that may be verdicts, and whether each counts as a pass. */
  verdicts: { word: string; passes: boolean }[];
  /** The first rows, as text, with a cell for each column. */
  rows: string[][];
}

const SHOWN_ROWS = 5;
const SHOWN_COLUMNS = 200;
const SHOWN_CHARACTERS = 120;

/** How each column would be read, or null if the file cannot be opened as a table. */
export async function previewTable(
  file: InputFile,
  options: ImportOptions,
  isResults: boolean,
): Promise<TablePreview | null> {
  const kind = await tableKind(file);
  if (!kind) return null;
  try {
    const open = (await openTables(file, kind, optionsFor(file, options)))[0]!;
    const { table, columns, first } = open.asSaved ?? open;
    const verdicts = open.columns.all.flatMap(({ verdict }) =>
      (verdict?.words ?? []).map((word) => [word, Boolean(verdict!.metric && verdict!.scoreOf(word))] as const),
    );
    const shown = columns.all.slice(0, SHOWN_COLUMNS);
    const rows = first.rows.slice(0, SHOWN_ROWS).map((row) =>
      shown.map((column) => {
        const cell = cellOf(row, column) ?? '';
        return (typeof cell === 'string' ? cell : JSON.stringify(cell)).slice(0, SHOWN_CHARACTERS);
      }),
    );
    return {
      file: file.name,
      headerRow: table.headerRow ?? null,
      columns: shown.map(({ label, use }) => ({ label, name: columnName(label), use })),
      verdicts: [...new Map(verdicts)].map(([word, passes]) => ({ word, passes })),
      rows,
    };
  } catch (error) {
    if (!isProblem(error)) throw error;
    // Another header row may be what it needs.
    const { headerRow = isResults ? 1 : null } = optionsFor(file, options);
    return headerRow === null || kind.startsWith('json') || kind === 'parquet'
      ? null
      : { file: file.name, headerRow, columns: [], verdicts: [], rows: [] };
  }
}
