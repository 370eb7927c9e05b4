/** Which runs are checkpoints of one training run, however each was named. */
import type { RunRow } from '@/db/rows';
import { groupBy } from '@/lib/domain/group-by';
import { remembering } from '@/lib/domain/remembering';
import { statedStep } from '@/lib/importers/recording/names';
import { stepIn, withoutStep } from '@/lib/importers/recording/step';
import { flatten } from './differences';

/** Settings that say which weights were loaded. A prompt may mention a step too. */
const NAMES_WEIGHTS = /(model|revision|checkpoint|ckpt|pretrained|adapter|peft|path|subfolder)[a-z_]*$/i;
const IS_CHECKPOINT = /^(checkpoint|ckpt)$/i;
/** For checkpoints that are called nothing but `checkpoint-500`. */
const UNNAMED = 'checkpoints';

export interface Checkpoint {
  step: number | null;
  /** The run's other settings, flattened. Runs with equal settings share the map. */
  settings: Map<string, string>;
}

function checkpointIn(json: string): Checkpoint {
  const settings = flatten(JSON.parse(json));
  const [stated, named]: [number[], number[]] = [[], []];
  for (const [path, text] of [...settings]) {
    const [key, value] = [path.slice(path.lastIndexOf('.') + 1), JSON.parse(text)];
    const step = statedStep({ [IS_CHECKPOINT.test(key) ? 'step' : key]: value });
    const inName = NAMES_WEIGHTS.test(key) ? stepIn(value) : undefined;
    if (step !== null) {
      // The record's own step comes last among the settings, and counts before any other.
      stated.unshift(step);
      settings.delete(path);
    } else if (inName !== undefined) {
      named.push(inName);
      if (withoutStep(value)) settings.set(path, JSON.stringify(withoutStep(value)));
      else settings.delete(path);
    }
  }
  return { step: stated[0] ?? named[0] ?? null, settings };
}

/** Reads a run's step from its settings, else from its system's name. */
export function checkpointReader(): (run: Pick<RunRow, 'system' | 'settings'>) => Checkpoint {
  const inSettings = remembering(checkpointIn);
  const inName = remembering((system: string) => stepIn(system) ?? null);
  return (run) => {
    const { step, settings } = inSettings(run.settings);
    return { step: step ?? inName(run.system), settings };
  };
}

/** These names by the system that they stand for. Names that differ only in their step are one; a lone one stays whole. */
export function systemsAmong(names: Iterable<string>): Map<string, string[]> {
  const byStem = groupBy([...new Set(names)], (name) => withoutStep(name) || UNNAMED);
  return new Map([...byStem].map(([stem, own]) => [own.length > 1 ? stem : own[0], own]));
}
