import type { JsonObject } from '@/lib/domain/records';
import { asArray, asObject } from '../parsing/json';
import { fingerprint } from '../recording/settings';

/** The tests of an eval by their index. With `--repeat`, promptfoo gives every attempt an index of its own. */
export class Tests {
  private readonly contents = new Map<number, string>();
  private readonly attempts = new Map<number, { item: string; repeat: number }>();

  add(index: number, result: JsonObject): void {
    if (this.contents.has(index)) return;
    const test = asObject(result.testCase);
    const given = test.vars ?? result.vars;
    // promptfoo adds variables of its own while it runs.
    const vars = Array.isArray(given)
      ? given
      : Object.fromEntries(Object.entries(asObject(given)).filter(([name]) => !/^_|^sessionId$/.test(name)));
    const assertions = asArray(test.assert)
      .map(asObject)
      .map(({ type = null, value = null }) => [type, value]);
    this.contents.set(index, fingerprint([test.description ?? null, vars, assertions], 32));
  }

  /** Makes equal tests attempts at one item. Unless repeats are `stated`, only if every test has as many as the rest. */
  joinRepeats(stated: boolean): void {
    const indexes = new Map<string, number[]>();
    for (const [index, content] of this.inOrder()) {
      if (!indexes.has(content)) indexes.set(content, []);
      indexes.get(content)!.push(index);
    }
    const groups = [...indexes.values()];
    if (!stated && groups.some((group) => group.length === 1 || group.length !== groups[0]!.length)) return;
    for (const [item, group] of groups.entries()) {
      for (const [repeat, index] of group.entries()) this.attempts.set(index, { item: String(item), repeat });
    }
  }

  attempt(index: number): { item: string; repeat: number } {
    return this.attempts.get(index) ?? { item: String(index), repeat: 0 };
  }

  /** Items are only numbers, so evals may be compared only if the same tests stand behind those numbers. */
  summary(): { items: number; revision: string } {
    const items = new Map(this.inOrder().map(([index, content]) => [this.attempt(index).item, content]));
    return { items: items.size, revision: `tests-${fingerprint([...items].join(), 8)}` };
  }

  private inOrder(): [number, string][] {
    return [...this.contents].sort(([a], [b]) => a - b);
  }
}
