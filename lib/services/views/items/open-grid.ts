/** From a query to the arms that it is about, and their grid. */
import type { Reader } from '@/db/executor';
import { readDefinitions } from '@/db/queries/definitions';
import { Problem } from '@/lib/domain/errors';
import { nearestHint } from '@/lib/domain/nearest';
import { resolvePeriod } from '@/lib/domain/periods';
import type { Arm } from '@/lib/services/reading/arms/arms';
import type { ArmGroup } from '@/lib/services/reading/arms/groups';
import { groupsOfDataset, readPeriodArms } from '@/lib/services/reading/arms/period-arms';
import { ruleOfRun } from '@/lib/services/reading/arms/verdicts';
import { requireDataset } from '@/lib/services/reading/datasets';
import { type ArmsInSet, narrowArms } from '@/lib/services/reading/sets/arms-within';
import { membershipOf } from '@/lib/services/reading/sets/locate';
import { buildGrid, type Grid, type JudgedRuns } from './grid';
import type { ItemFilter } from './query';
import { alignedRows, readRows } from './rows';

export interface GridArm extends Arm {
  judged: JudgedRuns;
}

export interface OpenGrid {
  rankings: ArmGroup[];
  group: ArmGroup | null;
  metrics: string[];
  /** The arms that have samples that can be judged, and those of them that are in the grid. */
  available: GridArm[];
  arms: GridArm[];
  /** The index of the chosen arm. */
  chosen: number | null;
  grid: Grid;
  inSet: ArmsInSet | null;
}

function unknown(field: string, kind: string, name: string, known: string[]): Problem {
  return new Problem(
    'invalid',
    `${field}: no ${kind} with per-item scores is called "${name}".${nearestHint(name, known)}`,
    { field },
  );
}

function armNamed(field: 'arm' | 'against', name: string, arms: GridArm[]): GridArm {
  const arm =
    arms.find(({ label }) => label === name) ?? arms.find(({ runs }) => runs.some((run) => run.task_id === name));
  if (arm) return arm;
  throw unknown(
    field,
    'arm',
    name,
    arms.map(({ label }) => label),
  );
}

const hasSamples = ({ finished, runs }: Arm) => finished && runs.some((run) => run.item_set_key !== null);

export async function openGrid(db: Reader, query: Omit<ItemFilter, 'show' | 'subset'>): Promise<OpenGrid> {
  const { dataset, metric, ranking } = query;
  const whole = await readPeriodArms(db, [dataset], resolvePeriod(query), await readDefinitions(db));
  if (whole.runs.length === 0) await requireDataset(db, dataset);
  const inSet = query.set === undefined ? null : await narrowArms(db, whole, [dataset], query.set);
  const { readings } = whole;
  const rankings = (await groupsOfDataset(db, inSet ?? whole, dataset, metric)).filter(({ arms }) =>
    arms.some(hasSamples),
  );
  const onMetric = rankings.filter((own) => metric === undefined || own.metric === metric);
  if (metric !== undefined && rankings.length > 0 && onMetric.length === 0)
    throw unknown('metric', 'metric', metric, readings.recordedBy(whole.runs));
  const group = onMetric.find(({ title }) => ranking === undefined || title === ranking) ?? null;
  if (!group && ranking !== undefined)
    throw unknown(
      'ranking',
      'ranking',
      ranking,
      onMetric.map(({ title }) => title),
    );

  const reading = group && readings.read(group.metric, group.runs);
  const available = (group?.arms ?? []).filter(hasSamples).flatMap((arm): GridArm | [] => {
    const judged = arm.runs.flatMap((run) => {
      const rule = ruleOfRun(reading!, group!.values.get(run.key), query);
      return rule ? { run, rule } : [];
    });
    return judged.length > 0 ? { ...arm, judged } : [];
  });
  const arm = query.arm === undefined ? null : armNamed('arm', query.arm, available);
  if (query.against !== undefined && !arm)
    throw new Problem('invalid', 'against: name an arm too.', { field: 'against' });
  const arms =
    query.against === undefined ? available : [...new Set([arm!, armNamed('against', query.against, available)])];
  const located = inSet?.located.get(dataset);
  const judged = arms.map((own) => own.judged);
  const runs = judged.flat().map(({ run }) => run);
  const rows = located ? alignedRows(located.alignment, runs) : await readRows(db, runs);
  return {
    ...{ rankings, group, available, arms, inSet },
    metrics: group ? readings.recordedBy(group.runs) : [],
    chosen: arm && arms.indexOf(arm),
    grid: await buildGrid(db, rows, judged, group?.metric ?? '', located && membershipOf(located)),
  };
}
