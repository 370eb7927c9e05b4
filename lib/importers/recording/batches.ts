import type { Sample } from '@/lib/domain/records';
import type { ImportEvent } from '../format';
import { entryOf } from './tally';

const MOST_SAMPLES = 1000;
const MOST_BYTES = 4 * 2 ** 20;

/** Gathers samples that come one at a time. An agent's sample may be a megabyte, so their size ends a batch too. */
export class Batches {
  private readonly held = new Map<string, Extract<ImportEvent, { type: 'samples' }>>();
  private samples = 0;
  private bytes = 0;

  /** Returns the batches that are due. `bytes` is the size of what the sample was read from. */
  add(task: string, dataset: string, sample: Sample, bytes: number): ImportEvent[] {
    const make = () => ({ type: 'samples' as const, task, dataset, samples: [] });
    entryOf(this.held, `${task}\n${dataset}`, make).samples.push(sample);
    this.samples += 1;
    this.bytes += bytes;
    return this.samples >= MOST_SAMPLES || this.bytes >= MOST_BYTES ? this.release() : [];
  }

  release(): ImportEvent[] {
    const events = [...this.held.values()];
    this.held.clear();
    this.samples = 0;
    this.bytes = 0;
    return events;
  }
}
