/** The subsets and tag values on which a run does worse than on the rest, beyond what trying so many would show. */

import { OUTCOMES } from '@/lib/domain/outcome';
import { VERDICT_NAME } from '@/lib/importers/recording/names';
import type { Column } from '@/lib/packing/column';
import { missingVector, unpackVector } from '@/lib/packing/vector';
import { perItem } from '@/lib/services/figures/columns';
import { narrowedTo, subsetLineages } from '@/lib/services/reading/samples/narrowing';
import { outcomesByPosition } from '@/lib/services/reading/samples/selection';
import {
  eachField,
  type Slice,
  type Sliced,
  slicedValues,
  sliceName,
  slicesOf,
  withoutTwins,
} from '@/lib/services/reading/samples/slices';
import {
  inflationBy,
  isTried,
  type Population,
  populationOf,
  populationOfPasses,
  sliceP,
  totalsOf,
} from '@/lib/stats/slices';
import { type Interval, summarise, wilson } from '@/lib/stats/summary';
import { columnFormat, formatInterval, formatPercent, plural } from '@/lib/view/format';
import { crossTally, FAILED, FALSE_ALARMS, type Inquiry, type Lead, PASSED } from './inquiry';

const MOST_SLICES = 5;

/** Repeats of an item count once. */
function itemMeans(values: Float64Array, items: Column | null, count: number): Float64Array {
  if (!items) return values;
  const means = missingVector(count);
  for (const [code, { n, sum }] of totalsOf(values, items.codes, items.marks.length).entries()) {
    if (n > 0) means[items.marks[code]! - 1] = sum / n;
  }
  return means;
}

function failuresOf(outcomes: Uint8Array): Float64Array {
  const byOutcome = missingVector(OUTCOMES.length);
  byOutcome[PASSED] = 0;
  byOutcome[FAILED] = 1;
  const values = new Float64Array(outcomes.length);
  for (let at = 0; at < values.length; at++) values[at] = byOutcome[outcomes[at]!]!;
  return values;
}

/** Higher is worse: whether each sample failed or, where nothing says, its score times `factor`. */
async function badnessOf({ open, metric, rule, outcomes }: Inquiry) {
  if (rule) return { values: failuresOf(outcomes), factor: 1 };
  const better = metric?.summary.usable ? metric.reading.better : null;
  const packed = (better === 'higher' || better === 'lower') && (await open.scores(metric!.reading.id));
  if (!packed) return null;
  const sign = better === 'higher' ? -1 : 1;
  return { values: unpackVector(packed).map((score) => sign * score), factor: sign * metric!.summary.scale };
}

/** Where each item passed or failed once, slices are counted from the outcomes, and no list of values is made. */
async function badnessByItem(inquiry: Inquiry): Promise<{ sliced: Sliced; all: Population; factor: number } | null> {
  const { open, rule, outcomes, counts } = inquiry;
  if (rule && open.run.recorded === open.run.samples) {
    const totalsBy = (column: Column) => {
      const { passed, failed } = crossTally(column, inquiry);
      return Array.from(failed, (sum, code) => ({ n: sum + passed[code]!, sum }));
    };
    const all = populationOfPasses({ n: counts.passed + counts.failed, sum: counts.failed });
    return { sliced: { totalsBy, values: () => failuresOf(outcomes) }, all, factor: 1 };
  }
  const badness = await badnessOf(inquiry);
  if (!badness) return null;
  const values = itemMeans(badness.values, await open.column('item'), open.run.recorded);
  return { sliced: slicedValues(values), all: populationOf(values), factor: badness.factor };
}

async function inflationOf({ open }: Inquiry, cluster: string | null, sliced: Sliced, all: Population) {
  const column = cluster === null ? null : await open.column(`tag:${cluster}`);
  if (!column) return 1;
  const values = sliced.values();
  const { codes } = perItem(column, await open.column('item'), values.length);
  return inflationBy(new Uint32Array(codes), values, all);
}

/** That every "Incorrect Answer" fails tells nobody anything. */
const restatesVerdict = (tag: string | null, slices: Slice[]) =>
  tag !== null && VERDICT_NAME.test(tag.toLowerCase()) && slices.every(({ n, sum }) => sum === 0 || sum === n);

/** The samples that a slice's link lists. */
async function countIn(inquiry: Inquiry, slice: Slice): Promise<number> {
  if (inquiry.open.run.recorded === inquiry.open.run.samples && inquiry.rule) return slice.sum;
  const inside = (await narrowedTo(inquiry.open, slice.filter))!;
  const outcomes = await outcomesByPosition(inquiry);
  return inside.reduce((sum, is, at) => sum + Number(is === 1 && (!inquiry.rule || outcomes[at] === FAILED)), 0);
}

export async function weakSlices(inquiry: Inquiry, cluster: string | null): Promise<Lead[]> {
  const { open, rule, counts, metric } = inquiry;
  const badness = await badnessByItem(inquiry);
  if (!badness) return [];
  const { sliced, all, factor } = badness;
  const around = subsetLineages(open);
  const tried: Slice[] = [];
  for await (const field of eachField(open, open.run.recorded)) {
    const slices = slicesOf(field, sliced, around);
    if (!restatesVerdict(field.tag, slices)) tried.push(...slices.filter((slice) => isTried(slice, all)));
  }
  const inflation = await inflationOf(inquiry, cluster, sliced, all);
  const excessOf = ({ n, sum }: Slice) => sum - (n * (all.sum - sum)) / (all.n - n);
  const pOf = (slice: Slice) => sliceP(slice, all, inflation) * tried.length * inquiry.datasets;
  const weak = tried.filter((slice) => excessOf(slice) > 0 && pOf(slice) < FALSE_ALARMS.weak_slice);

  const leads: Lead[] = [];
  for (const slice of withoutTwins(weak.sort((a, b) => excessOf(b) - excessOf(a))).slice(0, MOST_SLICES)) {
    const { field, value, n, sum } = slice;
    const [mean, elsewhere] = [(factor * sum) / n, (factor * (all.sum - sum)) / (all.n - n)];
    const plain =
      rule && all.binary ? wilson(sum, n) : summarise(slice.values().map((value) => value * Math.sign(factor))).ci;
    const ends = plain?.map((end) => {
      const widened = mean + (end * Math.abs(factor) - mean) * Math.sqrt(inflation);
      return rule ? Math.min(1, Math.max(0, widened)) : widened;
    });
    const ci = (ends as Interval | undefined) ?? null;
    const count = await countIn(inquiry, slice);
    const format = rule ? formatPercent : columnFormat([mean, elsewhere], metric!.reading.id);
    const figure = `${format(mean)}${ci ? ` (95% interval ${formatInterval(ci, format)})` : ''}`;
    const items = `the ${plural(n, 'item')} of ${sliceName(slice)}`;
    const text = rule
      ? `On ${items}, ${figure} fail, against ${format(elsewhere)} elsewhere. That is ${formatPercent(count / (counts.failed + counts.errored))} of all failures.`
      : `On ${items} the score is ${figure}, against ${format(elsewhere)} elsewhere.`;
    leads.push({
      ...{ kind: 'weak_slice', text, count, field, value, mean, ci, elsewhere, p: pOf(slice) },
      failures: rule ? count : 0,
      weight: rule ? (excessOf(slice) * count) / sum : Math.min(n, excessOf(slice) / Math.sqrt(all.variance) / 2),
      filter: { ...slice.filter, show: rule ? 'failed' : 'all' },
    });
  }
  return leads;
}
