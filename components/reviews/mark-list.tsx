import { Badge, type Tone } from '@/components/ui/badge';
import { type Mark, markWord, type Verdict } from '@/lib/domain/review';
import type { Review } from '@/lib/services/reading/reviews/marks';
import { formatTime } from '@/lib/view/format';

const VERDICT_TONES: Record<Verdict, Tone> = { pass: 'good', fail: 'bad', bad_item: 'warn' };

export function MarkBadge({ mark }: { mark: Mark }) {
  return <Badge tone={mark.verdict ? VERDICT_TONES[mark.verdict] : 'neutral'}>{markWord(mark)}</Badge>;
}

export const DisputeBadge = () => (
  <Badge tone="warn" title="Reviewers disagree, so the recorded score stands.">
    disputed
  </Badge>
);

export const NoteText = ({ note }: { note: string | null }) =>
  note && (
    <p dir="auto" className="whitespace-pre-wrap wrap-anywhere">
      {note}
    </p>
  );

/** Marks side by side. One that is about another metric than `metric` names it. */
export function MarkList({ marks, metric, zone }: { marks: Review[]; metric: string | null; zone: string }) {
  return (
    <ul className="grid grid-cols-[repeat(auto-fit,minmax(14rem,1fr))] gap-2 empty:hidden">
      {marks.map((mark) => (
        <li key={`${mark.author} ${mark.metric} ${mark.created_at}`} className="rounded-md border bg-surface px-2 py-1">
          <MarkBadge mark={mark} /> <strong className="font-medium wrap-anywhere">{mark.author}</strong>{' '}
          <span className="text-xs text-muted wrap-anywhere">
            {mark.metric !== metric && `on ${mark.metric}, `}
            {formatTime(mark.created_at, zone)}
          </span>
          <NoteText note={mark.note} />
        </li>
      ))}
    </ul>
  );
}
