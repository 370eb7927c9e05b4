import { GoalButton } from '@/components/definitions/goal-button';
import { NothingInPeriod } from '@/components/goals/nothing-in-period';
import { dashboardPage } from '@/components/layout/dashboard-page';
import { PeriodControl } from '@/components/period/period-control';
import { DatasetChooser } from '@/components/suites/dataset-chooser';
import { SuiteDecision } from '@/components/suites/suite-decision';
import { NothingImported, NothingMatches } from '@/components/ui/empty';
import { PageHeader } from '@/components/ui/page-header';
import { validate } from '@/lib/domain/validate';
import { ask } from '@/lib/http/ask';
import { viewer } from '@/lib/http/viewer';
import { suiteQuery } from '@/lib/services/views/suites/query';
import { datasetsHref, suiteHref } from '@/lib/view/links';

export const metadata = { title: 'Suite' };

export default dashboardPage(async ({ query, period }) => {
  const answer = await ask('suite', validate(suiteQuery, query));
  const options = await ask('listBenchmarks', period.query);
  const { canWrite } = await viewer();
  return (
    <>
      <PageHeader
        title="Suite"
        parent={{ label: 'Datasets', href: datasetsHref(period.query) }}
        actions={
          <>
            {options.length > 0 && (
              <DatasetChooser name="datasets" options={options} chosen={answer.columns.map(({ name }) => name)} />
            )}
            <PeriodControl period={period} />
          </>
        }
      />
      {answer.systems.length > 0 ? (
        <SuiteDecision
          canWrite={canWrite}
          suite={answer}
          view={answer}
          query={query}
          path={['suite']}
          metric={query.metric}
        >
          {canWrite && answer.effective && !query.unfold && !query.systems && (
            <GoalButton goal={answer.effective}>Save as goal</GoalButton>
          )}
        </SuiteDecision>
      ) : options.length > 0 ? (
        <NothingMatches title={answer.notes[0]} reset={suiteHref(period.query)} />
      ) : (
        <NothingInPeriod period={period} query={query}>
          <NothingImported />
        </NothingInPeriod>
      )}
    </>
  );
});
