export interface Target {
  /** What was measured against what was aimed at. */
  text: string;
  met: boolean;
}

export interface Row {
  work: string;
  /** By column title. A column appears once some row has it. */
  cells: Record<string, string | undefined>;
  /** The time that the PostgreSQL column is compared with. */
  ms?: number;
  afterWriteMs?: number;
  targets?: (Target | undefined)[];
}

export interface Table {
  /** Its heading. */
  id: string;
  rows: Row[];
}

const POSTGRES_FACTOR = 3;

export const figure = (value: number) => value.toLocaleString('en', { maximumSignificantDigits: 3 });
export const count = (value: number) => value.toLocaleString('en');
export const time = (ms: number) => (ms < 1000 ? `${figure(ms)} ms` : `${figure(ms / 1000)} s`);
export const memory = (mib: number) => `${figure(mib)} MiB`;
export const size = (bytes: number) => (bytes < 1e6 ? `${figure(bytes / 1e3)} KB` : `${figure(bytes / 1e6)} MB`);

/** `value` is at most `factor` times `floor`, which `name` describes. */
export function within(factor: number, value: number, floor: number, name: string): Target {
  return { text: `${figure(value / floor)}x ${name}, aim ≤ ${factor}x`, met: value <= factor * floor };
}

export function atMost(limit: number, value: number, format: (value: number) => string): Target {
  return { text: `${format(value)}, aim ≤ ${format(limit)}`, met: value <= limit };
}

/** The peer takes at least `factor` times as much. Nothing where the peer was not measured. */
export function ahead(
  factor: number,
  value: number,
  peer: { name: string; value: number | undefined; format: (value: number) => string },
): Target | undefined {
  if (peer.value === undefined) return undefined;
  const text = `${figure(peer.value / value)}x ahead of ${peer.name} (${peer.format(peer.value)}), aim ≥ ${factor}x`;
  return { text, met: peer.value >= factor * value };
}

const verdict = ({ text, met }: Target) => `${met ? 'met' : '**missed**'}: ${text}`;

function besideSqlite(ms: number | undefined, onSqlite: number | undefined): string | undefined {
  if (ms === undefined || onSqlite === undefined) return undefined;
  const ratio = `${figure(ms / onSqlite)}x`;
  return `${time(ms)} (${ms <= POSTGRES_FACTOR * onSqlite ? ratio : `**missed**: ${ratio}`})`;
}

export function withPostgres(table: Table, onPostgres: Table): Table {
  const rows = table.rows.map((row) => {
    const other = onPostgres.rows.find(({ work }) => work === row.work);
    const cells = {
      PostgreSQL: besideSqlite(other?.ms, row.ms),
      'PostgreSQL, after a write': besideSqlite(other?.afterWriteMs, row.afterWriteMs),
    };
    return { ...row, cells: { ...row.cells, ...cells } };
  });
  return { ...table, rows };
}

export function markdown({ rows }: Table): string {
  const filled = rows.flatMap(({ cells }) => Object.keys(cells).filter((title) => cells[title] !== undefined));
  const titles = [...new Set(filled)];
  const verdicts = rows.map(({ targets = [] }) => targets.flatMap((target) => (target ? verdict(target) : [])));
  const last = (text: string) => (verdicts.flat().length > 0 ? [text] : []);
  return [
    ['Work', ...titles, ...last('Target')],
    ['---', ...titles.map(() => '--:'), ...last('---')],
    ...rows.map(({ work, cells }, at) => [
      work,
      ...titles.map((title) => cells[title] ?? ''),
      ...last(verdicts[at]!.join('<br>')),
    ]),
  ]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}
