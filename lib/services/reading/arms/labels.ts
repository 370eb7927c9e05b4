import { hash } from 'node:crypto';
import type { RunRow } from '@/db/rows';
import { groupBy } from '@/lib/domain/group-by';
import { differingPaths, flatten } from './differences';

const MAX_SETTINGS = 3;
const MAX_VALUE_LENGTH = 24;

export const mark = (text: string) => `#${hash('sha256', text).slice(0, 6)}`;

/** A prompt is too long to show, so it gets a mark that is the same wherever the prompt is. */
function shown(json: string): string {
  const text = json.replace(/^"(.+)"$/, '$1');
  return text.length > MAX_VALUE_LENGTH ? mark(json) : text;
}

/** Every differing setting where there are few; else just enough of them to tell the arms apart, readable ones first. */
function tellingPaths(settings: Map<string, string>[]): string[] {
  const paths = differingPaths(settings);
  if (paths.length <= MAX_SETTINGS) return paths;
  const isLong = (path: string) =>
    Number(settings.some((leaves) => (leaves.get(path)?.length ?? 0) > MAX_VALUE_LENGTH));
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

/** For each of these flattened configurations, what sets it apart from the others, such as `shots=5, prompt unset`. */
export function describeDifferences(settings: Map<string, string>[]): string[] {
  const paths = tellingPaths(settings);
  const leaves = paths.map((path) => path.slice(path.lastIndexOf('.') + 1));
  const names = new Set(leaves).size === paths.length ? leaves : paths;
  return settings.map((own) =>
    paths
      .map((path, at) => (own.has(path) ? `${names[at]}=${shown(own.get(path)!)}` : `${names[at]} unset`))
      .join(', '),
  );
}

function labelsOfNamesakes(runs: readonly RunRow[]): string[] {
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
  const differences = describeDifferences(settings);
  return runs.map(({ system }, at) => (differences[at] ? `${system} (${differences[at]})` : system));
}

/** Labels arms, each given by one of its runs: the system's name, with what differs where arms share it. */
export function labelsOf(runs: readonly RunRow[]): string[] {
  const labels = new Map<RunRow, string>();
  for (const namesakes of groupBy(runs, (run) => run.system).values()) {
    if (namesakes.length === 1) labels.set(namesakes[0], namesakes[0].system);
    else for (const [at, label] of labelsOfNamesakes(namesakes).entries()) labels.set(namesakes[at]!, label);
  }
  // Settings can differ and still read alike, as 1 and "1" do.
  for (const [label, alike] of groupBy(runs, (run) => labels.get(run)!)) {
    if (alike.length > 1) for (const run of alike) labels.set(run, `${label} ${mark(run.task_id)}`);
  }
  return runs.map((run) => labels.get(run)!);
}
