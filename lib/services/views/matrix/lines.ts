/** Which arms of different columns share a row. */
import { byText } from '@/lib/domain/decision/order';
import { groupBy } from '@/lib/domain/group-by';
import type { Arm } from '@/lib/services/reading/arms/arms';
import { differingPaths, flatten } from '@/lib/services/reading/arms/differences';

/** An arm, in the group that one column shows. */
export interface Entry {
  group: string;
  arm: Arm;
}

export interface Line<Own extends Entry> {
  /** The entry that names the row. */
  first: Own;
  /** By group. `departs` names the settings in which an entry is not what the row's name says. */
  entries: Map<string, Own & { departs: string[] }>;
}

const settingsOf = ({ arm }: Entry) => flatten(JSON.parse(arm.runs[0].settings));

/**
 * One system's entries in as few rows as hold them. The group where it has most arms names the rows. Any other arm joins
 * the row that has a run of its own task, else the one whose settings are most like its own.
 */
export function linesOf<Own extends Entry>(entries: readonly Own[]): Line<Own>[] {
  const [fullest, ...others] = [...groupBy(entries, ({ group }) => group).values()].sort((a, b) => b.length - a.length);
  fullest!.sort((a, b) => byText(a.arm.label, b.arm.label));
  const lines = fullest!.map((first) => ({
    first,
    entries: new Map([[first.group, { ...first, departs: [] as string[] }]]),
    settings: fullest!.length > 1 ? settingsOf(first) : new Map<string, string>(),
    tasks: new Set(first.arm.runs.map((run) => run.task_key)),
  }));
  const telling = differingPaths(lines.map(({ settings }) => settings));
  for (const own of others) {
    const matches = own.flatMap((entry) => {
      const settings = telling.length > 0 ? settingsOf(entry) : null;
      return lines.map((line) => ({
        entry,
        line,
        sameTask: entry.arm.runs.some((run) => line.tasks.has(run.task_key)),
        departs: telling.filter((path) => settings!.get(path) !== line.settings.get(path)),
      }));
    });
    matches.sort((a, b) => Number(b.sameTask) - Number(a.sameTask) || a.departs.length - b.departs.length);
    const placed = new Set<Own>();
    for (const { entry, line, sameTask, departs } of matches) {
      if (placed.has(entry) || line.entries.has(entry.group)) continue;
      placed.add(entry);
      line.entries.set(entry.group, { ...entry, departs: sameTask ? [] : departs });
      for (const run of entry.arm.runs) line.tasks.add(run.task_key);
    }
  }
  return lines;
}
