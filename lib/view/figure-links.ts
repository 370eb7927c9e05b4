/** From a number to where that same number is explained. */
import { datasetHref, type Query, taskHref } from './links';

/** An arm's value on a dataset, or on one subset of it. */
export interface Figure {
  dataset: string;
  /** The title of its group on the dataset's page. */
  ranking: string;
  metric: string;
  subset?: string | null;
  label: string;
  task_id: string;
  /** It comes from several runs, so no report shows it. */
  pooled: boolean;
}

/** `chosen` says that the metric may not be the one that the dataset's page and the report open on. */
export function figureHref(figure: Figure, period: Query, chosen = false): string {
  const { dataset, ranking, metric, subset = null, label, task_id } = figure;
  if (figure.pooled) {
    const group = { metric: chosen ? metric : null, ranking: ranking === dataset ? null : ranking };
    const address = datasetHref(dataset, { ...period, ...group, arm: label, by: subset === null ? null : 'subset' });
    return subset === null ? address : `${address}#evidence`;
  }
  const report = taskHref(task_id, { ...period, dataset, ...(subset !== null && { subsets: metric, of: dataset }) });
  return subset !== null || chosen ? `${report}#metrics` : report;
}
