import { once } from 'node:events';

/** Users' text must not move the cursor or recolour a terminal. */
export const printable = (text: string) => text.replace(/[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu, '\uFFFD');

/** One line of progress or advice, on standard error. */
export function note(line: string): void {
  process.stderr.write(`${printable(line)}\n`);
}

/** Prints `value` under `--json`, and otherwise the lines that `describe` makes of it. */
export function print<Value>({ json }: { json?: boolean }, value: Value, describe: (value: Value) => string[]): void {
  const lines = json ? [JSON.stringify(value)] : describe(value).map(printable);
  if (lines.length > 0) process.stdout.write(`${lines.join('\n')}\n`);
}

/** Streams a file's text to standard output: exactly, unless that is a terminal. */
export async function printStream(text: AsyncIterable<string> | Iterable<string>): Promise<void> {
  for await (const piece of text) {
    const safe = process.stdout.isTTY ? piece.split(/\r?\n/).map(printable).join('\n') : piece;
    if (!process.stdout.write(safe)) await once(process.stdout, 'drain');
  }
}

/** A line of progress that rewrites itself on a terminal, and is printed now and then into a log. */
export function progressLine(): { show(text: () => string): void; clear(): void } {
  const { isTTY } = process.stderr;
  let shownAt = Date.now();
  const clear = () => void (isTTY && process.stderr.write('\r\x1b[K'));
  return {
    clear,
    show(text) {
      if (Date.now() - shownAt < (isTTY ? 100 : 2000)) return;
      shownAt = Date.now();
      clear();
      if (isTTY) process.stderr.write(printable(text()).slice(0, process.stderr.columns - 1));
      else note(text());
    },
  };
}
