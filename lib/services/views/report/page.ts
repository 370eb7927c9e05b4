/** What one page of a report shows. Its size does not depend on the task's: every list is paged or cut. */
import type { Reader } from '@/db/executor';
import { abridged, abridgedText } from '@/lib/domain/abridged';
import { byText } from '@/lib/domain/decision/order';
import type { Json } from '@/lib/domain/records';
import type { SubsetValue } from '@/lib/services/figures/types';
import type { Judge, ReportSnapshot } from '@/lib/services/reading/report/types';
import type { OpenTask } from '@/lib/services/reading/task/open-task';
import { pageOf } from '@/lib/view/paged';
import { reportView, subsetsOf, type ViewedDataset } from './view';

const PER_PAGE = { datasets: 100, metrics: 150, subsets: 200, findings: 8 };
const MOST = { notes: 50, judges: 20, scores: 50, related: 50 };
const NOTE_CHARACTERS = 2000;
const RUBRIC_CHARACTERS = 20_000;
const CONFIGURATION_CHARACTERS = 200_000;
/** The entries of a configuration beside those that every report has. */
const MOST_OTHER_SETTINGS = 200;

/** `subsets` and `of` name the metric whose subsets are open, and its dataset. The rest are page numbers. */
export type ReportPlace = Partial<
  Record<'dataset' | 'dataset_page' | 'page' | 'subsets' | 'of' | 'subset_page' | 'findings', string>
>;

/** Each subset before those nested in it. One whose parent has no value stands at the top. */
function nested(subsets: SubsetValue[]): (SubsetValue & { depth: number })[] {
  const sorted = subsets.toSorted((a, b) => byText(b.subset, a.subset));
  const children = new Map<string | null, SubsetValue[]>(sorted.map(({ subset }) => [subset, []]));
  const waiting = sorted.filter((row) => !children.get(row.parent)?.push(row)).map((row) => ({ ...row, depth: 1 }));
  const rows = [];
  for (let row = waiting.pop(); row; row = waiting.pop()) {
    rows.push(row);
    for (const child of children.get(row.subset)!) waiting.push({ ...child, depth: row.depth + 1 });
  }
  return rows;
}

/** With a dataset, a setting that is recorded for each dataset shows only that one's. */
function configurationOf({ datasets, ...entries }: ReportSnapshot, listed: ListedDataset[], only?: string) {
  const names = new Set(datasets.map(({ name }) => name));
  const isByDataset = (value: Json) =>
    typeof value === 'object' &&
    value !== null &&
    !Array.isArray(value) &&
    Object.hasOwn(value, only!) &&
    Object.keys(value).every((key) => names.has(key));
  const own = Object.entries(entries as Record<string, Json>)
    .slice(0, MOST_OTHER_SETTINGS)
    .map(([key, value]) => [key, only !== undefined && isByDataset(value) ? value![only as keyof Json] : value]);
  const onPage = new Set(listed.map(({ dataset }) => dataset));
  const runs = datasets.filter(({ name }) => onPage.has(name));
  const share = Math.floor(CONFIGURATION_CHARACTERS / 2 / runs.length);
  const snapshot = {
    ...(abridged(Object.fromEntries(own), CONFIGURATION_CHARACTERS) as object),
    datasets: runs.map(({ name, revision, settings, test }) => ({
      ...{ name, revision: revision && abridgedText(revision, share), settings: abridged(settings, share) },
      ...(test !== undefined && { test: abridged(test, share) }),
    })),
  } as ReportSnapshot;
  const whole = JSON.stringify({ ...Object.fromEntries(own), datasets: runs });
  return { snapshot, is_cut: own.length < Object.keys(entries).length || JSON.stringify(snapshot) !== whole };
}

function judgeOnPage(judge: Judge, only?: string) {
  const scores = judge.scores.filter(({ dataset }) => dataset === (only ?? dataset));
  return {
    ...judge,
    rubric: judge.rubric && abridgedText(judge.rubric, RUBRIC_CHARACTERS),
    scores: scores.slice(0, MOST.scores),
    more_scores: Math.max(0, scores.length - MOST.scores),
  };
}
export type ListedJudge = ReturnType<typeof judgeOnPage>;

const listed = ({ metrics, ...dataset }: ViewedDataset) => ({
  ...dataset,
  has_values: metrics.some(({ value }) => value !== null),
});
export type ListedDataset = ReturnType<typeof listed>;

/** What the page says of all the datasets together, on whichever page they are. */
function overall(datasets: ViewedDataset[]) {
  const unjudged = datasets.filter(({ failures }) => failures.needs);
  const broken = datasets.filter((dataset) => dataset.broken);
  const canFail =
    unjudged.length === 0 || datasets.some(({ samples, failures }) => samples > 0 && failures.failed !== null);
  const firstOf = (some: ViewedDataset[]) => some[0] && { count: some.length, first: listed(some[0]) };
  return {
    unjudged: firstOf(unjudged),
    broken: firstOf(broken),
    can_fail: canFail,
    has_download: datasets.some(({ samples, failures }) => (canFail ? samples : failures.errored) > 0),
    has_failures: datasets.some(({ failures }) => (failures.failed ?? 0) + failures.errored > 0),
  };
}

export async function reportPage(db: Reader, opened: OpenTask, place: ReportPlace) {
  const {
    report: whole,
    datasets: all,
    explanation,
    supersedes,
    ...around
  } = await reportView(db, opened, place.dataset);
  const { metrics: _metrics, coverage, snapshot, judge, notes: allNotes, ...report } = whole;
  const only = all.length === 1 ? all[0]!.dataset : undefined;
  const datasets = pageOf(all.map(listed), place.dataset_page, PER_PAGE.datasets);
  const sizes = new Map(all.map(({ dataset, samples }) => [dataset, samples]));
  const findings = explanation.findings.map((finding) => ({ ...finding, samples: sizes.get(finding.dataset)! }));
  const subsets = place.subsets && place.of ? await subsetsOf(db, opened, place.of, place.subsets) : [];
  const judges = judge?.panel ?? (judge ? [judge] : []);
  const notes = [...new Set(allNotes)];
  return {
    ...{ report, ...around, datasets, ...overall(all) },
    task_datasets: coverage.length,
    supersedes: supersedes.slice(0, MOST.related),
    metrics: pageOf(
      all.flatMap(({ metrics }) => metrics),
      place.page,
      PER_PAGE.metrics,
    ),
    subsets: pageOf(nested(subsets), place.subset_page, PER_PAGE.subsets),
    findings: pageOf(findings, place.findings, PER_PAGE.findings),
    confusion: explanation.confusions[0],
    configuration: configurationOf(snapshot, datasets.rows, only),
    judges: judges.slice(0, MOST.judges).map((own) => judgeOnPage(own, only)),
    more_judges: Math.max(0, judges.length - MOST.judges),
    notes: notes.slice(0, MOST.notes).map((note) => abridgedText(note, NOTE_CHARACTERS)),
    more_notes: Math.max(0, notes.length - MOST.notes),
  };
}
export type ReportPage = Awaited<ReturnType<typeof reportPage>>;
