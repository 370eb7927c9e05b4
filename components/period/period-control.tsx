import { ALL_TIME, PERIOD_PRESETS, type Period } from '@/lib/domain/periods';
import { ask } from '@/lib/http/ask';
import { PeriodMenu } from './period-menu';

const PRESETS = PERIOD_PRESETS.map(({ id, label }) => ({ id: id === ALL_TIME ? null : id, label }));

export async function PeriodControl({ period }: { period: Period }) {
  const { from, to } = (period.preset === ALL_TIME && (await ask('resultDays', period.zone))) || period;
  return <PeriodMenu period={period} from={from} to={to} presets={PRESETS} />;
}
