import type { Arm } from './arms';
import { flatten } from './differences';

const MOST_KEPT = 5_000;
const parsed = new Map<string, Map<string, string>>();

/** An arm's settings by dotted path, as JSON text. Many arms have the same, so each text is parsed once. Do not change the result. */
export function settingsOfArm({ runs }: Pick<Arm, 'runs'>): Map<string, string> {
  const { settings } = runs[0];
  if (parsed.size > MOST_KEPT) parsed.clear();
  return parsed.get(settings) ?? parsed.set(settings, flatten(JSON.parse(settings))).get(settings)!;
}

/** It says which weights answered, where other settings say how they were asked. */
export const namesWeights = (path: string) =>
  /(^|[._])(step|revision|checkpoint|peft|adapter|quantization|load_in_\dbit)$/.test(path);

export const isShots = (path: string) => /(^|[._])(n|k|few)?_?shots?(_num)?$/.test(path);
