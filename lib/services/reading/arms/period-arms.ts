import type { Reader } from '@/db/executor';
import { readRunsOnDatasets } from '@/db/queries/runs';
import type { RunRow } from '@/db/rows';
import type { Definitions } from '@/lib/domain/definitions';
import { groupBy } from '@/lib/domain/group-by';
import type { Period } from '@/lib/domain/periods';
import { type Arm, armsOf } from './arms';
import { sinceLastChange } from './current';
import { type ArmGroup, groupArms } from './groups';
import { type Readings, readReadings } from './readings';

/** The arms that ran on some datasets in a period. */
export interface PeriodArms {
  runs: RunRow[];
  readings: Readings;
  arms: Map<string, Arm[]>;
}

/** `named` are metrics that will be asked about, whether or not these arms record them. */
export async function readPeriodArms(
  db: Reader,
  datasets: string[],
  period: Period,
  definitions: Definitions,
  named: string[] = [],
): Promise<PeriodArms> {
  const runs = await readRunsOnDatasets(db, datasets, period);
  const [arms, readings] = await Promise.all([armsOf(db, runs), readReadings(db, runs, definitions, named)]);
  const current = await sinceLastChange(db, arms, readings, named);
  return { runs, readings, arms: groupBy(current, (arm) => arm.runs[0].dataset) };
}

/** Each group on its primary metric, or on `chosen` where it records that. */
export function groupsOfDataset(
  db: Reader,
  { arms, readings }: PeriodArms,
  dataset: string,
  chosen?: string,
): Promise<ArmGroup[]> {
  return groupArms(db, arms.get(dataset) ?? [], readings, (runs) =>
    chosen !== undefined && readings.recordedBy(runs).includes(chosen) ? chosen : readings.primary(runs),
  );
}

export function onDatasets({ runs, readings, arms }: PeriodArms, datasets: readonly string[]): PeriodArms {
  const kept = new Set(datasets);
  return {
    runs: runs.filter(({ dataset }) => kept.has(dataset)),
    readings,
    arms: new Map([...arms].filter(([dataset]) => kept.has(dataset))),
  };
}

export function keepingArms(periodArms: PeriodArms, keeps: (arm: Arm) => boolean): PeriodArms {
  return {
    ...periodArms,
    arms: groupBy([...periodArms.arms.values()].flat().filter(keeps), (arm) => arm.runs[0].dataset),
  };
}
