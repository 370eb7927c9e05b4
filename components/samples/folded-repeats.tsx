import { useState } from 'react';
import { groupBy } from '@/lib/domain/group-by';
import type { SamplePreview } from '@/lib/services/reading/samples/page';
import { plural } from '@/lib/view/format';

const itemKey = ({ dataset, subset, item }: SamplePreview) => JSON.stringify([dataset, subset, item]);

/** The rows to show: where repeats are `folded`, each item's first attempt, and the others once it is opened. */
export function useFoldedRepeats(samples: SamplePreview[], folded: boolean) {
  const [unfolded, setUnfolded] = useState<string[]>([]);
  const items = groupBy(folded ? samples : [], itemKey);
  const isUnfolded = (row: SamplePreview) => unfolded.includes(itemKey(row));
  /** An item's attempts, for its first row. */
  function attemptsUnder(row: SamplePreview) {
    const attempts = items.get(itemKey(row));
    return attempts?.[0] === row ? attempts : undefined;
  }
  return {
    rows: folded ? [...items.values()].flatMap((own) => (isUnfolded(own[0]!) ? own : own[0]!)) : samples,
    attemptsUnder,
    isUnfolded,
    /** Among the page's items, or its samples. */
    placeOf: (row: SamplePreview) => (folded ? [...items.keys()].indexOf(itemKey(row)) : samples.indexOf(row)),
    toggle: (row: SamplePreview) =>
      setUnfolded(isUnfolded(row) ? unfolded.filter((key) => key !== itemKey(row)) : [...unfolded, itemKey(row)]),
  };
}

export function RepeatsToggle({
  attempts,
  open,
  onToggle,
}: {
  attempts?: SamplePreview[];
  open: boolean;
  onToggle(): void;
}) {
  if (!attempts || attempts.length < 2) return null;
  const outcomes = [...groupBy(attempts, ({ outcome }) => outcome)].map(([outcome, own]) => `${own.length} ${outcome}`);
  return (
    <div>
      <button
        type="button"
        aria-expanded={open}
        className="link min-h-6 text-left text-xs font-normal"
        onClick={(event) => {
          event.stopPropagation();
          onToggle();
        }}
      >
        {plural(attempts.length, 'repeat')}: {outcomes.join(', ')}
      </button>
    </div>
  );
}
