/** The floor of an import: reads and parses every file under a path, and keeps nothing. */
import { createReadStream, readdirSync, readFileSync, statSync } from 'node:fs';
import { extname, join } from 'node:path';
import { unzipSync } from 'fflate';
import Papa from 'papaparse';

const stream = (file: string) => createReadStream(file, { encoding: 'utf8', highWaterMark: 1 << 16 });

async function parseLines(file: string): Promise<void> {
  let rest = '';
  for await (const piece of stream(file)) {
    const lines = (rest + piece).split('\n');
    rest = lines.pop()!;
    for (const line of lines) JSON.parse(line);
  }
}

async function parseParquet(path: string): Promise<void> {
  const { asyncBufferFromFile, parquetReadObjects } = await import('hyparquet');
  await parquetReadObjects({ file: await asyncBufferFromFile(path) });
}

const PARSERS: Record<string, (file: string) => unknown> = {
  '.jsonl': parseLines,
  '.json': (file) => JSON.parse(readFileSync(file, 'utf8')),
  '.parquet': parseParquet,
  '.csv': (file) => new Promise((complete) => Papa.parse(stream(file), { chunk() {}, complete })),
  '.eval': (file) => {
    for (const entry of Object.values(unzipSync(readFileSync(file)))) JSON.parse(new TextDecoder().decode(entry));
  },
};

async function read(path: string): Promise<void> {
  if (statSync(path).isDirectory()) for (const name of readdirSync(path)) await read(join(path, name));
  else await (PARSERS[extname(path)] ?? readFileSync)(path);
}

void read(process.argv[2]!);
