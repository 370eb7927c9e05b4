import { PICK_FIELD, pickValue } from '@/components/sets/picks';
import { numeric, PlainTable } from '@/components/table/plain-table';
import { Badge } from '@/components/ui/badge';
import type { Items } from '@/lib/services/views/items/types';
import { formatFraction } from '@/lib/view/format';
import { itemHref, type Query, taskHref } from '@/lib/view/links';
import { shortNames } from '@/lib/view/short-names';

/** With more arms than this, their names stand upright. */
const MOST_LEVEL_NAMES = 5;
const SIGNS = { passed: '✓', failed: '✕', flaky: '~', none: '·' };

interface Props {
  found: Items;
  /** What an item's page needs of the address. */
  judging: Query;
  canPick: boolean;
}

export function ItemGrid({ found: { arms, items, dataset }, judging, canPick }: Props) {
  const short = shortNames(arms.map(({ label }) => label));
  const upright = arms.length > MOST_LEVEL_NAMES;
  const hasQuestions = items.some(({ question }) => question);
  const armHeadings = arms.map(({ label, task_id, failed, items: scored }) => ({
    className: upright ? 'px-0! text-center' : 'w-40 min-w-28 text-center break-words',
    label: (
      <a
        href={taskHref(task_id, { dataset })}
        title={`${label} fails ${formatFraction(failed, scored)}`}
        className={
          upright
            ? 'link-quiet inline-block max-h-40 rotate-180 truncate align-bottom [writing-mode:vertical-rl]'
            : 'link-quiet'
        }
      >
        {short(label)}
      </a>
    ),
  }));
  return (
    <PlainTable label="Items by arms" headings={['Item', hasQuestions && 'Question', numeric('Fail'), ...armHeadings]}>
      {items.map(({ item, subset, namesake, question, failed, arms: judged, same_wrong, verdicts }) => (
        <tr key={`${pickValue({ subset, item })}${namesake}`}>
          <th scope="row">
            <div className="flex gap-2">
              {canPick && (
                <input
                  type="checkbox"
                  name={PICK_FIELD}
                  value={pickValue({ subset, item })}
                  aria-label={`Pick ${subset ?? ''} ${item}`}
                  className="row-check shrink-0 print:hidden"
                />
              )}
              <a
                className="link-quiet max-w-36 truncate font-medium sm:max-w-80"
                href={itemHref({ ...judging, subset, item, namesake })}
              >
                {subset && <span className="font-normal text-muted">{subset} </span>}
                {item}
              </a>
            </div>
          </th>
          {hasQuestions && (
            <td className={upright ? 'w-full min-w-64' : 'min-w-64'}>
              <div dir="auto" title={question ?? undefined} className="line-clamp-1 wrap-anywhere">
                {question}
              </div>
            </td>
          )}
          <td className="num">
            {same_wrong && (
              <Badge tone="warn" className="mr-2">
                same answer
              </Badge>
            )}
            {formatFraction(failed, judged)}
          </td>
          {verdicts.map((verdict, at) => (
            <td key={arms[at]!.label} data-verdict={verdict ?? 'none'} aria-label={verdict ?? 'no score'}>
              {SIGNS[verdict ?? 'none']}
            </td>
          ))}
        </tr>
      ))}
    </PlainTable>
  );
}

export const GRID_KEY = `${SIGNS.passed} passed, ${SIGNS.failed} failed, ${SIGNS.flaky} flaky, ${SIGNS.none} no score.`;
