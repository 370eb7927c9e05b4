/** The settings that differ between arms that are read side by side, and keeping only the arms that have some. */
import { z } from 'zod';
import type { Reader } from '@/db/executor';
import { readSettingsUsed } from '@/db/queries/dataset-runs';
import { type FixedSettings, UNSET } from '@/lib/domain/decision/settings-param';
import { groupBy } from '@/lib/domain/group-by';
import type { Arm } from './arms';
import { differingPaths, flatten } from './differences';
import { isUnreadable, leafOf, mark, textOf, valueWording } from './labels';
import { keepingArms, type PeriodArms } from './period-arms';
import { isShots, settingsOfArm } from './settings';

const MOST_CHOICES = 50;
/** A menu offers this many settings. An address can fix any. */
const MOST_OFFERED = 100;
const MOST_JOINED = 3;

export const settingChoiceSchema = z.object({
  name: z.string(),
  values: z.array(z.object({ value: z.string().describe('What `settings` takes to fix it.'), label: z.string() })),
});
export type SettingChoice = z.infer<typeof settingChoiceSchema>;

type Leaves = Map<string, string>;

const distinctSettings = (arms: readonly Arm[]) => [...new Set(arms.map(settingsOfArm))];

/** Every model has a revision of its own, so that is news only for a system that has several. */
function revisedSystems(arms: readonly Arm[], path: string): string[] {
  return [...groupBy(arms, ({ runs }) => runs[0].system)]
    .filter(([, own]) => own.some((arm) => settingsOfArm(arm).get(path) !== settingsOfArm(own[0]).get(path)))
    .map(([system]) => system);
}

const pathsThatDiffer = (arms: readonly Arm[]) =>
  differingPaths(distinctSettings(arms)).filter(
    (path) => leafOf(path) !== 'revision' || revisedSystems(arms, path).length > 0,
  );

/** For each setting that differs within some of these lists, those lists' places. Shots come first, since they move scores most. */
function whereDiffering(columns: readonly Arm[][]): [path: string, places: number[]][] {
  const found = columns.flatMap((arms, at) => pathsThatDiffer(arms).map((path) => ({ path, at })));
  return [...groupBy(found, ({ path }) => path)]
    .sort(([a], [b]) => Number(isShots(b)) - Number(isShots(a)) || (a < b ? -1 : 1))
    .map(([path, own]) => [path, own.map(({ at }) => at)]);
}

/**
 * What differs between rows, each given by its arm in every column: the settings' names, and each row's values in words.
 * Values that cannot be shown are numbered, those of `earlier` first.
 */
export function compareSettings(rows: readonly (Arm | undefined)[][], earlier: readonly Leaves[] = []) {
  const columns = (rows[0] ?? []).map((_, at) => rows.map((row) => row[at]).filter((arm) => arm !== undefined));
  const differing = whereDiffering(columns);
  const values = rows.map(() => new Map<string, string>());
  // A setting may differ in one column only, where most rows have no arm.
  const rowsIn = columns.map((_, at) => rows.flatMap((row, index) => (row[at] ? index : [])));
  for (const [path, places] of differing) {
    const word = valueWording(path, [...earlier, ...places.flatMap((at) => distinctSettings(columns[at]!))]);
    const revised = new Set<string | undefined>(
      leafOf(path) === 'revision' ? places.flatMap((at) => revisedSystems(columns[at]!, path)) : [],
    );
    const mixtures: string[] = [];
    for (const index of [...new Set(places.flatMap((at) => rowsIn[at]!))].sort((a, b) => a - b)) {
      const arms = places.flatMap((at) => rows[index]![at] ?? []);
      if (leafOf(path) === 'revision' && !revised.has(arms[0]?.runs[0].system)) continue;
      const found = [...new Set(arms.map((arm) => settingsOfArm(arm).get(path)))];
      // A task leaves a setting out on the datasets where it has no effect.
      const own = found.filter((json) => json !== undefined || found.length === 1).map(word);
      const joined = own.join(' / ');
      if (own.length > MOST_JOINED && !mixtures.includes(joined)) mixtures.push(joined);
      if (own.length > 0)
        values[index]!.set(path, own.length > MOST_JOINED ? `mix #${mixtures.indexOf(joined) + 1}` : joined);
    }
  }
  return { differing: differing.map(([path]) => path), values: values.map((own) => Object.fromEntries(own)) };
}

/** The settings used on these arms' dataset, if some value must be numbered: a prompt has one number there, in every period. */
export async function readEarlierSettings(db: Reader, arms: readonly Arm[]): Promise<Leaves[]> {
  const known = distinctSettings(arms);
  if (!differingPaths(known).some((path) => known.some((leaves) => isUnreadable(path, leaves.get(path))))) return [];
  return (await readSettingsUsed(db, arms[0]!.runs[0].dataset)).map(({ settings }) => flatten(JSON.parse(settings)));
}

/** What names a value in an address or a goal: its text, or a mark where that would not fit. */
function tokenOf(json: string | undefined): string {
  if (json === undefined) return UNSET;
  return isUnreadable('', json) || json.includes(',') ? mark(json) : textOf(json);
}

/** The settings that can be fixed. With `throughout`, only to values that would leave an arm in every column. */
export function settingChoices(
  columns: readonly Arm[][],
  earlier: readonly Leaves[] = [],
  throughout = false,
): SettingChoice[] {
  const settings = columns.map(distinctSettings);
  return whereDiffering(columns)
    .slice(0, MOST_OFFERED)
    .flatMap(([name, places]) => {
      const known = places.flatMap((at) => settings[at]!);
      const isEverywhere = (json?: string) => settings.every((own) => own.some((leaves) => leaves.get(name) === json));
      const found = [...new Set(known.map((leaves) => leaves.get(name)))];
      if (found.length > MOST_CHOICES) return [];
      const word = valueWording(name, [...earlier, ...known]);
      const values = found
        .filter((json) => !throughout || isEverywhere(json))
        .map((json) => ({ value: tokenOf(json), label: word(json) }))
        .sort((a, b) => a.label.localeCompare(b.label, 'en', { numeric: true }));
      return values.length > 0 ? { name, values } : [];
    });
}

function hasSetting(settings: Leaves, name: string, wanted: FixedSettings[string]): boolean {
  const json = settings.get(name) ?? [...settings].find(([path]) => leafOf(path) === name)?.[1];
  const text = String(wanted ?? UNSET);
  return tokenOf(json) === text || (json !== undefined && (textOf(json) === text || json === JSON.stringify(wanted)));
}

/** Only the arms that have these settings. A nested one may be named by its last part. */
export function withSettings(periodArms: PeriodArms, fixed: FixedSettings = {}): PeriodArms {
  const wanted = Object.entries(fixed);
  if (wanted.length === 0) return periodArms;
  return keepingArms(periodArms, (arm) => wanted.every(([name, value]) => hasSetting(settingsOfArm(arm), name, value)));
}
