/** Pages while the same server takes an upload, imports a watched file or sends an export. */
import assert from 'node:assert/strict';
import { linkSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { TaskList } from '@/lib/services/views/tasks/list';
import { metricNames } from '../data/samples';
import { writeJsonLinesTable } from '../formats/tables';
import type { Bench, Section } from '../harness/context';
import { ask, call, type Probe } from '../harness/http';
import { samplesAdded } from '../harness/importing';
import { keptFolder } from '../harness/kept';
import { runCommand, runNode, type Server, withServer } from '../harness/processes';
import { count, type Row, time, within } from '../harness/table';
import { median, quantile } from '../harness/timing';
import { pageProbes } from '../probes/pages';
import { teamStore } from '../stores/team';

const SAMPLES = 300_000;
const PAGES = ['Catalogue', 'A goal on 0/1 scores', 'A report', 'Samples'];
const IDLE_MS = 4_000;
const THINK_MS = 20;

/** Prints the lines of a download. A process of its own does this, so that the reader's times are not held up by it. */
const COUNT_LINES = `let lines = 0;
require('node:http').get(process.argv[1], (response) => response
  .on('data', (piece) => { for (let at = -1; (at = piece.indexOf(10, at + 1)) >= 0; ) lines++; })
  .on('end', () => console.log(lines)));`;

/** One reader's times for as long as `work` takes. */
async function browseDuring(server: Server, pages: Probe[], work: Promise<unknown>): Promise<number[]> {
  let done = false;
  const ended = work.finally(() => {
    done = true;
  });
  const times: number[] = [];
  const browse = async () => {
    while (!done) times.push((await sleep(THINK_MS).then(() => ask(server, pages[times.length % pages.length]!))).ms);
  };
  await Promise.all([ended, browse()]);
  return times;
}

async function whileBusy(
  bench: Bench,
  work: string,
  job: (server: Server, db: string) => Promise<void>,
  args: string[] = [],
) {
  const [team, db] = [await teamStore(bench, 'S'), await bench.engine.create('busy')];
  await runCommand(team.db, 'copy', '--to', db);
  const pages = pageProbes(team).filter((page) => PAGES.includes(page.work));
  const measure = async (server: Server): Promise<Row> => {
    await browseDuring(server, pages, sleep(IDLE_MS / 2));
    const idle = quantile(await browseDuring(server, pages, sleep(IDLE_MS)), 0.95);
    const times = await browseDuring(server, pages, job(server, db));
    const ms = quantile(times, 0.95);
    const cells = {
      ...{ Pages: count(times.length), Median: time(median(times)), p95: time(ms) },
      ...{ Slowest: time(Math.max(...times)), 'Idle p95': time(idle) },
    };
    return { work, cells, ms, targets: [within(3, ms, idle, 'idle')] };
  };
  return withServer(db, measure, args);
}

export const section: Section = {
  async run(bench) {
    const table = keptFolder(bench, 'busy', (folder) =>
      writeJsonLinesTable(folder, 1, { items: SAMPLES, metrics: metricNames(6) }),
    );
    const watched = join(bench.scratch, 'watched');
    mkdirSync(watched);

    async function upload({ url }: Server, db: string) {
      const { stdout } = await runCommand(db, 'import', table, '--to', url, '--json');
      assert.equal(samplesAdded(JSON.parse(stdout)), SAMPLES, 'the samples uploaded');
    }
    async function watch(server: Server) {
      linkSync(join(table, 'results.jsonl'), join(watched, 'results.jsonl'));
      for (const deadline = Date.now() + 600_000; Date.now() < deadline; await sleep(250)) {
        const { tasks }: TaskList = JSON.parse((await call(server, '/api/v1/tasks?system=model_run_0')).text);
        if (tasks[0]?.datasets[0]?.samples === SAMPLES) return;
      }
      throw new Error('The watched file was not imported.');
    }
    async function download({ url }: Server) {
      const { stdout } = await runNode(['-e', COUNT_LINES, `${url}/api/v1/export`]);
      assert.ok(Number(stdout) > 140_000, 'The export has a line for each sample.');
    }

    const jobs = [
      { work: `An upload of ${count(SAMPLES)} samples`, job: upload },
      { work: 'A watch import of the same', job: watch, args: [watched, '--watch'] },
      { work: 'An export of the whole store', job: download },
    ];
    const rows: Row[] = [];
    for (const { work, job, args } of jobs) if (bench.wants(work)) rows.push(await whileBusy(bench, work, job, args));
    return [{ id: 'busy', rows }];
  },
};
