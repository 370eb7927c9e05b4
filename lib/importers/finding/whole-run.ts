import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';

/** OpenCompass's and EvalScope's. A project of one's own may have such a configuration, but no `predictions` beside it. */
const LAYOUTS = [
  { part: /^(.*)\/(?:summary|results|predictions|configs)(?:\/[^/]+){0,3}$/, config: /^\d{8}_\d{6}(?:_\d+)?\.py$/ },
  {
    part: /^(.*)\/(?:reports|reviews|predictions|configs)(?:\/[^/]+){0,3}$/,
    config: /^task_(?:output_)?config.*\.ya?ml$/,
  },
];

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

/**
 * The run folder that `given` is a part of, else `given` itself. A part lacks the run's configuration, so on its own
 * it would be ranked beside that run as another arm.
 */
export function wholeRun(given: string): string {
  for (const { part, config } of existsSync(given) ? LAYOUTS : []) {
    const [, root] = part.exec(path.resolve(given).replaceAll(path.sep, '/')) ?? [];
    if (!root || !namesIn(root).includes('predictions')) continue;
    if (namesIn(`${root}/configs`).some((name) => config.test(name)))
      return path.join(given, path.relative(given, root));
  }
  return given;
}
