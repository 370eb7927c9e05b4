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
import { validate } from '@/lib/domain/validate';
import { ask } from '@/lib/http/ask';
import { viewer } from '@/lib/http/viewer';
import { samplePageQuery } from '@/lib/services/reading/samples/query';
import { formatCount } from '@/lib/view/format';
import { taskHref } from '@/lib/view/links';

export const generateMetadata = titleFromParam('id', 'Tasks');

export default dashboardPage<'id'>(async ({ params, query, period }) => {
  const stated = Object.fromEntries(Object.entries(query).filter(([, value]) => value !== ''));
  const filter = validate(samplePageQuery, stated);
  const { id, task, set, sets, progress, counts, open } = await ask('taskPage', params.id, filter, stated);
  const reader = await viewer();
  const { canWrite } = reader;
  const kept = { dataset: filter.dataset, set: filter.set, ...period.query };

  return (
    <Reviewer viewer={reader} zone={period.zone}>
      {id !== params.id && <FollowId href={taskHref(id, query)} />}
      <TaskHeader
        id={id}
        task={task}
        period={period}
        canWrite={canWrite}
        reviews={counts.reviews}
        sets={sets}
        set={filter.set}
      />
      {progress && (
        <>
          <TaskProgress id={id} task={task} progress={progress} zone={period.zone} canWrite={canWrite} />
          <FollowTasks tasks={[{ id, ...task }]} />
        </>
      )}
      <Tabs
        label="Views of the task"
        links={[
          { label: 'Report', href: taskHref(id, kept), current: !open.samples && !open.reviews },
          {
            label: `Samples (${formatCount(counts.samples)})`,
            href: taskHref(id, { tab: 'samples', ...kept }),
            current: Boolean(open.samples),
          },
          { label: 'Reviews', href: taskHref(id, { tab: 'reviews', ...period.query }), current: Boolean(open.reviews) },
        ]}
      />
      <SetNotice set={set} />
      {open.samples ? (
        <SamplesTab
          id={id}
          running={task.status === 'running'}
          filter={filter}
          found={open.samples.found}
          choices={open.samples.choices}
          canWrite={canWrite}
          period={period.query}
        />
      ) : open.reviews ? (
        <ReviewsTab found={open.reviews} query={stated} page={filter.page} period={period} />
      ) : open.report ? (
        <ReportTab
          corrected={<CorrectedValues id={id} corrected={open.report.corrected} period={period.query} />}
          view={open.report.view}
          query={stated}
          period={period}
          canWrite={canWrite}
        />
      ) : (
        set && <MetricsOnSet set={set} query={stated} />
      )}
    </Reviewer>
  );
});
