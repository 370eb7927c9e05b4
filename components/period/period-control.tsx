import { ALL_TIME, PERIOD_PRESETS, type Period } from '@/lib/domain/periods';
import { store } from '@/lib/http/store';
import { resultDays } from '@/lib/services/reading/task/result-days';
import { PeriodMenu } from './period-menu';

const PRESETS = PERIOD_PRESETS.map(({ id, label }) => ({ id: id === ALL_TIME ? null : id, label }));

export async function PeriodControl({ period }: { period: Period }) {
  const { from, to } = (period.preset === ALL_TIME && (await resultDays(await store(), period.zone))) || period;
  return <PeriodMenu period={period} from={from} to={to} presets={PRESETS} />;
}
