/** Steelyard over HTTP beside DuckDB in process, on the same files and in the same run. */
import assert from 'node:assert/strict';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { DATASET, writeSystems } from '../formats/notebook';
import type { Bench, Section } from '../harness/context';
import { timeProbe } from '../harness/http';
import { samplesAdded } from '../harness/importing';
import { keptFolder } from '../harness/kept';
import { runCommand, withServer } from '../harness/processes';
import { ahead, atMost, count, memory, type Row, size, time, within } from '../harness/table';
import { inTurn, typical } from '../harness/timing';
import { timeAfterWrite } from '../harness/touch';
import { askDuckDb } from '../peers/duckdb';
import { ARMS, type NotebookFile, questionsOf } from '../probes/notebook';

const SAMPLES = 1_000_000;
const SYSTEMS: Record<NotebookFile, number> = { arms: ARMS, run: 1 };
const [IMPORT_ROUNDS, QUESTION_ROUNDS] = [3, 9];

/** `aim` is how many times as fast as DuckDB the work should be. */
const against = (aim: number, ms: number, duckMs: number) =>
  aim >= 1 ? ahead(aim, ms, { name: 'DuckDB', value: duckMs, format: time }) : within(1 / aim, ms, duckMs, 'DuckDB');

async function rowsOn(bench: Bench, python: string, file: NotebookFile): Promise<Row[]> {
  const systems = SYSTEMS[file];
  const write = (folder: string) => writeSystems(join(folder, 'samples.jsonl'), systems, SAMPLES / systems);
  const path = join(keptFolder(bench, `notebook-${file}`, write), 'samples.jsonl');
  const duck = (sql: string, rounds: number) => askDuckDb(python, join(bench.scratch, `${file}.duckdb`), sql, rounds);

  const loaded = await duck(`create or replace table samples as from read_json('${path}'); checkpoint`, IMPORT_ROUNDS);
  const imported = typical(
    await inTurn(IMPORT_ROUNDS, async () => runCommand(await bench.engine.create(file), 'import', path, '--json')),
  );
  assert.equal(samplesAdded(JSON.parse(imported.stdout)), SAMPLES, 'the samples imported');
  const importRow: Row = {
    ...{
      work: `Import ${size(statSync(path).size)} of JSON Lines, in runs of ${count(SAMPLES / systems)}`,
      ms: imported.ms,
    },
    cells: { [`DuckDB ${loaded.version}`]: time(loaded.ms), Afresh: time(imported.ms) },
    targets: [against(1 / 2, imported.ms, loaded.ms), atMost(400e6 / 2 ** 20, imported.peakMib, memory)],
  };

  const questions = questionsOf(join(bench.scratch, 'failures.csv')).filter(
    (question) => question.file === file && bench.wants(question.work),
  );
  const asked = await withServer(bench.engine.location(file), (server) =>
    inTurn(questions.length, async (at): Promise<Row> => {
      const { work, path, sql, aim, agrees } = questions[at]!;
      const peer = await duck(sql, QUESTION_ROUNDS);
      const probe = { work, path, isRight: (text: string) => agrees(text, peer.rows) };
      const { first, warm } = await timeProbe(server, probe);
      const { warm: afresh } = await timeAfterWrite(server, probe, DATASET);
      return {
        ...{ work, ms: afresh, targets: aim ? [against(aim, afresh, peer.ms)] : [] },
        cells: {
          [`DuckDB ${peer.version}`]: time(peer.ms),
          Afresh: time(afresh),
          Again: time(warm),
          First: time(first),
        },
      };
    }),
  );
  await bench.engine.remove(file);
  return [importRow, ...asked];
}

export const section: Section = {
  async run(bench) {
    const { duckdb } = bench;
    if (!duckdb) console.error('The section duckdb needs --duckdb, and is left out.');
    const rows = duckdb ? [...(await rowsOn(bench, duckdb, 'arms')), ...(await rowsOn(bench, duckdb, 'run'))] : [];
    return [{ id: 'duckdb', rows }];
  },
};
