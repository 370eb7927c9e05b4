import type { Reader } from '@/db/executor';
import { byText } from '@/lib/domain/decision/order';
import { asChoices, pageOf } from '@/lib/view/paged';
import { type CatalogueEntry, catalogue } from './catalogue';
import { pluginsOf } from './plugins';
import type { CatalogueQuery } from './query';

/** The browser filters and sorts a catalogue of up to this many metrics, and counts of them by dataset. */
const MOST_METRICS = 1000;
const MOST_COUNTS = 30_000;
const METRICS_PER_PAGE = 100;

/** The table's own filters, and the page. */
export type CataloguePlace = { q?: string; dataset?: string; page?: string };

const countsOf = ({ recorded_on, in_period, in_families }: CatalogueEntry) =>
  recorded_on.length + in_period.length + in_families.length;

const datasetsOf = ({ recorded_on }: CatalogueEntry) => recorded_on.map(({ dataset }) => dataset);

function matches(entry: CatalogueEntry, { q = '', dataset }: CataloguePlace, titles: Map<string, string>): boolean {
  const { id, role, description, better, decides, weighs } = entry;
  const datasets = datasetsOf(entry);
  const goals = [...decides, ...weighs].flatMap((goal) => [goal, titles.get(goal)]);
  const text = [id, role, description, better ?? 'unknown', ...datasets, ...goals].join('\n').toLowerCase();
  const words = q.toLowerCase().split(/\s+/);
  return (!dataset || datasets.includes(dataset)) && words.every((word) => text.includes(word));
}

/** The whole catalogue or, where that is too much for a browser, a page of the metrics that match. */
export async function cataloguePage(db: Reader, query: CatalogueQuery, place: CataloguePlace) {
  const { metrics, goals, scorings } = await catalogue(db, query);
  const counts = metrics.reduce((sum, entry) => sum + countsOf(entry), 0);
  const isWhole = metrics.length <= MOST_METRICS && counts <= MOST_COUNTS;
  const fitting = Math.ceil((MOST_COUNTS / (counts || 1)) * metrics.length);
  const pageSize = isWhole ? MOST_METRICS : Math.min(METRICS_PER_PAGE, fitting);
  const titles = new Map(goals.map(({ id, title }) => [id, title]));
  const listed = isWhole ? metrics : metrics.filter((entry) => matches(entry, place, titles));
  return {
    ...{ goals, scorings, plugins: pluginsOf(metrics), total: metrics.length, is_whole: isWhole },
    datasets: isWhole ? [] : asChoices([...new Set(metrics.flatMap(datasetsOf))].sort(byText)),
    metrics: pageOf(listed, place.page, pageSize),
  };
}
