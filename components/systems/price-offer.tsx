import { SystemButton } from '@/components/definitions/system-button';
import { formatCount, plural } from '@/lib/view/format';
import { shortNames } from '@/lib/view/short-names';

const OFFERED = 4;

/** Offers the form for the best few of the systems that record tokens and no cost. The next take their place. */
export function PriceOffer({ systems, canWrite }: { systems: string[]; canWrite: boolean }) {
  if (systems.length === 0) return null;
  const short = shortNames(systems);
  return (
    <div className="flex flex-wrap items-center gap-x-2 gap-y-1 print:hidden">
      <span className="text-muted">
        {plural(systems.length, 'system records', 'systems record')} tokens but no cost.{' '}
        {canWrite ? 'Enter a price to weigh it:' : 'A price in the definitions would give an estimate.'}
      </span>
      {canWrite &&
        systems.slice(0, OFFERED).map((system) => (
          <SystemButton key={system} system={system} small>
            <span className="sr-only">Price of </span>
            <span className="max-w-48 truncate">{short(system)}</span>
          </SystemButton>
        ))}
      {canWrite && systems.length > OFFERED && (
        <span className="text-muted">and {formatCount(systems.length - OFFERED)} more</span>
      )}
    </div>
  );
}
