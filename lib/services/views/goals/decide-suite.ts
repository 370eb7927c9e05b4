import type { Reader } from '@/db/executor';
import type { ArmFigures, Weighed } from '@/lib/domain/decision/types';
import type { GoalDefinition } from '@/lib/domain/definitions';
import { readMetric } from '@/lib/domain/metric-reading';
import { weakest } from '@/lib/domain/validation';
import type { WeighedAxis } from '@/lib/domain/weighed';
import { type Arm, runsOf } from '@/lib/services/reading/arms/arms';
import { compareSettings, settingChoices } from '@/lib/services/reading/arms/differing';
import type { ArmGroup } from '@/lib/services/reading/arms/groups';
import type { PeriodArms } from '@/lib/services/reading/arms/period-arms';
import type { Readings } from '@/lib/services/reading/arms/readings';
import {
  contrastOfMeans,
  type MeanBasis,
  meanBasis,
  SUITE_MEAN,
  suiteMeans,
  type Term,
  termsOfSuite,
  weightedMean,
} from '@/lib/services/reading/suites/mean';
import { measureSuite } from '@/lib/services/reading/suites/suite';
import type { MeasuredSuite, SuiteRow } from '@/lib/services/reading/suites/types';
import { type Decided, decideAmong, type ShownMeasure } from './decide-among';
import { axesOf, weigh } from './decide-group';

export interface DecidedSuite extends Decided<MeanBasis> {
  suite: MeasuredSuite;
}

/** A weighed metric's mean over the datasets that record it, with the suite's own weights. */
async function weighRows(db: Reader, rows: SuiteRow[], all: Term[], axis: WeighedAxis, readings: Readings) {
  const terms = all
    .filter(({ part }) => part.group.runs.some((run) => readings.records(run, axis.metric)))
    .map((term) => ({ ...term, factor: 1, offset: 0 }));
  const byTerm = await Promise.all(
    terms.map(async ({ part: { group, alignment } }) => {
      const weighed = await weigh(db, group, axis, alignment);
      return new Map(group.arms.map((arm, at) => [arm, weighed[at]!]));
    }),
  );
  return rows.map(({ arms }): Weighed<MeanBasis> => {
    const own = terms.map(({ part }, at) => byTerm[at]!.get(arms.get(part)!));
    const value = weightedMean(
      terms,
      own.map((weighed) => weighed?.value),
    );
    if (value === null) return { value, basis: null };
    const above = (threshold: number) =>
      meanBasis(
        terms,
        own.map((weighed) => weighed!.above!(threshold)),
      );
    return {
      value,
      basis: meanBasis(
        terms,
        own.map((weighed) => weighed!.basis),
      ),
      above: own[0]!.above && above,
    };
  });
}

/** A row's runs on all of its datasets, the latest first. */
function armOfRow({ label, arms }: SuiteRow): Arm {
  const own = [...arms.values()];
  const runs = runsOf(own).sort((a, b) => b.started_at - a.started_at) as Arm['runs'];
  return { label, runs, leftOut: own.reduce((sum, { leftOut }) => sum + leftOut, 0), finished: true };
}

/** Decides among systems by their mean over the goal's datasets. `decides` is taken wherever it is recorded. */
export async function decideSuite(
  db: Reader,
  periodArms: PeriodArms,
  goal: GoalDefinition,
  unfolded = false,
): Promise<DecidedSuite> {
  const { datasets, weights, decides: metric, min_coverage: minCoverage } = goal;
  const suite = await measureSuite(db, periodArms, { datasets, weights, metric, minCoverage, unfolded });
  const { rows } = suite;
  const terms = termsOfSuite(suite.columns);
  const means = suiteMeans(suite);
  const axes = axesOf({ ...goal, decides: SUITE_MEAN });
  const weighed = await Promise.all(axes.map((axis) => weighRows(db, rows, terms, axis, periodArms.readings)));
  const arms = rows.map(armOfRow);
  const figures = rows.map(({ label }, at): ArmFigures<MeanBasis> => {
    const { value = null, n = null, basis = null } = means[at] ?? {};
    return { label, finished: true, value, n, basis, weighed: weighed.map((own) => own[at]!) };
  });
  const measures = figures.map(({ value, n }, at): ShownMeasure => {
    return { value, n, ci: means[at]?.ci ?? null, hits: null, runs: arms[at]!.runs, unaligned: false };
  });
  const group: ArmGroup = {
    ...{ dataset: '', title: 'Suite', separateBecause: null, metric: SUITE_MEAN, measured: true },
    ...{ framework: null, revision: null, test: null, scoring: '', judge: null, scale: null },
    ...{ arms, runs: periodArms.runs, values: new Map() },
  };
  const judges = terms.map(({ part }) => part.reading).filter(({ validated }) => validated !== null);
  const reading = { ...readMetric(SUITE_MEAN, { definition: { better: 'higher' } }), ...weakest(judges) };
  const settings = {
    ...compareSettings(rows.map((row, at) => terms.map(({ part }) => (means[at] ? row.arms.get(part) : undefined)))),
    choices: settingChoices(
      terms.map(({ part }) => [...part.measures.keys()]),
      [],
      true,
    ),
  };
  const measured = { group, reading, axes, measures, figures, contrast: contrastOfMeans, settings };
  return { ...(await decideAmong(db, measured, goal, periodArms.readings)), suite };
}
