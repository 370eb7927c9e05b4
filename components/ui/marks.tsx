import type { ReactNode } from 'react';
import type { Direction } from '@/lib/domain/records';
import type { Validation } from '@/lib/domain/validation';
import { DASH, formatDifference, formatValue, type ValueFormat } from '@/lib/view/format';
import { citation, validationClause, validationMark } from '@/lib/view/validation-text';
import { Badge } from './badge';

const DIRECTION_MARKS = {
  higher: ['↑', 'Higher is better'],
  lower: ['↓', 'Lower is better'],
  neutral: ['○', 'Neutral: a description, not a quality'],
  unknown: ['?', 'Nobody has said which way is better'],
} as const;

/** Which way is better. `compact` leaves only the arrow, for a column's header. */
export function DirectionMark({ better, compact }: { better: Direction | null; compact?: boolean }) {
  const [sign, meaning] = DIRECTION_MARKS[better ?? 'unknown'];
  if (compact) {
    return (
      <span role="img" aria-label={meaning} title={meaning} className="text-muted">
        {sign}
      </span>
    );
  }
  return (
    <span
      title={meaning}
      className={better === 'higher' || better === 'lower' ? 'whitespace-nowrap' : 'whitespace-nowrap text-muted'}
    >
      <span aria-hidden="true" className="inline-block w-4 text-muted">
        {sign}
      </span>
      {better ?? 'unknown'}
    </span>
  );
}

/** `compact` is for a column's header. It keeps the figures, and leaves the words to hovering. */
export function JudgeMark({ of: judge, compact }: { of: Partial<Validation>; compact?: boolean }) {
  const { validated, agreement } = judge;
  const detail = compact ? agreement && citation(agreement) : validationMark(judge);
  return (
    <Badge
      tone={(agreement?.passes ?? validated) ? 'neutral' : 'warn'}
      title={`A judge model's opinion, ${validationClause(judge)}.`}
      className="max-w-full whitespace-normal"
    >
      {detail ? `judge, ${detail}` : 'judge'}
    </Badge>
  );
}

export function Missing({ reason = 'Not measured' }: { reason?: string }) {
  return (
    <span role="img" aria-label={reason} title={reason} className="text-muted">
      {DASH}
    </span>
  );
}

interface ValueProps {
  value: number | null | undefined;
  /** The column's format, from `columnFormat`. */
  format?: ValueFormat;
}

/** A number with a quiet `note` beside it, such as its fraction or interval. Hovering gives every digit. */
export function Value({ value, format = formatValue, note }: ValueProps & { note?: ReactNode }) {
  if (!Number.isFinite(value)) return <Missing />;
  return (
    <span title={String(value)} className="whitespace-nowrap tabular-nums">
      {format(value)}
      {note && <span className="pl-1 text-xs text-muted"> {note}</span>}
    </span>
  );
}

/** A signed difference, coloured by the metric's direction. It stays grey unless it is `conclusive`. */
export function Difference({
  value,
  format,
  better,
  conclusive = true,
}: ValueProps & { better: Direction | null; conclusive?: boolean }) {
  if (!Number.isFinite(value)) return <Missing />;
  const gain = conclusive ? value! * (better === 'higher' ? 1 : better === 'lower' ? -1 : 0) : 0;
  const colour = gain > 0 ? 'text-good' : gain < 0 ? 'text-bad' : 'text-muted';
  return (
    <span
      title={gain === 0 ? undefined : gain > 0 ? 'Better' : 'Worse'}
      className={`whitespace-nowrap tabular-nums ${colour}`}
    >
      {formatDifference(value, format)}
    </span>
  );
}
