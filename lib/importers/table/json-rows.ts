import type { Json } from '@/lib/domain/records';
import type { InputFile } from '../format';
import type { Piece } from '../parsing/bytes';
import { isObject } from '../parsing/json';
import { openJson } from '../parsing/json-stream';
import { readJsonLines } from '../parsing/lines';
import { lineEnds, piecesOf } from '../parsing/pieces';
import { quote, type RowBatch, rowProblem, type Table } from './table';

function records(file: InputFile, entries: { value: Json }[], numbers: number[]): RowBatch {
  const rows = entries.map(({ value }, at) => {
    if (isObject(value)) return value;
    throw rowProblem(
      file.name,
      numbers[at]!,
      `expected an object with a key for each column, but found ${quote(value)}.`,
    );
  });
  return { rows, numbers };
}

/** A row's number is its line. */
export function jsonLinesTable(file: InputFile, growing: boolean): Table {
  async function* batches(piece?: Piece) {
    for await (const lines of readJsonLines(file, { piece, onTornLine: growing ? () => {} : undefined })) {
      yield records(
        file,
        lines,
        lines.map(({ line }) => line),
      );
    }
  }
  return { name: file.name, header: null, notes: [], batches, pieces: (bytes) => piecesOf(file, lineEnds, bytes) };
}

/** A row's number is its place in the array, from 1. */
export async function jsonArrayTable(file: InputFile): Promise<Table> {
  const [array] = (await openJson(file, [[]])).collections;
  async function* batches() {
    for await (const entries of array!.entries()) {
      yield records(
        file,
        entries,
        entries.map(({ key }) => Number(key) + 1),
      );
    }
  }
  return { name: file.name, header: null, notes: [], batches };
}
