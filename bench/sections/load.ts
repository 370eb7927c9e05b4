/** A whole team on one server for minutes: nothing fails, nothing is lost, and memory does not grow. */
import { statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Random } from '@/lib/demo/random';
import { groupBy } from '@/lib/domain/group-by';
import type { Bench, Section } from '../harness/context';
import { CAPPED, runCommand, type Server, withServer } from '../harness/processes';
import { atMost, count, memory, type Row, size, time, within } from '../harness/table';
import { inTurn, median, quantile } from '../harness/timing';
import { type Crowd, drawn, follow, read, reportOf, type Written, write } from '../load/crowd';
import { pageProbes } from '../probes/pages';
import { datasetName, goalId, type Team, teamStore } from '../stores/team';

const [READERS, WRITERS, VIEWERS] = [50, 8, 20];
/** The writers change nothing that these show, so their figures can be checked. */
const STEADY_PAGES = ['A goal on 0/1 scores', 'A dataset', 'A report', 'Samples', 'A comparison', 'A gate'];
const MOST_GROWTH = 1.15;
const ERRORS_SHOWN = 5;

async function isAllThere(server: Server, { id, samples, correct, digest }: Written): Promise<boolean> {
  const report = await reportOf(server, id);
  const { n, value } = report.metrics.find((metric) => metric.id === 'correct') ?? {};
  return report.digest === digest && n === samples && Math.round(value! * samples) === correct;
}

async function runLoad({ seconds }: Bench, team: Team, db: string, server: Server): Promise<Row[]> {
  const dataset = datasetName(team.datasets - 1);
  const probes = [
    ...pageProbes(team).filter(({ work }) => STEADY_PAGES.includes(work)),
    ...[drawn('/', goalId(0)), drawn('/tasks', 'dataset_'), drawn('/metrics', 'metric_0000')],
    ...[drawn('/goals', goalId(0)), drawn(`/datasets/${dataset}`, 'model-')],
  ];
  const [times, errors]: [{ kind: string; ms: number }[], string[]] = [[], []];
  const end = performance.now() + 1000 * seconds;
  const crowd: Crowd = { server, isOver: () => performance.now() > end, took: (kind, ms) => times.push({ kind, ms }) };

  async function keepAt(turn: () => Promise<void>): Promise<void> {
    while (!crowd.isOver()) await turn().catch((error) => sleep(100, errors.push(String(error))));
  }
  const many = (people: number, turn: (at: number) => () => Promise<void>) =>
    Array.from({ length: people }, (_, at) => keepAt(turn(at)));
  const written = Array.from({ length: WRITERS }, (): Written[] => []);
  const [resident, logBytes]: [number[], number[]] = [[], []];
  await Promise.all([
    ...many(READERS, (at) => read.bind(null, crowd, probes, new Random('reader', String(at)))),
    ...many(WRITERS, (at) => () => write(crowd, at, dataset, written[at]!)),
    ...many(VIEWERS, (at) => () => follow(crowd, written[at % WRITERS]!)),
    keepAt(async () => {
      resident.push(await sleep(500).then(server.residentMib));
      logBytes.push(statSync(`${db}-wal`, { throwIfNoEntry: false })?.size ?? 0);
    }),
  ]);
  for (const error of errors.slice(0, ERRORS_SHOWN)) console.error(error);

  const tasks = written.flat();
  const incomplete = (await inTurn(tasks.length, (at) => isAllThere(server, tasks[at]!))).filter((is) => !is).length;
  await runCommand(db, 'verify', ...tasks.map(({ id }) => id));
  // The first third is left to the workers' starting and to caches' filling.
  const third = Math.floor(resident.length / 3);
  const [middle, last] = [median(resident.slice(third, 2 * third)), median(resident.slice(2 * third))];
  const waits = [...groupBy(times, ({ kind }) => kind)].map(([work, own]) => {
    const ms = own.map((one) => one.ms);
    return { work, cells: { Requests: count(ms.length), Median: time(median(ms)), p95: time(quantile(ms, 0.95)) } };
  });
  const logPeak = Math.max(...logBytes);
  const whole: Row = {
    work: `${READERS} readers, ${WRITERS} writers and ${VIEWERS} live viewers for ${seconds} s`,
    cells: {
      Requests: count(times.length),
      'Samples stored': count(tasks.reduce((sum, { samples }) => sum + samples, 0)),
      'Memory with workers, middle and last third': `${memory(middle)}, ${memory(last)}`,
      'Largest log': logPeak > 0 ? size(logPeak) : undefined,
    },
    targets: [
      atMost(0, errors.length, (found) => `${found} errors`),
      atMost(0, incomplete, (found) => `${found} incomplete tasks`),
      within(MOST_GROWTH, last, middle, "the middle third's memory"),
    ],
  };
  return [whole, ...waits];
}

export const section: Section = {
  tablePerEngine: true,
  async run(bench) {
    const [team, db] = [await teamStore(bench, 'S'), await bench.engine.create('load')];
    await runCommand(team.db, 'copy', '--to', db);
    return [{ id: 'load', rows: await withServer(db, (server) => runLoad(bench, team, db, server), [], CAPPED) }];
  },
};
