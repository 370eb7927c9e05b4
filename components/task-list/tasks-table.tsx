'use client';

import { useState } from 'react';
import { CompareBar } from '@/components/compare/compare-bar';
import { Sheet } from '@/components/table/sheet';
import { Missing } from '@/components/ui/marks';
import type { Period } from '@/lib/domain/periods';
import type { ListedTask } from '@/lib/services/views/tasks/list';
import { formatCount, formatDuration, formatTime } from '@/lib/view/format';
import { datasetHref, taskHref } from '@/lib/view/links';
import { progressOf, TaskBadges } from './task-cells';

const DATASETS_NAMED = 2;

function TaskCells({ task, period }: { task: ListedTask; period: Period }) {
  const { id, system, scoring, framework, datasets, started_at, finished_at } = task;
  const errored = datasets.reduce((sum, dataset) => sum + (dataset.errored ?? 0), 0);
  const progress = progressOf(task);
  const samples = (query = {}) => taskHref(id, { ...period.query, tab: 'samples', ...query });
  return (
    <>
      <td className="w-[27%] min-w-44 wrap-anywhere">
        <div className="line-clamp-2">
          <a href={taskHref(id, period.query)} title={system} className="link-quiet font-medium">
            {system}
          </a>
          {scoring && <span className="text-muted">{` · ${scoring}`}</span>}
        </div>
      </td>
      <td className="min-w-56 wrap-anywhere">
        <div className="line-clamp-2">
          {datasets.slice(0, DATASETS_NAMED).map(({ name }, place) => (
            <span key={name}>
              {place > 0 && ', '}
              <a href={datasetHref(name, period.query)} title={name} className="link-quiet">
                {name}
              </a>
            </span>
          ))}
          {datasets.length > DATASETS_NAMED && (
            <>
              {' '}
              <a href={taskHref(id, period.query)} className="link-quiet text-muted">
                and {formatCount(datasets.length - DATASETS_NAMED)} more
              </a>
            </>
          )}
        </div>
      </td>
      <td>
        <TaskBadges task={task} />
      </td>
      <td className="num">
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
      </td>
      <td className="num">{formatTime(started_at, period.zone)}</td>
      <td className="num text-muted">
        {formatDuration(finished_at ? Date.parse(finished_at) - Date.parse(started_at) : null)}
      </td>
      <td className="whitespace-nowrap text-muted">{framework ?? <Missing reason="A table or a script" />}</td>
      <td className="max-w-40 truncate text-muted" title={id}>
        <code>{id}</code>
      </td>
    </>
  );
}

/** The two chosen tasks stay chosen while the reader filters and turns pages. */
export function TasksTable({ tasks, period }: { tasks: ListedTask[]; period: Period }) {
  const [chosen, setChosen] = useState<{ task_id: string; label: string }[]>([]);
  const isChosen = (id: string) => chosen.some(({ task_id }) => task_id === id);
  const toggle = ({ id, system }: ListedTask) =>
    setChosen(
      isChosen(id)
        ? chosen.filter(({ task_id }) => task_id !== id)
        : [...chosen.slice(-1), { task_id: id, label: system }],
    );
  return (
    <>
      {tasks.length > 0 && (
        <Sheet label="Tasks">
          <thead>
            <tr>
              <th className="w-6 pr-0">
                <span className="sr-only">Compare</span>
              </th>
              <th>System</th>
              <th>Datasets</th>
              <th>Status</th>
              <th className="num">Items</th>
              <th className="num">Started</th>
              <th className="num">Took</th>
              <th>Framework</th>
              <th>Id</th>
            </tr>
          </thead>
          <tbody>
            {tasks.map((task) => (
              <tr key={task.id} className={isChosen(task.id) ? 'bg-accent-soft' : undefined}>
                <td className="pr-0">
                  <input
                    type="checkbox"
                    className="row-check"
                    aria-label={`Select ${task.system}, task ${task.id}`}
                    checked={isChosen(task.id)}
                    onChange={() => toggle(task)}
                  />
                </td>
                <TaskCells task={task} period={period} />
              </tr>
            ))}
          </tbody>
        </Sheet>
      )}
      <CompareBar chosen={chosen} query={period.query} onClear={() => setChosen([])} />
    </>
  );
}
