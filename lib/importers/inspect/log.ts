import { Problem } from '@/lib/domain/errors';
import { isFaultOfFile } from '@/lib/domain/memory';
import type { Json, JsonObject } from '@/lib/domain/records';
import type { InputFile } from '../format';
import { CHUNK_BYTES } from '../parsing/bytes';
import { asArray, asCount, asObject, asText, parseJson } from '../parsing/json';
import { openJson } from '../parsing/json-stream';
import { openZip, type ZipEntry } from '../parsing/zip';

const SAMPLE_ENTRY = /^(samples\/.+_epoch_\d+)(?:\.json|\/sample\.json)$/s;
const SEQUENCE_ENTRY = /^(samples\/.+_epoch_\d+\/(?:messages|attachments))\/(\d+)\.json$/s;
const BATCH_SAMPLES = 500;

/** A scorer's value for each item, once its epochs are reduced. */
export interface Reduction {
  scorer: string;
  reducer: string;
  values: Map<string, Json>;
}

/** A log of either container. */
export interface Log {
  header: JsonObject;
  reductions: Reduction[];
  /** What could not be read, once the samples have been. */
  faults: string[];
  samples(): AsyncIterable<JsonObject[]>;
  close(): void;
}

/** R's vitals package names no writer. Its task id is a hash in hexadecimal, where Inspect's is random and of mixed case. */
export function isVitals(header: JsonObject): boolean {
  const { task_id, task_file, packages } = asObject(header.eval);
  return 'vitals' in asObject(packages) || task_file === '' || /^[0-9a-f]{22}$/.test(asText(task_id) ?? '');
}

function reductionOf(given: Json): Reduction {
  const { scorer, reducer, samples } = asObject(given);
  return {
    scorer: asText(scorer) ?? '',
    reducer: asText(reducer) ?? 'mean',
    values: new Map(asArray(samples).map(reducedEntry)),
  };
}

function reducedEntry(given: Json): [string, Json] {
  const { sample_id, value = null } = asObject(given);
  return [asText(sample_id) ?? '', value];
}

/** Early logs keep the reductions among the results. */
const earlyReductions = (header: JsonObject) => asObject(header.results).sample_reductions;

export async function openJsonLog(file: InputFile): Promise<Log> {
  const { rest, collections } = await openJson(file, [['samples'], ['reductions', '*', 'samples']]);
  const header = asObject(rest);
  const reductions = asArray(header.reductions ?? earlyReductions(header)).map(reductionOf);
  for (const { path, entries } of collections) {
    const values = path[0] === 'reductions' ? reductions[Number(path[1])]?.values : undefined;
    if (values) for await (const batch of entries()) for (const { value } of batch) values.set(...reducedEntry(value));
  }
  return {
    header,
    reductions,
    faults: [],
    async *samples() {
      const samples = collections.find(({ path }) => path[0] === 'samples');
      for await (const batch of samples?.entries() ?? []) yield batch.map(({ value }) => asObject(value));
    },
    close() {},
  };
}

/** Samples are archived as they finish. A reader expects 2 before 10, and an item's epochs together. */
function inNaturalOrder(samples: Map<string, ZipEntry>): [string, ZipEntry][] {
  const keyed = [...samples].map((sample) => ({
    sample,
    key: sample[0].replace(/\d+/g, (digits) => digits.padStart(12, '0')),
  }));
  return keyed.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ sample }) => sample);
}

export async function openEvalLog(file: InputFile): Promise<Log> {
  const { entries, close } = await openZip(file);
  const faults: string[] = [];
  const read = async (entry: ZipEntry) => parseJson(await entry.text(), `${file.name}, ${entry.name}`);
  async function tryToRead(entry: ZipEntry | undefined): Promise<Json> {
    try {
      return entry ? await read(entry) : null;
    } catch (error) {
      if (!isFaultOfFile(error)) throw error;
      faults.push(error.message.replace(`${file.name}, `, ''));
      return null;
    }
  }

  const samples = new Map<string, ZipEntry>();
  const sequences = new Map<string, [start: number, chunk: ZipEntry][]>();
  for (const entry of entries.values()) {
    const [, sample] = SAMPLE_ENTRY.exec(entry.name) ?? [];
    const [, sequence, start] = SEQUENCE_ENTRY.exec(entry.name) ?? [];
    if (sample) samples.set(sample, entry);
    if (sequence) (sequences.get(sequence) ?? sequences.set(sequence, []).get(sequence)!).push([Number(start), entry]);
  }

  async function readSequence(name: string): Promise<Json[]> {
    const chunks: Json[][] = [];
    for (const [, chunk] of sequences.get(name)?.sort(([a], [b]) => a - b) ?? [])
      chunks.push(asArray(await tryToRead(chunk)));
    return chunks.flat();
  }

  /** A large sample is a folder. Its conversation is ranges of a pool of messages, and attachments go by index. */
  async function gather(folder: string, shell: JsonObject): Promise<JsonObject> {
    const pool = await readSequence(`${folder}/messages`);
    const ranges = asArray(shell.message_refs).map(asArray);
    return {
      ...shell,
      messages: ranges.flatMap(([start, end]) => pool.slice(asCount(start) ?? 0, asCount(end) ?? 0)),
      metadata: await tryToRead(entries.get(`${folder}/metadata.json`)),
      attachments: Object.fromEntries((await readSequence(`${folder}/attachments`)).entries()),
    };
  }

  try {
    // The header is written last, so a log without one is still running or was killed.
    const headerEntry = entries.get('header.json') ?? entries.get('_journal/start.json');
    if (!headerEntry) throw new Problem('invalid', `${file.name}: not an Inspect log, as it has no header or journal`);
    const header = asObject(await read(headerEntry));
    return {
      header,
      reductions: asArray((await tryToRead(entries.get('reductions.json'))) ?? earlyReductions(header)).map(
        reductionOf,
      ),
      faults,
      async *samples() {
        const batch: JsonObject[] = [];
        let bytes = 0;
        for (const [name, entry] of inNaturalOrder(samples)) {
          const record = await tryToRead(entry);
          if (record === null) continue;
          batch.push(entry.name === `${name}.json` ? asObject(record) : await gather(name, asObject(record)));
          bytes += entry.size;
          if (batch.length < BATCH_SAMPLES && bytes < CHUNK_BYTES) continue;
          yield batch.splice(0);
          bytes = 0;
        }
        yield batch;
      },
      close,
    };
  } catch (error) {
    close();
    throw error;
  }
}
