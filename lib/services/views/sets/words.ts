import type { SetOrigin } from '@/lib/domain/saved-set';

/** Where a set came from: `samples of nightly-42 (show=failures)`. */
export function originText({ report, filter, picked }: SetOrigin): string {
  const filters = Object.entries(filter).filter(([key]) => report !== null || key !== 'dataset');
  const terms = [...filters.map(([key, value]) => `${key}=${value}`), ...(picked ? ['picked one by one'] : [])];
  const source = report === null ? `items of ${filter.dataset}` : `samples of ${report}`;
  return terms.length > 0 ? `${source} (${terms.join(', ')})` : source;
}
