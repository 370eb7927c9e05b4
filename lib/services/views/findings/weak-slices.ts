/** The subsets and tag values on which a run does worse than on the rest, beyond what trying so many would show. */

import { OUTCOMES } from '@/lib/domain/outcome';
import { VERDICT_NAME } from '@/lib/importers/recording/names';
import { missingVector, unpackVector } from '@/lib/packing/vector';
import { itemsOfColumn, perItem } from '@/lib/services/figures/columns';
import { crossTally } from '@/lib/services/figures/shape-tally';
import type { PassesByCode } from '@/lib/services/figures/tag-tally';
import { itemMeans } from '@/lib/services/reading/arms/within';
import { narrowedTo, subsetLineages } from '@/lib/services/reading/samples/narrowing';
import { outcomesByPosition } from '@/lib/services/reading/samples/selection';
import {
  eachField,
  type FieldReader,
  fieldsOver,
  type Slice,
  sliceName,
  slicesOf,
  withoutTwins,
} from '@/lib/services/reading/samples/slices';
import { inflationBy, isTried, populationOf, populationOfPasses, sliceP } from '@/lib/stats/slices';
import { type Interval, summarise, wilson } from '@/lib/stats/summary';
import { columnFormat, formatInterval, formatPercent, plural } from '@/lib/view/format';
import { FAILED, FALSE_ALARMS, type Inquiry, type Lead, PASSED } from './inquiry';

const MOST_SLICES = 5;

function failuresOf(outcomes: Uint8Array): Float64Array {
  const byOutcome = missingVector(OUTCOMES.length);
  byOutcome[PASSED] = 0;
  byOutcome[FAILED] = 1;
  const values = new Float64Array(outcomes.length);
  for (let at = 0; at < values.length; at++) values[at] = byOutcome[outcomes[at]!]!;
  return values;
}

/** Higher is worse: whether each item failed or, where nothing says, its score times `factor`. Repeats count once. */
async function badnessOf({ open, metric, rule, outcomes }: Inquiry) {
  const byItem = async (values: Float64Array) => itemMeans(values, itemsOfColumn(await open.column('item')));
  if (rule) return { values: await byItem(failuresOf(await outcomes())), factor: 1 };
  const better = metric?.summary.usable ? metric.reading.better : null;
  const packed = (better === 'higher' || better === 'lower') && (await open.scores(metric!.reading.id));
  if (!packed) return null;
  const sign = better === 'higher' ? -1 : 1;
  const values = unpackVector(packed);
  for (let at = 0; at < values.length; at++) values[at]! *= sign;
  return { values: await byItem(values), factor: sign * metric!.summary.scale };
}

/** For a run whose items each passed or failed once. */
const countedFields =
  ({ open, sealed, outcomes }: Inquiry): FieldReader =>
  async (name) => {
    const stored = sealed<PassesByCode>(name);
    if (stored) {
      const { tally, failing, labels } = stored;
      const totals = tally.ones.map((ones, code) => ({
        n: tally.scored[code]!,
        sum: failing ? ones : tally.scored[code]! - ones,
      }));
      return { labels, totals };
    }
    const column = await open.column(name);
    if (!column?.labels.length) return null;
    const { passed, failed } = crossTally(column, await outcomes());
    return { labels: column.labels, totals: Array.from(failed, (sum, code) => ({ n: sum + passed[code]!, sum })) };
  };

/** What slices are held against, and how many times clusters multiply the variance. */
async function groundOf(inquiry: Inquiry, cluster: string | null) {
  const { open, rule, counts } = inquiry;
  const clusters = cluster === null ? null : await open.column(`tag:${cluster}`);
  if (rule && !clusters && open.run.recorded === open.run.samples) {
    const all = populationOfPasses({ n: counts.passed + counts.failed, sum: counts.failed });
    return { read: countedFields(inquiry), all, factor: 1, inflation: 1 };
  }
  const badness = await badnessOf(inquiry);
  if (!badness) return null;
  const { values, factor } = badness;
  const all = populationOf(values);
  const codes = clusters && new Uint32Array(perItem(clusters, await open.column('item'), values.length).codes);
  return { read: await fieldsOver(values, open.column), all, factor, inflation: inflationBy(codes, values, all) };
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
  const ground = await groundOf(inquiry, cluster);
  if (!ground) return [];
  const { read, all, factor, inflation } = ground;
  const around = subsetLineages(open);
  const tried: Slice[] = [];
  for await (const field of eachField(open.tags, read)) {
    const slices = slicesOf(field, around);
    if (!restatesVerdict(field.tag, slices)) tried.push(...slices.filter((slice) => isTried(slice, all)));
  }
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
