import type { RankingRow } from '@/lib/services/views/goals/types';
import { plural } from '@/lib/view/format';
import { systemHref, taskHref } from '@/lib/view/links';

export function RunLinks({ arm }: { arm: RankingRow }) {
  return (
    <span className="flex flex-wrap gap-x-3 wrap-anywhere">
      {arm.runs.map((task) => (
        <a key={task} className="link" href={taskHref(task)}>
          <code>{task}</code>
        </a>
      ))}
      {arm.runs_before_change.length > 0 && (
        <span className="flex basis-full flex-wrap gap-x-3 text-muted">
          <a className="link" href={systemHref(arm.system)}>
            Left out, from before its score changed:
          </a>
          {arm.runs_before_change.map((task) => (
            <a key={task} className="link-quiet" href={taskHref(task)}>
              <code>{task}</code>
            </a>
          ))}
        </span>
      )}
      {arm.runs_left_out > 0 && (
        <span className="text-muted">{plural(arm.runs_left_out, 'smaller or unfinished run')} not used</span>
      )}
    </span>
  );
}
