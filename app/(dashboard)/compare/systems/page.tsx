import { dashboardPage } from '@/components/layout/dashboard-page';
import { PeriodControl } from '@/components/period/period-control';
import { DatasetDifferences } from '@/components/suites/dataset-differences';
import { PlainTable } from '@/components/table/plain-table';
import { ButtonLink } from '@/components/ui/button';
import { DownloadMenu } from '@/components/ui/download-menu';
import { ListPager } from '@/components/ui/list-pager';
import { PageHeader } from '@/components/ui/page-header';
import { QuerySelect } from '@/components/ui/query-controls';
import { Card, Facts, Section } from '@/components/ui/section';
import { abridgedText } from '@/lib/domain/abridged';
import { validate } from '@/lib/domain/validate';
import { ask } from '@/lib/http/ask';
import { systemsQuery } from '@/lib/services/views/suites/query';
import { compareHref, compareSystemsHref } from '@/lib/view/links';
import { pageOf } from '@/lib/view/paged';
import { shortNamesIn } from '@/lib/view/short-names';

export const metadata = { title: 'Compare systems' };

const SETTINGS_PER_PAGE = 50;
const SETTING_CHARACTERS = 2000;

export default dashboardPage(async ({ query, period }) => {
  const comparison = await ask('compareSystems', validate(systemsQuery, query));
  const [headline, ...grounds] = comparison.reasons.map(shortNamesIn([comparison.a, comparison.b]));
  const settings = pageOf(comparison.settings, query.setting_page, SETTINGS_PER_PAGE);
  const withOthers = (['a', 'b'] as const).filter((side) => comparison[side].alternatives.length > 0);
  return (
    <>
      <PageHeader
        title="All shared datasets"
        parent={{ label: 'Compare', href: compareHref(period.query) }}
        actions={
          <>
            {withOthers.map((side) => {
              const { label, alternatives } = comparison[side];
              const options = [label, ...alternatives].map((own) => ({ value: own, label: own }));
              return <QuerySelect key={side} name={side} label={side.toUpperCase()} value={label} options={options} />;
            })}
            <ButtonLink href={compareSystemsHref({ ...query, a: query.b, b: query.a })}>Swap A and B</ButtonLink>
            <DownloadMenu path={['compare', 'systems']} query={query} table="the differences" />
            {comparison.scope === 'arm' && <PeriodControl period={period} />}
          </>
        }
      />
      <Card className="flex flex-col gap-2 wrap-anywhere">
        <Facts
          facts={[
            ['A', comparison.a.label],
            ['B', comparison.b.label],
          ]}
        />
        <p className="text-lg leading-snug tracking-tight">{headline}</p>
        <p>{grounds.join(' ')}</p>
      </Card>
      {comparison.columns.length > 0 && (
        <Section
          title="Differences"
          note="Plotted on a scale of 0 to 1. Each p is unadjusted, so among many datasets one can be small by luck."
        >
          <DatasetDifferences comparison={comparison} query={query} />
        </Section>
      )}
      {comparison.settings.length > 0 && (
        <Section title="Settings that differ" note="A slash parts the values of different datasets.">
          <PlainTable label="Settings that differ" headings={['Setting', 'A', 'B']}>
            {settings.rows.map(({ name, a, b }) => (
              <tr key={name}>
                <th scope="row">{name}</th>
                <td>{abridgedText(a, SETTING_CHARACTERS)}</td>
                <td>{abridgedText(b, SETTING_CHARACTERS)}</td>
              </tr>
            ))}
          </PlainTable>
          <ListPager pager={settings.pager} name="setting_page" label="Settings" query={query} />
        </Section>
      )}
    </>
  );
});
