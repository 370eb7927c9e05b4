import { STRATEGY_SHARES, type Strategy } from '@/lib/domain/decision/strategies';
import { formatPercent } from '@/lib/view/format';

const NAMES = { quality_first: 'Quality first', balanced: 'Balanced', frugal: 'Frugal' };

export function StrategyOptions({ marginStated }: { marginStated: boolean }) {
  return (
    <>
      {marginStated && <option value="">Stated margin</option>}
      {Object.entries(STRATEGY_SHARES).map(([strategy, share]) => (
        <option key={strategy} value={strategy}>
          {NAMES[strategy as Strategy]} ({share === 0 ? 'no margin' : `within ${formatPercent(share)}`})
        </option>
      ))}
    </>
  );
}
