import type { Reader } from '@/db/executor';
import { pageOf } from '@/lib/view/paged';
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

function matches({ id, description, recorded_on }: CatalogueEntry, { q = '', dataset }: CataloguePlace): boolean {
  const datasets = recorded_on.map((own) => own.dataset);
  const text = [id, description, ...datasets].join('\n').toLowerCase();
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
  const listed = isWhole ? metrics : metrics.filter((entry) => matches(entry, place));
  return {
    ...{ goals, scorings, plugins: pluginsOf(metrics), total: metrics.length, is_whole: isWhole },
    metrics: pageOf(listed, place.page, pageSize),
  };
}
