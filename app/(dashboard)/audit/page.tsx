import { dashboardPage } from '@/components/layout/dashboard-page';
import { PeriodControl } from '@/components/period/period-control';
import { PlainTable } from '@/components/table/plain-table';
import { anyOf } from '@/components/ui/any-of';
import { Empty, NothingMatches } from '@/components/ui/empty';
import { FilterChips } from '@/components/ui/filter-chips';
import { PageHeader } from '@/components/ui/page-header';
import { Pager } from '@/components/ui/pager';
import { QuerySelect } from '@/components/ui/query-controls';
import { ACTIONS, type Subject } from '@/lib/domain/audit';
import { validate } from '@/lib/domain/validate';
import { ask } from '@/lib/http/ask';
import { auditQuery, SUBJECTS } from '@/lib/services/views/audit/list';
import { actorText, subjectWord } from '@/lib/view/audit-text';
import { formatTime } from '@/lib/view/format';
import { auditHref, gateHref, goalHref, hereHref, taskHref } from '@/lib/view/links';

export const metadata = { title: 'Who did what' };

/** Any other definition may be about a name that no run has, and so no page. */
const PAGES: Partial<Record<Subject, (id: string) => string>> = { tasks: taskHref, goals: goalHref, gates: gateHref };

export default dashboardPage(async ({ query, period }) => {
  const { entries, total, page, page_size } = await ask('listAudit', validate(auditQuery, query));
  const isFiltered = Object.keys(query).some((key) => key !== 'tz');
  return (
    <>
      <PageHeader title="Who did what" actions={<PeriodControl period={period} />}>
        Every archiving, deletion, change of a definition and gate check, newest first.
      </PageHeader>
      <div className="flex flex-col gap-2">
        <div className="flex flex-wrap items-center gap-x-4 gap-y-2 print:hidden">
          <QuerySelect name="action" label="Action" options={anyOf(ACTIONS)} />
          <QuerySelect name="kind" label="Of" options={anyOf(SUBJECTS)} clears={['id']} />
          <FilterChips query={query} keys={['id', 'author']} />
        </div>
        {total > 0 ? (
          <PlainTable label="Who did what" headings={['What', 'Detail', 'Who', `When (${period.zone})`]}>
            {[...entries.entries()].map(([row, { at, by, action, kind, id, detail, deleted }]) => (
              <tr key={row}>
                <th scope="row" className="min-w-40 font-normal wrap-anywhere">
                  {action} {subjectWord(kind)}{' '}
                  {deleted || !PAGES[kind] ? (
                    <span className="font-medium">{id}</span>
                  ) : (
                    <a className="link font-medium" href={PAGES[kind](id)}>
                      {id}
                    </a>
                  )}
                </th>
                <td className="min-w-40 text-muted wrap-anywhere">{detail}</td>
                <td className="min-w-40 wrap-anywhere">
                  <a className="link-quiet" href={hereHref({ ...query, page: null, author: by.name })}>
                    {actorText(by)}
                  </a>
                </td>
                <td className="whitespace-nowrap">{formatTime(at, period.zone)}</td>
              </tr>
            ))}
          </PlainTable>
        ) : isFiltered ? (
          <NothingMatches reset={auditHref({ tz: period.query.tz })} />
        ) : (
          <Empty title="Nothing has been archived, deleted, defined or checked yet" />
        )}
        <Pager page={page} pageSize={page_size} total={total} hrefOf={(page) => hereHref({ ...query, page })} />
      </div>
    </>
  );
});
