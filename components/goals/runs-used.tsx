import { Sheet } from '@/components/table/sheet';
import type { Group } from '@/lib/services/views/goals/types';
import { formatTime } from '@/lib/view/format';
import { RunLinks } from './run-links';

export function RunsUsed({ group, zone }: { group: Group; zone: string }) {
  return (
    <>
      <p className="text-muted">
        An arm's value comes from its completed runs of the fullest size, pooled as repeats. Smaller and unfinished runs
        never dilute it.
      </p>
      <Sheet label="Runs used">
        <thead>
          <tr>
            <th scope="col">Arm</th>
            <th scope="col">Last measured ({zone})</th>
            <th scope="col">Runs used</th>
          </tr>
        </thead>
        <tbody>
          {group.arms.map((arm) => (
            <tr key={arm.label}>
              <th scope="row" className="min-w-40 font-medium wrap-anywhere">
                {arm.label}
              </th>
              <td className="whitespace-nowrap tabular-nums">{formatTime(arm.measured_at, zone)}</td>
              <td className="min-w-64">
                <RunLinks arm={arm} />
              </td>
            </tr>
          ))}
        </tbody>
      </Sheet>
    </>
  );
}
