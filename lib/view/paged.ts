export interface Paged<Row> {
  rows: Row[];
  pager: { page: number; pageSize: number; total: number };
}

/** The rows of the page that the address asks for, or of the nearest page that there is. */
export function pageOf<Row>(rows: Row[], asked: string | number | undefined, pageSize: number): Paged<Row> {
  const page = Math.max(1, Math.min(Math.trunc(Number(asked)) || 1, Math.ceil(rows.length / pageSize)));
  return { rows: rows.slice((page - 1) * pageSize, page * pageSize), pager: { page, pageSize, total: rows.length } };
}

/** A menu with more choices than this becomes a field in which any of them can be typed. */
export const MOST_CHOICES = 500;

/** As many as a menu needs, to show them or to know that there are too many. */
export const asChoices = <Choice>(all: readonly Choice[]) => all.slice(0, MOST_CHOICES + 1);

export const MOST_SETTINGS_OF_ROW = 30;

/** A row on a page names a few of the settings in which it differs, and a comparison lists them all. */
export function withFewSettings<Row extends { settings: Record<string, string> }>(row: Row): Row {
  const entries = Object.entries(row.settings);
  if (entries.length <= MOST_SETTINGS_OF_ROW) return row;
  return { ...row, settings: Object.fromEntries(entries.slice(0, MOST_SETTINGS_OF_ROW + 1)) };
}
