'use client';

import { useMemo } from 'react';
import { CompareBar } from '@/components/compare/compare-bar';
import { columnHelper } from '@/components/table/features';
import { PagedTable } from '@/components/table/paged-table';
import { selectColumn, useSelection } from '@/components/table/selection';
import { Missing } from '@/components/ui/marks';
import { parseMetricId } from '@/lib/domain/metric-id';
import type { Period } from '@/lib/domain/periods';
import { formatCount, formatDuration, formatTime } from '@/lib/view/format';
import { datasetHref, taskHref } from '@/lib/view/links';
import { scoreText } from '@/lib/view/score-text';
import { shortNames } from '@/lib/view/short-names';
import { TaskBadges, type TaskRow } from './task-cells';

interface CellProps {
  task: TaskRow;
  period: Period;
}

function Datasets({ task: { id, datasets, more_datasets }, period }: CellProps) {
  return (
    <div className="line-clamp-2">
      {datasets.map(({ name }, place) => (
        <span key={name}>
          {place > 0 && ', '}
          <a href={datasetHref(name, period.query)} title={name} className="link-quiet">
            {name}
          </a>
        </span>
      ))}
      {more_datasets > 0 && (
        <>
          {' '}
          <a href={taskHref(id, period.query)} className="link-quiet text-muted">
            and {formatCount(more_datasets)} more
          </a>
        </>
      )}
    </div>
  );
}

function Items({ task, period }: CellProps) {
  const { errored, progress } = task;
  const samples = (query = {}) => taskHref(task.id, { ...period.query, tab: 'samples', ...query });
  return (
    <>
      {errored > 0 && (
        <a href={samples({ show: 'errored' })} className="link-quiet mr-2 text-xs text-warn">
          {formatCount(errored)} errored
        </a>
      )}
      {progress ? (
        <a href={samples()} className="link">
          {progress}
        </a>
      ) : (
        <Missing reason="No samples" />
      )}
    </>
  );
}

/** One for each dataset that the row names. */
function Scores({ task, period, text }: CellProps & { text: ReturnType<typeof scoreText> }) {
  return task.datasets.map(({ name, score }) => (
    <div key={name}>
      {score ? (
        <a
          href={taskHref(task.id, { ...period.query, dataset: name })}
          title={`${score.metric} on ${name}`}
          className="link-quiet inline-flex items-baseline gap-1.5"
        >
          <span className="max-w-24 truncate text-xs text-muted">{parseMetricId(score.metric).name}</span>
          {text({ score })}
        </a>
      ) : (
        <Missing />
      )}
    </div>
  ));
}

const column = columnHelper<TaskRow>();
const idOf = (task: TaskRow) => task.id;

const stepColumn = column.accessor('step', {
  header: 'Step',
  meta: { numeric: true },
  cell: ({ getValue }) => (getValue() === null ? <Missing reason="No training step" /> : formatCount(getValue())),
});

function taskColumns(tasks: TaskRow[], period: Period) {
  const short = shortNames(tasks.map(({ system }) => system));
  const text = scoreText(tasks);
  return column.columns([
    selectColumn<TaskRow>(({ system, id }) => `${system}, task ${id}`),
    column.accessor('system', {
      header: 'System',
      meta: { namesRow: true, className: 'w-[27%] min-w-44 wrap-anywhere' },
      cell: ({ row: { original: task } }) => (
        <div className="line-clamp-2">
          <a href={taskHref(task.id, period.query)} title={task.recorded_system} className="link-quiet font-medium">
            {short(task.system)}
          </a>
          {task.scoring && <span className="text-muted">{` · ${task.scoring}`}</span>}
          {task.differs && <span title={task.differs} className="text-muted">{` · ${task.differs}`}</span>}
        </div>
      ),
    }),
    ...(tasks.some(({ step }) => step !== null) ? [stepColumn] : []),
    column.accessor('datasets', {
      header: 'Datasets',
      meta: { className: 'min-w-56 wrap-anywhere' },
      cell: ({ row }) => <Datasets task={row.original} period={period} />,
    }),
    column.display({
      id: 'score',
      header: 'Score',
      meta: { numeric: true },
      cell: ({ row }) => <Scores task={row.original} period={period} text={text} />,
    }),
    column.accessor('status', { header: 'Status', cell: ({ row }) => <TaskBadges task={row.original} /> }),
    column.display({
      id: 'items',
      header: 'Items',
      meta: { numeric: true },
      cell: ({ row }) => <Items task={row.original} period={period} />,
    }),
    column.accessor('started_at', {
      header: 'Started',
      meta: { numeric: true },
      cell: ({ getValue }) => formatTime(getValue(), period.zone),
    }),
    column.accessor((task) => (task.finished_at ? Date.parse(task.finished_at) - Date.parse(task.started_at) : null), {
      header: 'Took',
      meta: { numeric: true, className: 'text-muted' },
      cell: ({ getValue }) => formatDuration(getValue()),
    }),
    column.accessor('framework', {
      header: 'Framework',
      meta: { className: 'whitespace-nowrap text-muted' },
      cell: ({ getValue }) => getValue() ?? <Missing reason="A table or a script" />,
    }),
    column.accessor('id', {
      header: 'Id',
      meta: { className: 'max-w-40 truncate text-muted' },
      cell: ({ getValue }) => <code title={getValue()}>{getValue()}</code>,
    }),
  ]);
}

export function TasksTable({ tasks, period }: { tasks: TaskRow[]; period: Period }) {
  const columns = useMemo(() => taskColumns(tasks, period), [period, tasks]);
  const pair = useSelection(tasks, idOf, 2);
  return (
    <>
      {tasks.length > 0 && <PagedTable label="Tasks" data={tasks} columns={columns} getRowId={idOf} selection={pair} />}
      <CompareBar
        chosen={pair.chosen.map(({ id, system }) => ({ task_id: id, label: system }))}
        query={period.query}
        onClear={pair.clear}
      />
    </>
  );
}
