import { PlainTable } from '@/components/table/plain-table';
import { ListPager } from '@/components/ui/list-pager';
import { abridgedText, fairShare } from '@/lib/domain/abridged';
import type { Json } from '@/lib/domain/records';
import type { Comparison } from '@/lib/services/views/compare/types';
import { plural } from '@/lib/view/format';
import type { Query } from '@/lib/view/links';
import { pageOf } from '@/lib/view/paged';
import { MarkedText } from './marked-text';

const textOf = (value: Json) => (typeof value === 'string' ? value || '""' : JSON.stringify(value, null, 2));

const SETTINGS_PER_PAGE = 50;
/** Of each side, on one page. Marking the words that differ takes far longer than showing them. */
const PAGE_CHARACTERS = 50_000;
const BEFORE_FORK = 200;

/** Two texts that are too long to show whole, from shortly before they first differ. */
function fromFork(text: string, other: string, characters: number): string[] {
  if (Math.max(text.length, other.length) <= characters) return [text, other];
  let fork = 0;
  while (fork < text.length && text[fork] === other[fork]) fork++;
  const skipped = Math.max(0, fork - BEFORE_FORK);
  const opening = skipped > 0 ? `[${plural(skipped, 'character')} alike …] ` : '';
  return [text, other].map((own) => opening + abridgedText(own.slice(skipped), characters));
}

function Setting({ value, against, characters }: { value: Json; against: Json; characters: number }) {
  if (value === null) return <span className="text-muted">not recorded</span>;
  const [text, other] = fromFork(textOf(value), textOf(against), characters);
  return (
    <pre className="leading-5 whitespace-pre-wrap wrap-anywhere">
      <MarkedText text={text!} other={other!} />
    </pre>
  );
}

export function SnapshotDiff({ diff, query }: { diff: Comparison['snapshot_diff']; query: Query }) {
  if (diff.length === 0) return <p className="text-muted">The two recorded the same configuration.</p>;
  const { rows, pager } = pageOf(diff, String(query.setting_page), SETTINGS_PER_PAGE);
  const characters = fairShare(
    rows.map(({ a, b }) => Math.max(textOf(a).length, textOf(b).length)),
    PAGE_CHARACTERS,
  );
  return (
    <>
      <PlainTable
        label="Configuration differences"
        className="table-fixed"
        headings={[{ label: 'Setting', className: 'w-1/3 md:w-1/5' }, 'A', 'B']}
      >
        {rows.map(({ path, a, b }) => (
          <tr key={path}>
            <th scope="row" className="wrap-anywhere">
              <code>{path}</code>
            </th>
            <td>
              <Setting value={a} against={b} characters={characters} />
            </td>
            <td>
              <Setting value={b} against={a} characters={characters} />
            </td>
          </tr>
        ))}
      </PlainTable>
      <ListPager pager={pager} name="setting_page" label="Settings" anchor="configuration" query={query} />
    </>
  );
}
