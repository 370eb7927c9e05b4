import type { Reader } from '@/db/executor';
import { readDefinitions } from '@/db/queries/definitions';
import { readSystemsOnDataset } from '@/db/queries/history';
import { byText } from '@/lib/domain/decision/order';
import { systemsAmong } from '@/lib/services/reading/arms/checkpoints';
import { history } from './history';
import type { HistoryQuery } from './query';

const MOST_OTHERS = 300;

/** A system's `whole` history, and what is `shown` of it: by default the dataset that most needs a look. */
export async function systemPage(
  db: Reader,
  { dataset: asked, metric, suite, with: overlaid, ...query }: HistoryQuery,
) {
  const whole = await history(db, query);
  const datasets = [...new Set(whole.series.map((own) => own.dataset))];
  const dataset = asked ?? datasets[0];
  const isWhole = datasets.length <= 1 && dataset === datasets[0] && !(metric ?? suite ?? overlaid);
  const subject = suite === undefined ? { dataset } : { suite };
  const [shown, { goals }, others] = await Promise.all([
    isWhole ? whole : history(db, { ...query, ...subject, metric, with: overlaid }),
    readDefinitions(db),
    dataset === undefined ? [] : readSystemsOnDataset(db, dataset, whole.period),
  ]);
  return {
    whole,
    shown,
    dataset,
    datasets,
    goals,
    others: [...systemsAmong(others).keys()].slice(0, MOST_OTHERS).sort(byText),
  };
}
