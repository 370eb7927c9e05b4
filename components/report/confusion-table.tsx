import { numeric, PlainTable } from '@/components/table/plain-table';
import type { Confusion } from '@/lib/services/views/findings/types';
import { formatCount } from '@/lib/view/format';
import type { Place } from './place';

const STRONGEST_PERCENT = 22;

/** Each count leads to its samples. A wrong answer is tinted by its share of the row. */
export function ConfusionTable({
  confusion: { dataset, classes, counts },
  place,
}: {
  confusion: Confusion;
  place: Place;
}) {
  const hasOthers = counts.some((row) => row.at(-1)! > 0);
  const answers = hasOthers ? [...classes, null] : classes;
  return (
    <div className="flex max-w-full flex-col gap-1 self-start">
      <p className="text-muted">Expected against answered. The bold counts agree.</p>
      <PlainTable
        label="Expected against answered"
        headings={['Expected', ...answers.map((answer) => numeric(answer ?? 'Other or none'))]}
      >
        {classes.map((expected, row) => {
          const size = counts[row]!.reduce((sum, count) => sum + count, 0);
          return (
            <tr key={expected}>
              <th scope="row" className="max-w-64 truncate font-medium" title={expected}>
                {expected}
              </th>
              {answers.map((answer, column) => {
                const count = counts[row]![column]!;
                const filter = answer === null ? { pattern: 'other_answer' } : { answer };
                const tint = row === column || count === 0 ? 0 : Math.round((count / size) * STRONGEST_PERCENT);
                return (
                  <td
                    key={answer ?? ''}
                    className={row === column ? 'num min-w-16 font-semibold' : 'num min-w-16'}
                    style={{ background: `color-mix(in srgb, var(--color-bad) ${tint}%, transparent)` }}
                  >
                    {count === 0 ? (
                      <span className="text-muted">0</span>
                    ) : (
                      <a className="link-quiet" href={place.samples({ dataset, expected, ...filter })}>
                        {formatCount(count)}
                      </a>
                    )}
                  </td>
                );
              })}
            </tr>
          );
        })}
      </PlainTable>
    </div>
  );
}
