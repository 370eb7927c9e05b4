import type { Reader } from '@/db/executor';
import { readLargestCounts } from '@/db/queries/figures';
import type { RunRow } from '@/db/rows';
import { byText } from '@/lib/domain/decision/order';
import { flatMap } from '@/lib/domain/flat-map';
import { groupBy } from '@/lib/domain/group-by';

export interface Arm {
  /** The system's name. In a group it gains what differs where arms share one. */
  label: string;
  /** The runs that give its value, latest first. */
  runs: [RunRow, ...RunRow[]];
  /** Its smaller and unfinished runs. */
  leftOut: number;
  /** Its runs from before its last real change, latest first. `sinceLastChange` finds them. */
  beforeChange?: RunRow[];
  finished: boolean;
}

export const runsOf = (arms: readonly Pick<Arm, 'runs'>[]): RunRow[] => flatMap(arms, ({ runs }) => runs);
export const runKeysOf = (arms: readonly Pick<Arm, 'runs'>[]) => runsOf(arms).map(({ key }) => key);

/** A run with a sample of every planned item has no larger count to look for among its figures. */
const mayCountMore = ({ recorded, planned }: RunRow) => !recorded || recorded !== planned;

/** An arm's value comes from its finished runs of the fullest size, so a smoke run or a crash never dilutes a full run. */
export async function armsOf(db: Reader, runs: readonly RunRow[]): Promise<Arm[]> {
  const tasks = [...groupBy(runs, (run) => run.task_key).values()];
  tasks.sort((a, b) => b[0].started_at - a[0].started_at || byText(a[0].task_id, b[0].task_id));
  const byArm = [
    ...groupBy(
      flatMap(tasks, (own) => own),
      (run) => run.arm_key,
    ).values(),
  ];
  const counts = await readLargestCounts(
    db,
    byArm.filter((own) => own.length > 1).flatMap((own) => own.filter(mayCountMore).map((run) => run.key)),
  );
  const sizeOf = (run: RunRow) => Math.max(run.recorded ?? 0, counts.get(run.key) ?? 0) || run.planned;
  return byArm.map((own): Arm => {
    if (own.length === 1) return { label: own[0].system, runs: own, leftOut: 0, finished: own[0].finished === 1 };
    const finished = own.filter((run) => run.finished);
    const used = finished.length > 0 ? fullest(finished, sizeOf) : [own[0]];
    return {
      label: own[0].system,
      runs: used as Arm['runs'],
      leftOut: own.length - used.length,
      finished: finished.length > 0,
    };
  });
}

/** A run that states no size may be a smoke run, so it is preferred only to runs that are known to be cut down. */
function fullest(runs: RunRow[], sizeOf: (run: RunRow) => number | null): RunRow[] {
  const unsized = runs.filter((run) => !sizeOf(run) && !run.limited);
  if (unsized.length > 0 && runs.every((run) => run.limited || !sizeOf(run))) return unsized;
  const largest = runs.reduce((most, run) => Math.max(most, sizeOf(run) ?? 0), 0);
  return runs.filter((run) => (sizeOf(run) ?? 0) === largest);
}
