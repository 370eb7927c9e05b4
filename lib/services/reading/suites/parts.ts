import type { Reader } from '@/db/executor';
import { foldParts, isPattern } from '@/lib/domain/benchmarks';
import { hasCoverage } from '@/lib/domain/decision/eligibility';
import { isDirected } from '@/lib/domain/decision/order';
import { DEFAULT_MIN_COVERAGE } from '@/lib/domain/decision/strategies';
import type { Interval } from '@/lib/stats/summary';
import type { Arm } from '../arms/arms';
import type { ArmGroup } from '../arms/groups';
import { alignWhereMixed } from '../arms/items';
import { type Measure, measureArms } from '../arms/measure';
import { groupsOfDataset, type PeriodArms } from '../arms/period-arms';
import type { SuiteChoice, SuiteColumn, SuitePart } from './types';

const systemsOf = (arms: readonly Arm[]) => new Set(arms.map(({ runs }) => runs[0].system));

/** Of each dataset's groups, the one with most of the systems that ran the whole suite. Later scorings come last. */
function chooseGroups(groupsByDataset: readonly ArmGroup[][]): ArmGroup[] {
  if (groupsByDataset.every((groups) => groups.length === 1)) return groupsByDataset.flat();
  const ran = new Map<string, number>();
  for (const groups of groupsByDataset)
    for (const system of systemsOf(groups.flatMap(({ arms }) => arms))) ran.set(system, (ran.get(system) ?? 0) + 1);
  const whole = ({ arms }: ArmGroup) => [...systemsOf(arms)].filter((own) => ran.get(own) === groupsByDataset.length);
  const isLater = ({ scoring }: ArmGroup) => Number(scoring !== '');
  return groupsByDataset.map(
    (groups) => groups.toSorted((a, b) => isLater(a) - isLater(b) || whole(b).length - whole(a).length)[0]!,
  );
}

/** The widest, since a percentage under 1 passes for a share. Null unless every value has one. */
function rangeOf(measures: readonly Measure[]): Interval | null {
  if (measures.some(({ range }) => !range)) return null;
  return measures.map(({ range }) => range!).reduce((a, b) => (b[1] > a[1] ? b : a));
}

async function measurePart(db: Reader, group: ArmGroup, { readings }: PeriodArms, choice: SuiteChoice) {
  const arms = group.arms.filter(({ finished }) => finished);
  const meeting = choice.untested ? arms.map(({ runs }) => runs) : [group.runs.filter((run) => run.finished)];
  const alignment = await alignWhereMixed(db, meeting);
  const all = await measureArms(db, arms, group.metric, alignment, () => !choice.untested, group.values);
  const largestN = all.reduce((most, { n }) => Math.max(most, n ?? 0), 0);
  const measures = new Map<Arm, Measure>();
  for (let at = 0; at < all.length; at++) {
    const own = all[at]!;
    const isFull = own.n === null || hasCoverage(own.n, largestN, choice.minCoverage ?? DEFAULT_MIN_COVERAGE);
    if (own.value !== null && isFull) measures.set(arms[at]!, own);
  }
  if (measures.size === 0) return null;
  const reading = readings.read(group.metric, group.runs);
  const range = rangeOf([...measures.values()]);
  return { dataset: group.dataset, group, reading, range, alignment, measures } satisfies SuitePart;
}

/** Measures those of these datasets on which some arm has a value. */
export async function measureParts(db: Reader, periodArms: PeriodArms, datasets: string[], choice: SuiteChoice) {
  const groups = await Promise.all(datasets.map((dataset) => groupsOfDataset(db, periodArms, dataset, choice.metric)));
  const chosen = chooseGroups(groups.filter((own) => own.length > 0));
  const parts = await Promise.all(chosen.map((group) => measurePart(db, group, periodArms, choice)));
  return parts.filter((part): part is SuitePart => part !== null);
}

function toUnit({ range, reading: { better } }: SuitePart): SuiteColumn['toUnit'] {
  if (!range || !isDirected(better)) return null;
  const [worst, best] = better === 'higher' ? range : [range[1], range[0]];
  return { factor: 1 / (best - worst), offset: -worst / (best - worst) };
}

/** Parts fold only where they are read alike. A suite of one benchmark shows its parts, since none can outvote another. */
export function columnsOf(parts: readonly SuitePart[], choice: SuiteChoice): SuiteColumn[] {
  const weights = new Map(Object.entries(choice.weights ?? {}));
  const byDataset = new Map(parts.map((part) => [part.dataset, part]));
  const column = (name: string, own: SuitePart[]) => ({
    ...{ name, parts: own, weight: weights.get(name) ?? 1 },
    toUnit: toUnit(own[0]!),
  });
  const scaleOf = ({ range, reading }: SuitePart) => `${range} ${reading.better}`;
  const benchmarks = foldParts([...byDataset.keys()], choice.datasets.filter(isPattern));
  return benchmarks.flatMap(({ name, datasets }) => {
    const own = datasets.map((dataset) => byDataset.get(dataset)!);
    const foldable =
      choice.unfolded || benchmarks.length === 1 ? [] : own.filter(({ dataset }) => !weights.has(dataset));
    const alike = foldable.filter((part) => scaleOf(part) === scaleOf(foldable[0]!));
    const folded = alike.length > 1 ? alike : [];
    const apart = own.filter((part) => !folded.includes(part)).map((part) => column(part.dataset, [part]));
    return folded.length > 0 ? [column(name, folded), ...apart] : apart;
  });
}
