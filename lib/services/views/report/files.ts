/** A report as JSON and as CSV. Both list every metric on every subset, so they are written a piece at a time. */
import type { Reader } from '@/db/executor';
import { allEntries, outlineOf } from '@/lib/services/reading/report/report';
import type { ReportMetric } from '@/lib/services/reading/report/types';
import { type ReportOnSet, reportOnSet, type TaskInSet } from '@/lib/services/reading/sets/task-within';
import { CSV_BOM, csvRows } from '@/lib/view/csv';

const HEADER = 'report system status set dataset subset metric value ci_low ci_high n'.split(' ');

/** Laid out as `JSON.stringify` would. */
export async function* reportJson(db: Reader, opened: TaskInSet, indent?: 2): AsyncGenerator<string> {
  const { metrics: _own, judge, notes, ...before } = await outlineOf(db, opened);
  const after = { judge, notes, set: await reportOnSet(db, opened) };
  const written = (part: object) => JSON.stringify(part, null, indent);
  const [line, inner] = indent ? ['\n', '\n  '] : ['', ''];
  yield `${written(before).slice(0, -`${line}}`.length)},${inner}"metrics":${indent ? ' ' : ''}[`;
  let separator = '';
  for await (const piece of allEntries(db, opened)) {
    yield separator + written([piece]).slice(`[${inner}[`.length, -`${inner}]${line}]`.length);
    separator = ',';
  }
  yield `${separator && inner}],${written(after).slice(1)}${line}`;
}

type Entry = Pick<ReportMetric, 'dataset' | 'subset' | 'id' | 'value' | 'ci' | 'n'>;
const onSet = ({ metrics }: ReportOnSet) =>
  metrics.map(({ dataset, id, on_set }): Entry => ({ dataset, id, subset: null, ...on_set }));

/** Every metric, on each dataset and each subset; or on the set, where there is one. */
export async function* reportCsv(db: Reader, opened: TaskInSet): AsyncGenerator<string> {
  const { id: report, system, status } = opened.task;
  const set = await reportOnSet(db, opened);
  const cells = ({ dataset, subset, id, value, ci, n }: Entry) => [
    ...[report, system, status, set?.name, dataset, subset, id, value, ci?.[0], ci?.[1], n],
  ];
  yield CSV_BOM + csvRows([HEADER]);
  for await (const piece of set ? [onSet(set)] : allEntries(db, opened)) yield csvRows(piece.map(cells));
}
