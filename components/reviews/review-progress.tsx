import { ProgressBar } from '@/components/ui/progress-bar';
import { Segmented } from '@/components/ui/tabs';
import type { ReviewProgress as Progress, ReviewState } from '@/lib/services/reading/reviews/filter';
import { formatCount, UNCOUNTED } from '@/lib/view/format';

interface Props {
  progress: Progress;
  /** False while a search is still being counted. */
  counted: boolean;
  state: ReviewState | undefined;
  hrefOf: (state: ReviewState | undefined) => string;
}

/** How far the review of a selection has come, and the filter by it. */
export function ReviewProgress({ progress: { samples, reviewed, disputed }, counted, state, hrefOf }: Props) {
  if (samples === 0 && !state) return null;
  const count = (value: number) => (counted ? formatCount(value) : UNCOUNTED);
  const choices = [
    [undefined, 'Reviewed or not'],
    ['unreviewed', `Unreviewed ${count(samples - reviewed)}`],
    ['reviewed', `Reviewed ${count(reviewed)}`],
    ['disputed', `Disputed ${count(disputed)}`],
  ] as const;
  return (
    <div className="flex flex-wrap items-center gap-x-4 gap-y-2 print:hidden">
      <Segmented
        label="Review"
        links={choices.map(([choice, label]) => ({ label, href: hrefOf(choice), current: choice === state }))}
      />
      <p className="flex items-center gap-2 text-muted">
        <ProgressBar aria-label="Reviewed" max={samples} value={counted ? reviewed : 0} />
        {counted ? `${count(reviewed)} of ${count(samples)} reviewed` : 'Counting the matches…'}
      </p>
    </div>
  );
}
