/** Which arms of different columns share a row. */
import { byText } from '@/lib/domain/decision/order';
import { groupBy } from '@/lib/domain/group-by';
import type { Arm } from '@/lib/services/reading/arms/arms';
import { differingPaths, flatten } from '@/lib/services/reading/arms/differences';

/** An arm, in the group that one column shows. */
export interface Entry {
  group: string;
  arm: Arm;
  /** It has a value there. */
  valued: boolean;
}

export interface Line {
  label: string;
  /** The entry that opened the row. */
  first: Entry;
  /** By group. `departs` names the settings in which an entry is not what the row's label says. */
  entries: Map<string, Entry & { departs: string[] }>;
  tasks: Set<number>;
}

/** Those with a value before those without, each a group at a time, the fullest first. */
function inBatches(entries: readonly Entry[]): Entry[][] {
  const sorted = entries.toSorted((a, b) => byText(a.arm.label, b.arm.label));
  return [...groupBy(sorted, ({ group, valued }) => `${valued} ${group}`).values()].sort(
    (a, b) => Number(b[0].valued) - Number(a[0].valued) || b.length - a.length,
  );
}

/**
 * One system's entries in as few rows as hold them. The group where it has most values names the rows. Any other arm
 * joins the row that has a run of its own task, else the one whose settings are most like its own.
 */
export function linesOf(entries: readonly Entry[]): Line[] {
  const known = new Map<Entry, Map<string, string>>();
  const settingsOf = (entry: Entry) =>
    known.get(entry) ?? known.set(entry, flatten(JSON.parse(entry.arm.runs[0].settings))).get(entry)!;
  const lines: Line[] = [];
  let telling: string[] = [];
  for (const batch of inBatches(entries)) {
    const unplaced = new Set(batch);
    const place = (entry: Entry, line: Line, departs: string[]) => {
      unplaced.delete(entry);
      line.entries.set(entry.group, { ...entry, departs });
      for (const run of entry.arm.runs) line.tasks.add(run.task_key);
    };
    const matches = batch.flatMap((entry) =>
      lines.map((line) => ({
        entry,
        line,
        sameTask: entry.arm.runs.some((run) => line.tasks.has(run.task_key)),
        departs: telling.filter((path) => settingsOf(entry).get(path) !== settingsOf(line.first).get(path)),
      })),
    );
    matches.sort((a, b) => Number(b.sameTask) - Number(a.sameTask) || a.departs.length - b.departs.length);
    for (const { entry, line, sameTask, departs } of matches) {
      if (unplaced.has(entry) && !line.entries.has(entry.group)) place(entry, line, sameTask ? [] : departs);
    }
    const isFirst = lines.length === 0;
    if (isFirst && batch.length > 1) telling = differingPaths(batch.map(settingsOf));
    for (const first of unplaced) {
      const label = isFirst && batch.length === 1 ? first.arm.runs[0].system : first.arm.label;
      lines.push({ label, first, entries: new Map(), tasks: new Set() });
      place(first, lines.at(-1)!, []);
    }
  }
  return lines;
}
