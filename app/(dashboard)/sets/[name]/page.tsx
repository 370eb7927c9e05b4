import { dashboardPage, titleFromParam } from '@/components/layout/dashboard-page';
import { PeriodControl } from '@/components/period/period-control';
import { SetExports } from '@/components/sets/set-exports';
import { ProgressTable } from '@/components/sets/set-progress';
import { PlainTable } from '@/components/table/plain-table';
import { StatusBadge } from '@/components/ui/badge';
import { DeleteButton } from '@/components/ui/confirm';
import { NotMeasured } from '@/components/ui/empty';
import { PageHeader } from '@/components/ui/page-header';
import { Pager } from '@/components/ui/pager';
import { Section } from '@/components/ui/section';
import { validate } from '@/lib/domain/validate';
import { ask } from '@/lib/http/ask';
import { viewer } from '@/lib/http/viewer';
import { pageNumber } from '@/lib/services/views/catalogue/query';
import { MEMBERS_PER_PAGE } from '@/lib/services/views/sets/set';
import { originText } from '@/lib/services/views/sets/words';
import { DASH, formatTime, plural } from '@/lib/view/format';
import { apiHref, datasetHref, hereHref, itemHref, itemsHref, setsHref } from '@/lib/view/links';

export const generateMetadata = titleFromParam('name', 'Sets');

export default dashboardPage<'name'>(async ({ params, query, period }) => {
  const page = validate(pageNumber, query.page, 'page') ?? 1;
  const set = await ask('setView', params.name, { ...period.query, offset: (page - 1) * MEMBERS_PER_PAGE });
  const { name, origin, progress, total } = set;
  const within = { set: name, ...period.query };
  const { canWrite } = await viewer();
  return (
    <>
      <PageHeader
        title={name}
        parent={{ label: 'Sets', href: setsHref(period.query) }}
        actions={
          <>
            {canWrite && (
              <DeleteButton
                question="Delete this set?"
                consequence="Only the list is removed. No result is touched."
                url={apiHref(['sets', name])}
                next={setsHref()}
              />
            )}
            <PeriodControl period={period} />
          </>
        }
      >
        {plural(total, 'item')}, saved on {formatTime(set.created_at, period.zone)} from the {originText(origin)}.
      </PageHeader>
      <Section
        title="Progress"
        note="Each item is judged by the arm's latest run that scored it, reruns of the set included."
      >
        <p className="text-muted">{set.caution}</p>
        {progress.length > 0 ? (
          <ProgressTable name={name} progress={progress} />
        ) : (
          <NotMeasured>No finished run of this period has these items.</NotMeasured>
        )}
        {[...new Set(progress.map(({ dataset }) => dataset))].map((dataset) => (
          <p key={dataset} className="wrap-anywhere">
            On these items of {dataset}:{' '}
            <a className="link" href={datasetHref(dataset, within)}>
              the ranking
            </a>{' '}
            and{' '}
            <a className="link" href={itemsHref({ dataset, ...within })}>
              the grid
            </a>
            .
          </p>
        ))}
      </Section>
      <Section title="Export" note="A run of only these items never displaces or dilutes the full one.">
        <SetExports set={set} />
      </Section>
      <Section title="Items">
        <PlainTable label="Items of the set" headings={['Item', 'Subset', 'Dataset', 'When saved']}>
          {[...set.items.entries()].map(([at, { dataset, subset, item, failed }]) => (
            <tr key={at}>
              <th scope="row" className="wrap-anywhere">
                <a className="link-quiet font-medium" href={itemHref({ dataset, subset, item, ...within })}>
                  {item}
                </a>
              </th>
              <td>{subset ?? DASH}</td>
              <td>{dataset}</td>
              <td>
                <StatusBadge status={failed ? 'failed' : 'not failing'} />
              </td>
            </tr>
          ))}
        </PlainTable>
        <Pager page={page} pageSize={MEMBERS_PER_PAGE} total={total} hrefOf={(page) => hereHref({ ...query, page })} />
      </Section>
    </>
  );
});
