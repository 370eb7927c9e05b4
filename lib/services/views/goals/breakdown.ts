import type { Reader } from '@/db/executor';
import { subsetRows } from '@/lib/services/reading/arms/subsets';
import type { DecidedGroup } from './decide-group';
import { tagRows } from './tag-rows';
import type { Breakdown } from './types';

/** The deciding metric by `subset` or `tag:NAME`, for every arm that has a value, the best first. */
export async function breakdownOf(
  db: Reader,
  { decision, sources, group }: DecidedGroup,
  by: string,
): Promise<Breakdown> {
  const shown = decision.verdicts
    .map(({ arm }) => arm)
    .filter(({ finished, value }) => finished && value !== null)
    .map((arm) => sources.get(arm)!);
  const table =
    by === 'subset'
      ? {
          rows: await subsetRows(
            db,
            shown.map(({ arm }) => arm),
            group.metric,
          ),
          rows_left_out: 0,
        }
      : await tagRows(
          db,
          shown.map(({ measure }) => measure),
          group.metric,
          by.slice('tag:'.length),
        );
  return { by, arms: shown.map(({ arm }) => arm.label), ...table };
}
