import { isFaultOfFile } from '@/lib/domain/memory';

const NAMES_SHOWN = 5;

export function listing(names: string[]): string {
  const more = names.length > NAMES_SHOWN ? ` and ${names.length - NAMES_SHOWN} more` : '';
  return names.slice(0, NAMES_SHOWN).join(', ') + more;
}

/** Sentences for a report's reader. One that holds for many datasets is said once, with their names. */
export class Notes {
  private readonly subjects = new Map<string, Set<string>>();

  add(sentence: string, subject?: string): void {
    const names = this.subjects.get(sentence) ?? new Set();
    this.subjects.set(sentence, subject === undefined ? names : names.add(subject));
  }

  /** Runs a read that the results can do without. A file that cannot be read becomes a note, and null. */
  async attempt<Value>(consequence: string, read: () => Promise<Value>): Promise<Value | null> {
    try {
      return await read();
    } catch (error) {
      this.addProblem(consequence, error);
      return null;
    }
  }

  /** Batches of sample records, up to the first that cannot be read. */
  async *whileReadable<Batch>(batches: AsyncIterable<Batch>): AsyncGenerator<Batch> {
    try {
      yield* batches;
    } catch (error) {
      this.addProblem('Some samples could not be read', error);
    }
  }

  /** For `onDamagedLine`. A file of nothing but such lines still makes one short note. */
  damagedLinesOf(fileName: string): (line: number) => void {
    return (line) =>
      this.add('not valid JSON, so left out. The other lines are imported.', `${fileName}, line ${line}`);
  }

  list(): string[] {
    return [...this.subjects].map(([sentence, names]) =>
      names.size > 0 ? `${listing([...names])}: ${sentence}` : sentence,
    );
  }

  private addProblem(consequence: string, error: unknown): void {
    if (!isFaultOfFile(error)) throw error;
    this.add(`${consequence}: ${error.message}`);
  }
}
