import { join } from 'node:path';
import type { Report } from '@/lib/services/reading/report/types';
import { batchesOf, COMMON_METRICS, metricNames, type RunShape, samplesOf } from '../data/samples';
import type { Bench, Section } from '../harness/context';
import { floorProgram } from '../harness/floors';
import { ask, call, json, type Probe, pageWith } from '../harness/http';
import { type Server, withListener, withServer } from '../harness/processes';
import { ahead, figure, type Row, time } from '../harness/table';
import { inTurn, median, repeat } from '../harness/timing';

const DATASET = 'articles';
const SCORES_ONLY = { metrics: metricNames(16), outputCharacters: 0 };

interface Case {
  work: string;
  tasks: number;
  shape: RunShape;
  batch: number;
  /** It is the work that MLflow was timed on: scores of 200 items x 20 metrics a run, and no text. */
  likePeer?: boolean;
}

const CASES: Case[] = [
  {
    work: '200-item tasks, one batch each',
    tasks: 100,
    shape: { ...SCORES_ONLY, items: 200 },
    batch: 200,
    likePeer: true,
  },
  {
    work: "The same in batches of 1,000 scores, MLflow's largest",
    tasks: 100,
    shape: { ...SCORES_ONLY, items: 200 },
    batch: 50,
    likePeer: true,
  },
  { work: '50,000 items in batches of 1,000', tasks: 1, shape: { ...SCORES_ONLY, items: 50_000 }, batch: 1_000 },
  { work: 'The same with text', tasks: 1, shape: { metrics: metricNames(16), items: 50_000 }, batch: 1_000 },
  { work: 'One sample a request, with text', tasks: 1, shape: { metrics: metricNames(16), items: 500 }, batch: 1 },
];

const LIVE = { shape: { items: 200_000, metrics: metricNames(1) }, batch: 2_000 };

const bodiesOf = (shape: RunShape, seed: string, batch: number) =>
  [...batchesOf(samplesOf(shape, seed), batch)].map((samples) =>
    Buffer.from(samples.map((sample) => JSON.stringify({ dataset: DATASET, ...sample })).join('\n')),
  );

const startTask = (server: Server, id: string) =>
  call(server, `/api/v1/tasks/${id}`, 'PUT', JSON.stringify({ system: id, datasets: [{ name: DATASET }] }));

async function send(server: Server, id: string, bodies: Buffer[]): Promise<number> {
  let ms = 0;
  for (const body of bodies) ms += (await call(server, `/api/v1/tasks/${id}/samples`, 'POST', body)).ms;
  return ms;
}

const reportOf = (id: string, items: number): Probe => ({
  work: 'The pushed report',
  path: `/api/v1/reports/${id}`,
  isRight: json<Report>(({ metrics }) => metrics.length > 0 && metrics.every(({ n }) => n === items)),
});

async function pushRow({ peers }: Bench, server: Server, sink: Server, pushed: Case): Promise<Row> {
  const { work, tasks, shape, batch, likePeer } = pushed;
  const runs = await inTurn(tasks, async (at) => {
    const id = `task-${CASES.indexOf(pushed)}-${at}`;
    const bodies = bodiesOf(shape, id, batch);
    await startTask(server, id);
    const ms = await send(server, id, bodies);
    const finish = await call(server, `/api/v1/tasks/${id}/finish`, 'POST', '{}');
    await ask(server, reportOf(id, shape.items));
    return { ms, finish: finish.ms, floor: await send(sink, id, bodies) };
  });
  const total = (key: 'ms' | 'floor') => runs.reduce((sum, run) => sum + run[key], 0);
  const scores = tasks * shape.items * (COMMON_METRICS.length + shape.metrics.length);
  const perSecond = (msPerScore: number) => `${figure(1000 / msPerScore)}/s`;
  const peer = likePeer && peers.mlflow_scores_per_second ? 1000 / peers.mlflow_scores_per_second : undefined;
  return {
    work,
    cells: {
      ...{
        Time: time(total('ms')),
        Scores: perSecond(total('ms') / scores),
        Floor: perSecond(total('floor') / scores),
      },
      'To finish a task': time(median(runs.map(({ finish }) => finish))),
    },
    ms: total('ms'),
    targets: [ahead(50, total('ms') / scores, { name: 'MLflow', value: peer, format: perSecond })],
  };
}

/** Each read follows a new sample, as a viewer's does while a task runs. */
async function liveRows(server: Server): Promise<Row[]> {
  const { shape, batch } = LIVE;
  await startTask(server, 'live');
  await send(server, 'live', bodiesOf(shape, 'live', batch));
  const { scores } = [...samplesOf({ ...shape, items: 1 }, 'late')][0]!;
  let items = shape.items;
  const reads: [string, () => Probe][] = [
    ['Report as JSON', () => reportOf('live', items)],
    ['Report page', () => ({ work: 'Live page', path: '/tasks/live', isRight: pageWith(5, 'metric_0000') })],
  ];
  return inTurn(reads.length, async (at) => {
    const [name, probe] = reads[at]!;
    const { first, warm } = await repeat(async () => {
      await send(server, 'live', [Buffer.from(JSON.stringify({ dataset: DATASET, item: `q${items++}`, scores }))]);
      return ask(server, probe());
    });
    return {
      work: `${name} of a running task with 200,000 samples`,
      cells: { First: time(first), Warm: time(warm) },
      ms: warm,
    };
  });
}

export const section: Section = {
  async run(bench) {
    const sinkProgram = [floorProgram(bench, 'sink'), join(bench.scratch, 'sink.log')];
    return withServer(await bench.engine.create('pushed'), (server) =>
      withListener(sinkProgram, async (sink) => {
        const cases = CASES.filter(({ work }) => bench.wants(work));
        const rows = await inTurn(cases.length, (at) => pushRow(bench, server, sink, cases[at]!));
        return [
          { id: 'push', rows },
          { id: 'live', rows: bench.wants('running task') ? await liveRows(server) : [] },
        ];
      }),
    );
  },
};
