import { dashboardPage, titleFromParam } from '@/components/layout/dashboard-page';
import { FollowId, FollowTasks } from '@/components/report/follow-task';
import { ReportTab } from '@/components/report/report-tab';
import { TaskHeader } from '@/components/report/task-header';
import { TaskProgress } from '@/components/report/task-progress';
import { CorrectedValues } from '@/components/reviews/corrected-values';
import { Reviewer } from '@/components/reviews/reviewer';
import { ReviewsTab } from '@/components/reviews/reviews-tab';
import { SamplesTab } from '@/components/samples/samples-tab';
import { MetricsOnSet } from '@/components/sets/report-on-set';
import { SetNotice } from '@/components/sets/set-progress';
import { Tabs } from '@/components/ui/tabs';
import { countReviews } from '@/db/queries/reviews';
import { validate } from '@/lib/domain/validate';
import { viewer } from '@/lib/http/viewer';
import { progressOf } from '@/lib/services/reading/report/progress';
import { correctedValues } from '@/lib/services/reading/reviews/corrected';
import { sampleChoices } from '@/lib/services/reading/samples/choices';
import { samplePage } from '@/lib/services/reading/samples/page';
import { samplePageQuery } from '@/lib/services/reading/samples/query';
import { setsOn } from '@/lib/services/reading/sets/find';
import { openTaskWithin, reportOnSet } from '@/lib/services/reading/sets/task-within';
import { taskState } from '@/lib/services/reading/task/find';
import { reportView } from '@/lib/services/views/report/view';
import { taskReviews } from '@/lib/services/views/reviews/reviews';
import { formatCount } from '@/lib/view/format';
import { taskHref } from '@/lib/view/links';

export const generateMetadata = titleFromParam('id', 'Tasks');

export default dashboardPage<'id'>(async ({ db, params, query, period }) => {
  const stated = Object.fromEntries(Object.entries(query).filter(([, value]) => value !== ''));
  const filter = validate(samplePageQuery, stated);
  const opened = await openTaskWithin(db, params.id, filter.set);
  const set = await reportOnSet(db, opened);
  const { id } = opened.task;
  const task = taskState(opened.task);
  const reader = await viewer();
  const { canWrite } = reader;
  const onSamples = query.tab === 'samples';
  const onReviews = query.tab === 'reviews';
  const samples = opened.runs.reduce(
    (sum, { run, within }) => sum + (within?.reduce((count, one) => count + one, 0) ?? run.samples),
    0,
  );
  const kept = { dataset: filter.dataset, set: filter.set, ...period.query };

  return (
    <Reviewer viewer={reader} zone={period.zone}>
      {id !== params.id && <FollowId href={taskHref(id, query)} />}
      <TaskHeader
        id={id}
        task={task}
        period={period}
        canWrite={canWrite}
        reviews={await countReviews(db, opened.task.key)}
        sets={
          await setsOn(
            db,
            opened.runs.map(({ run }) => run.dataset),
          )
        }
        set={filter.set}
      />
      {task.status === 'running' && (
        <>
          <TaskProgress id={id} task={task} progress={progressOf(opened)} zone={period.zone} canWrite={canWrite} />
          <FollowTasks tasks={[{ id, ...task }]} />
        </>
      )}
      <Tabs
        label="Views of the task"
        links={[
          { label: 'Report', href: taskHref(id, kept), current: !onSamples && !onReviews },
          {
            label: `Samples (${formatCount(samples)})`,
            href: taskHref(id, { tab: 'samples', ...kept }),
            current: onSamples,
          },
          { label: 'Reviews', href: taskHref(id, { tab: 'reviews', ...period.query }), current: onReviews },
        ]}
      />
      <SetNotice set={set} />
      {onSamples ? (
        <SamplesTab
          id={id}
          running={task.status === 'running'}
          filter={filter}
          found={await samplePage(db, opened, filter)}
          choices={await sampleChoices(opened, filter)}
          canWrite={canWrite}
          period={period.query}
        />
      ) : onReviews ? (
        <ReviewsTab
          found={await taskReviews(db, opened, query.history === 'true')}
          query={stated}
          page={filter.page}
          period={period}
        />
      ) : set ? (
        <MetricsOnSet set={set} />
      ) : (
        <ReportTab
          corrected={
            <CorrectedValues
              id={id}
              corrected={(await correctedValues(db, opened)).filter(
                ({ dataset }) => dataset === (filter.dataset ?? dataset),
              )}
              period={period.query}
            />
          }
          view={await reportView(db, opened, filter.dataset)}
          query={stated}
          period={period}
          canWrite={canWrite}
        />
      )}
    </Reviewer>
  );
});
