import { isDeepStrictEqual } from 'node:util';
import type { z } from 'zod';
import type { Reader } from '@/db/executor';
import { readDefinitions } from '@/db/queries/definitions';
import { expandPatterns, foldParts } from '@/lib/domain/benchmarks';
import { DEFAULT_STRATEGY } from '@/lib/domain/decision/strategies';
import type { GoalDefinition } from '@/lib/domain/definitions';
import { nearestHint } from '@/lib/domain/nearest';
import { resolvePeriod } from '@/lib/domain/periods';
import { withSettings } from '@/lib/services/reading/arms/differing';
import { keepingArms, onDatasets, type PeriodArms, readPeriodArms } from '@/lib/services/reading/arms/period-arms';
import { choiceOf } from '@/lib/services/reading/arms/readings';
import { listDatasets } from '@/lib/services/reading/datasets';
import { familiesAmong, familyNotes, systemsOfFamily } from '@/lib/services/reading/families';
import { narrowerDatasets, sharedDatasets } from '@/lib/services/reading/suites/shared-datasets';
import { listedFew } from '@/lib/view/format';
import { metricsNamedBy } from '../goals/decide-goal';
import { decideSuite } from '../goals/decide-suite';
import { suiteSchema } from '../goals/suite-types';
import { suiteView } from '../goals/suite-view';
import { goalViewSchema } from '../goals/types';
import { withWhatIf } from '../goals/what-if';
import { checkWeights, datasetsNamed } from './chosen';
import { parseWeights, type SuiteQuery } from './query';

/** The default suite is sought among this many datasets, those with the most arms. */
const MOST_CANDIDATES = 500;

export const suiteAnswerSchema = suiteSchema.extend(
  goalViewSchema.pick({
    period: true,
    effective: true,
    strategy: true,
    what_if: true,
    metrics: true,
    notes: true,
    families: true,
  }).shape,
);
export type SuiteAnswer = z.infer<typeof suiteAnswerSchema>;

/** Datasets whose arms in the period are read already. */
interface Among {
  datasets: string[];
  read: PeriodArms;
}

/** A suite as a goal with no definition. Without `datasets`, it is the most of `among` that two systems share. */
export async function suite(db: Reader, query: SuiteQuery = {}, among?: Among): Promise<SuiteAnswer> {
  const period = resolvePeriod(query);
  const definitions = await readDefinitions(db);
  const members = systemsOfFamily(definitions.systems, query.family);
  const keeps = (system: string) =>
    system.toLowerCase().includes(query.systems?.toLowerCase() ?? '') && (members?.includes(system) ?? true);
  const listed = async () => (await listDatasets(db, query.datasets ? {} : query)).sort((a, b) => b.arms - a.arms);
  const known = among?.datasets ?? (await listed()).map(({ name }) => name);
  const names = query.datasets
    ? datasetsNamed(query.datasets, known)
    : await sharedDatasets(db, known.slice(0, MOST_CANDIDATES), period, { baseline: query.baseline, keeps });
  const weights = parseWeights(query.weights)!;
  checkWeights(weights, names, known);
  const plain: GoalDefinition = { datasets: names, decides: '', combine: 'mean', ...(query.weights && { weights }) };
  const goal = withWhatIf(plain, query);
  const datasets = expandPatterns(names, known);
  const read = among
    ? onDatasets(among.read, datasets)
    : await readPeriodArms(db, datasets, period, definitions, metricsNamedBy(goal));
  const periodArms = keepingArms(withSettings(read, goal.settings), ({ runs }) => keeps(runs[0].system));
  const decideOver = (own: string[]) => decideSuite(db, periodArms, { ...goal, datasets: own }, query.unfold);
  const widest = await decideOver(names);
  const narrower = query.datasets ? null : narrowerDatasets(widest.suite);
  const view = suiteView(narrower ? await decideOver(narrower) : widest, period.zone);
  const recorded = read.readings.recordedBy(read.runs);
  const others = query.datasets || among ? [] : known.filter((name) => !view.datasets.includes(name));
  const notes = [
    known.length === 0 && 'There are no results in this period.',
    known.length > 0 && names.length === 0 && 'No two systems share a dataset.',
    names.length > 0 &&
      others.length > 0 &&
      `This is the widest suite that two systems share. It leaves out ${listedFew(foldParts(others).map(({ name }) => name))}.`,
    ...familyNotes(query.family),
    goal.decides !== '' &&
      !recorded.includes(goal.decides) &&
      `No arm here records ${goal.decides}.${nearestHint(goal.decides, recorded)}`,
  ];
  // A goal must name a metric. Naming one that some column does not use, but records, would change that column.
  const used = view.columns.map(({ metric }) => metric.id);
  const isHarmless = (id: string) =>
    view.columns.every(
      ({ metric, datasets: [first] }) =>
        metric.id === id || !periodArms.arms.get(first!)!.some(({ runs }) => read.readings.records(runs[0], id)),
    );
  const decides = goal.decides || (used.find(isHarmless) ?? used[0]);
  return {
    ...{ ...view, period, notes: notes.filter((note) => note !== false) },
    effective: decides
      ? { ...goal, decides, datasets: query.datasets ? names : view.columns.map(({ name }) => name) }
      : null,
    strategy: goal.margin === undefined ? (goal.strategy ?? DEFAULT_STRATEGY) : null,
    families: familiesAmong(read),
    what_if: !isDeepStrictEqual(goal, plain),
    metrics: read.readings.readAll(recorded, read.runs).map(choiceOf),
  };
}
