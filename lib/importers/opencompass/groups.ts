import { builtInMetric } from '@/lib/domain/built-in-metrics';
import type { Direction, MetricInfo, ReportedValue, RunRecord } from '@/lib/domain/records';
import { compact } from '../parsing/json';
import { acrossParts } from '../recording/sections';
import { fingerprint } from '../recording/settings';
import { sumOf } from '../recording/tally';
import { type DatasetOutcome, summaryValues } from './dataset';
import type { ModelPlan } from './plan';
import type { SummaryRow } from './summary';

const AVERAGES = ['naive_average', 'weighted_average'];
const AGGREGATIONS = new Map(
  Object.entries({
    naive_average: 'macro_mean',
    weighted_average: 'weighted_mean',
    harmonic_mean: 'harmonic_mean',
    sum: 'sum',
    standard_deviation: 'standard_deviation',
  }),
);
/** Both the group's figure and its members' are rounded to two decimals. */
const ROUNDING = 0.0101;
const CAVEAT = "OpenCompass works this out from the subsets' scores, so items do not count equally in it.";

export interface Group {
  name: string;
  rows: SummaryRow[];
  /** Empty for a group that is kept as a bare score. */
  members: string[];
  /** Groups of some of the members, the largest first. */
  inner: Group[];
}

const wordsOf = (name: string) => name.toLowerCase().split(/[-_ ]/);

function configuredMembers(name: string, plan: ModelPlan): string[] {
  const groups = plan.config?.groups;
  const names = new Set(groups?.get(name));
  // A set visits what is added to it on the way, and nothing twice.
  for (const member of names)
    if (!plan.datasets.has(member)) for (const inner of groups?.get(member) ?? []) names.add(inner);
  return [...names].filter((member) => plan.datasets.has(member) || !groups?.has(member));
}

/** Without a configuration: the datasets that are named after the group, if their scores give the group's. */
function evidentMembers(name: string, rows: SummaryRow[], plan: ModelPlan): string[] {
  const phrase = ` ${wordsOf(name).join(' ')} `;
  const named = [...plan.datasets.values()].filter((dataset) =>
    ` ${wordsOf(dataset.name).join(' ')} `.includes(phrase),
  );
  const sum = sumOf(named.map((dataset) => dataset.rows[0]?.value));
  const agrees =
    sum !== null && rows.some(({ value }) => value !== null && Math.abs(sum / named.length - value) <= ROUNDING);
  return agrees ? named.map((dataset) => dataset.name) : [];
}

/**
 * A group of one benchmark's parts becomes one dataset. A group that spans benchmarks, or that repeats or cuts across
 * another, keeps only its score, so that no sample is counted twice and no benchmark disappears into an average.
 */
export function planGroups(plan: ModelPlan): Group[] {
  const candidates = [...plan.groups].map(([name, rows]): Group => {
    const members = plan.config?.groups.has(name) ? configuredMembers(name, plan) : evidentMembers(name, rows, plan);
    const oneBenchmark = members.every(
      (member) => plan.datasets.has(member) && wordsOf(member)[0] === wordsOf(members[0]!)[0],
    );
    return { name, rows, members: oneBenchmark ? members : [], inner: [] };
  });
  const groups: Group[] = [];
  for (const group of candidates.sort((a, b) => b.members.length - a.members.length || a.name.length - b.name.length)) {
    const overlaps = (other: Group) => group.members.some((member) => other.members.includes(member));
    const holds = (other: Group) =>
      other.members.length > group.members.length && group.members.every((member) => other.members.includes(member));
    const outer = groups.find(overlaps);
    if (outer && holds(outer) && outer.inner.filter(overlaps).every(holds)) outer.inner.push(group);
    else groups.push(outer ? { ...group, members: [] } : group);
  }
  return groups;
}

/** A summary's averages point the way that its datasets' headlines do, if those agree. */
function commonDirection(outcomes: Iterable<DatasetOutcome>): Direction | null {
  const known = new Set(
    [...outcomes].flatMap(({ metrics: [first] }) => (first && (builtInMetric(first)?.better ?? first.direction)) ?? []),
  );
  return known.size === 1 ? [...known][0]! : null;
}

function groupValues(
  group: Group,
  members: DatasetOutcome[],
  direction: Direction | null,
): Pick<DatasetOutcome, 'reported' | 'metrics'> {
  const summary = summaryValues(group.rows);
  const n = sumOf(members.map((member) => member.reported[0]?.n));
  const reported = summary.reported.map((value): ReportedValue => ({ ...value, n, caveat: CAVEAT }));
  const first = members[0]?.metrics[0];
  const headline = members.every((member) => member.metrics[0]?.id === first?.id) ? first : undefined;

  const metrics = summary.metrics.map((metric): MetricInfo => {
    const aggregation = AGGREGATIONS.get(metric.name);
    if (aggregation === undefined) return metric;
    return { ...metric, aggregation, direction: metric.name === 'standard_deviation' ? 'neutral' : direction };
  });

  // The average is of the members' headline metric, and only under that name can it lead to their samples.
  const average = reported[summary.metrics.findIndex((metric) => AVERAGES.includes(metric.name))];
  if (headline && average && !reported.some((value) => value.metric === headline.id)) {
    reported.unshift({ ...average, metric: headline.id });
  }
  const listed = new Set(reported.map((value) => value.metric));
  for (const id of new Set(members.flatMap((member) => member.metrics.map((metric) => metric.id)))) {
    if (!listed.has(id))
      reported.push({ metric: id, value: null, caveat: 'OpenCompass gives this for the subsets only.' });
  }
  const leading = reported.findIndex((value) => value.metric === headline?.id && value.value !== null);
  if (leading > 0) reported.unshift(...reported.splice(leading, 1));
  return { reported, metrics };
}

export function groupRun(
  group: Group,
  outcomes: Map<string, DatasetOutcome>,
): { run: RunRecord; metrics: MetricInfo[] } {
  const membersOf = ({ members }: Group) => members.map((name) => outcomes.get(name)!);
  const members = membersOf(group);
  const direction = commonDirection(outcomes.values());
  const own = groupValues(group, members, direction);
  const inner = group.inner.map((part) => ({ name: part.name, ...groupValues(part, membersOf(part), direction) }));
  const parentOf = (member: string, among: Group[]) =>
    among.findLast((part) => part.members.includes(member))?.name ?? null;
  const across = (part: 'settings' | 'test') => acrossParts(members.map((member) => [member.name, member[part]]));
  const run: RunRecord = {
    dataset: group.name,
    finished: true,
    planned: sumOf(members.map((member) => member.planned)),
    total: sumOf(members.map((member) => member.total)),
    limited: members.some((member) => member.limited),
    settings: across('settings'),
    test: {
      ...across('test'),
      ...compact({ subsets: members.length > 0 ? fingerprint(group.members.toSorted()) : null }),
    },
    unstable_ids: members.some((member) => member.unstable_ids),
    subsets: [
      ...group.inner.map((part, at) => ({
        name: part.name,
        parent: parentOf(part.members[0]!, group.inner.slice(0, at)),
      })),
      ...group.members.map((name) => ({ name, parent: parentOf(name, group.inner) })),
    ],
    primary_metric: own.reported[0]?.metric,
    reported: [
      ...own.reported,
      ...[...inner, ...members].flatMap(({ name, reported }) => reported.map((value) => ({ ...value, subset: name }))),
    ],
  };
  return { run, metrics: [...inner.flatMap((part) => part.metrics), ...own.metrics] };
}
