import type { JsonObject } from '@/lib/domain/records';
import { asArray, asObject } from '../parsing/json';

interface Item {
  name: string;
  repeats: number[];
}

/** Names a log's items. Inspect once let samples share an id, and other writers still do. */
export class Items {
  count = 0;
  /** The ids that stand for more than one item. */
  readonly reused = new Set<string>();
  private readonly byId = new Map<string, Item[]>();
  /** By id and question, so that an id which every sample shares is still found at once. */
  private readonly later = new Map<string, Item>();

  add(id: string, repeat: number, question: string | undefined): string {
    const namesakes = this.byId.get(id) ?? this.byId.set(id, []).get(id)!;
    const key = `${id}\n${question}`;
    let item = [this.later.get(key), namesakes[0]].find((known) => known && !known.repeats.includes(repeat));
    if (!item) {
      item = { name: namesakes.length === 0 ? id : `${id} (#${namesakes.length + 1})`, repeats: [] };
      this.count += 1;
      if (namesakes.push(item) > 1) {
        this.reused.add(id);
        this.later.set(key, item);
      }
    }
    item.repeats.push(repeat);
    return item.name;
  }
}

/** Inspect numbers the samples that lack an id as it finds them, which is after a dataset was shuffled. */
export function hasShuffledIds(header: JsonObject): boolean {
  const { dataset, config } = asObject(header.eval);
  const { shuffled, sample_ids } = asObject(dataset);
  const ids = asArray(sample_ids);
  return Boolean(shuffled || asObject(config).sample_shuffle) && ids.every((id, at) => id === Number(ids[0]) + at);
}
