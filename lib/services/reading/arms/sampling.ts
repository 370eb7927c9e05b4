/** What the project's definitions add to a stored figure: the number of items, their clusters and the metric's range. */

import type { Reader } from '@/db/executor';
import { readColumns } from '@/db/queries/columns';
import type { ValueRow } from '@/db/queries/figures';
import type { RunRow } from '@/db/rows';
import type { DatasetDefinition } from '@/lib/domain/definitions';
import { knownRange, within } from '@/lib/domain/range';
import { decode } from '@/lib/packing/column';
import { openColumn, perItem } from '@/lib/services/figures/columns';
import { readRunColumns } from '@/lib/services/figures/stored';
import type { MetricDetail } from '@/lib/services/figures/types';
import type { Clusters } from '@/lib/stats/clusters';
import { clusteredEstimate, type Estimate, intervalOf, shareEstimate } from '@/lib/stats/estimate';
import type { Scores } from '@/lib/stats/pairs';
import { numbersOf } from '@/lib/stats/passes';
import type { Interval } from '@/lib/stats/summary';
import { keysWithRepeats } from './verdicts';

export interface Estimated {
  value: number;
  n: number | null;
  ci: Interval | null;
  estimate: Estimate | null;
  range: Interval | null;
}

/** Each item's cluster, for those of these runs whose samples have the tag. */
export async function readClusters(db: Reader, runs: readonly RunRow[], tagOf: (run: RunRow) => string | undefined) {
  const clusters = new Map<number, Clusters>();
  for (const tag of new Set(runs.map(tagOf).filter((own) => own !== undefined))) {
    const own = runs.filter((run) => tagOf(run) === tag);
    const keys = own.map(({ key }) => key);
    const repeats = await readRunColumns(db, keysWithRepeats(own), 'item');
    const rows = await readColumns(db, keys, `tag:${tag}`);
    // Runs on the same items mostly have the same clusters, and then share one list.
    const lastOfSet = new Map<number | null, { packed: Buffer; list: Clusters }>();
    for (const { key, recorded, item_set_key } of own) {
      const [row, items] = [rows.get(key), repeats.get(key)];
      if (!row) continue;
      const { packed } = row;
      const last = items ? undefined : lastOfSet.get(item_set_key);
      const list = last?.packed.equals(packed) ? last.list : decode(perItem(openColumn(row), items, recorded!));
      if (!items) lastOfSet.set(item_set_key, { packed, list });
      clusters.set(key, list);
    }
  }
  return clusters;
}

/** A run's stored figure under the definitions. `scores` matter only where they have clusters. */
export function estimated(
  run: RunRow,
  metric: string,
  row: Omit<ValueRow, 'run_key' | 'has_subsets' | 'detail'>,
  detail: MetricDetail,
  defined: { dataset?: DatasetDefinition; range?: Interval },
  scores?: Scores | null,
): Estimated {
  const value = row.value!;
  // A run that was cut down did not have the dataset's items.
  const n = row.n ?? (run.limited ? null : (defined.dataset?.items ?? null));
  const { noise } = detail;
  let estimate: Estimate | null = noise
    ? { value, se: noise.se, n, unit: noise.unit, degrees: noise.degrees, clusters: noise.clusters }
    : null;
  let ci: Interval | null = row.ci_low === null ? null : [row.ci_low, row.ci_high!];
  const replace = (other: Estimate | null) => {
    estimate = other && (other.value === value ? other : { ...other, value });
    ci = other && intervalOf(other);
  };
  if (scores?.clusters) replace(clusteredEstimate(numbersOf(scores.values), scores.clusters, scores.scale));
  else if (defined.dataset?.cluster !== undefined && !row.usable) {
    // A count says nothing of items that go together.
    if (estimate?.unit) replace(null);
  } else if (!estimate && n && detail.unit) replace(shareEstimate(value, n, detail.unit));
  const binary = row.usable === 1 && detail.ones !== undefined;
  const range = knownRange(metric, { value, scale: row.scale, binary }, defined.range);
  return { value, n, ci: within(ci, range), estimate, range };
}
