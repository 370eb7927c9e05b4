import { hash } from 'node:crypto';
import type { Reader } from '@/db/executor';
import { readSettingsUsed } from '@/db/queries/dataset-runs';
import type { RunRow } from '@/db/rows';
import { groupBy } from '@/lib/domain/group-by';
import { hasNumberedSetting, settingWords } from '@/lib/view/short-names';
import { differingPaths, flatten } from './differences';

const MAX_SETTINGS = 3;
const MAX_VALUE_LENGTH = 24;

export const mark = (text: string) => `#${hash('sha256', text).slice(0, 6)}`;

type Leaves = Map<string, string>;

export const textOf = (json: string) => json.replace(/^"(.+)"$/, '$1');
export const leafOf = (path: string) => path.slice(path.lastIndexOf('.') + 1);
/** Importers know these by just six digits. */
const FINGERPRINTED = /^(prompt|definition|chat_template|until)$/;
const isHash = (path: string, json: string) =>
  (FINGERPRINTED.test(leafOf(path)) ? /^"[0-9a-f]{6,}"$/ : /^"[0-9a-f]{12,}"$/).test(json);
/** A prompt is too long to show, and an importer's fingerprint of one says nothing. */
export const isUnreadable = (path: string, json = '') => textOf(json).length > MAX_VALUE_LENGTH || isHash(path, json);

/** Words the values at one path. Those that cannot be shown are numbered, in the order in which `known` has them. */
export function valueWording(path: string, known: readonly Leaves[]): (json: string | undefined) => string {
  const unreadable = new Set(known.map((leaves) => leaves.get(path)).filter((json) => isUnreadable(path, json)));
  const numbers = new Map([...unreadable].map((json, at) => [json, at + 1]));
  return (json) => {
    if (json === undefined) return 'unset';
    if (isHash(path, json) && /(revision|commit|sha)$/.test(path)) return textOf(json).slice(0, 8);
    return isUnreadable(path, json) ? `#${numbers.get(json) ?? 0}` : textOf(json);
  };
}

/** Every differing setting where there are few; else just enough of them to tell the arms apart, readable ones first. */
function tellingPaths(settings: Map<string, string>[]): string[] {
  const differing = differingPaths(settings);
  // `revision=step128` says no more than `step=128`.
  const restated = new Set(
    differing.map((path) =>
      settings.map((leaves) => (leaves.has(path) ? `"${path}${leaves.get(path)}"` : '')).join('\n'),
    ),
  );
  const paths = differing.filter((path) => !restated.has(settings.map((leaves) => leaves.get(path)).join('\n')));
  if (paths.length <= MAX_SETTINGS) return paths;
  const long = new Set(paths.filter((path) => settings.some((leaves) => isUnreadable(path, leaves.get(path)))));
  const isLong = (path: string) => Number(long.has(path));
  const chosen: string[] = [];
  let kinds = 1;
  for (const path of paths.toSorted((a, b) => isLong(a) - isLong(b))) {
    const { size } = new Set(settings.map((leaves) => [...chosen, path].map((part) => leaves.get(part)).join('\n')));
    if (size > kinds) chosen.push(path);
    kinds = size;
    if (kinds === settings.length) break;
  }
  return chosen;
}

/**
 * For each of these flattened configurations, what sets it apart from the others, such as `shots=5, prompt #2`.
 * `earlier` are configurations whose prompts take the first numbers.
 */
export function describeDifferences(settings: Leaves[], earlier: readonly Leaves[] = []): string[] {
  const paths = tellingPaths(settings);
  const leaves = paths.map(leafOf);
  const names = new Set(leaves).size === paths.length ? leaves : paths;
  const words = paths.map((path) => valueWording(path, [...earlier, ...settings]));
  return settings.map((own) => paths.map((path, at) => settingWords(names[at]!, words[at]!(own.get(path)))).join(', '));
}

function labelsOfNamesakes(runs: readonly RunRow[], earlier: readonly Leaves[]): string[] {
  const settings = runs.map(({ settings, test, judge, scoring, revision, framework }) =>
    flatten({
      judge: judge || null,
      scoring: scoring || null,
      dataset_revision: revision,
      framework,
      test: JSON.parse(test ?? 'null'),
      ...JSON.parse(settings),
    }),
  );
  const differences = describeDifferences(settings, earlier);
  return runs.map(({ system }, at) => (differences[at] ? `${system} (${differences[at]})` : system));
}

/** Labels arms, each given by one of its runs: the system's name, with what differs where arms share it. */
export function labelsOf(runs: readonly RunRow[], earlier: readonly Leaves[] = []): string[] {
  const systems = runs.map((run) => run.system);
  if (new Set(systems).size === runs.length) return systems;
  const labels = new Map<RunRow, string>();
  for (const namesakes of groupBy(runs, (run) => run.system).values()) {
    const own = namesakes.length === 1 ? [namesakes[0].system] : labelsOfNamesakes(namesakes, earlier);
    for (const [at, label] of own.entries()) labels.set(namesakes[at]!, label);
  }
  // Settings can differ and still read alike, as 1 and "1" do.
  for (const [label, alike] of groupBy(runs, (run) => labels.get(run)!)) {
    if (alike.length > 1) for (const run of alike) labels.set(run, `${label} ${mark(run.task_id)}`);
  }
  return runs.map((run) => labels.get(run)!);
}

/** The same for arms of one dataset. A prompt has one number there, on every page and in every period. */
export async function labelsOnDataset(db: Reader, runs: readonly RunRow[]): Promise<string[]> {
  const labels = labelsOf(runs);
  if (!labels.some(hasNumberedSetting)) return labels;
  const used = await readSettingsUsed(db, runs[0]!.dataset);
  return labelsOf(
    runs,
    used.map(({ settings }) => flatten(JSON.parse(settings))),
  );
}
