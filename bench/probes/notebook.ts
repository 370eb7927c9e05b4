/** An analyst's questions, each as SQL and as a route. Steelyard's answer is right if it agrees with DuckDB's. */
import Papa from 'papaparse';
import type { SamplePage } from '@/lib/services/reading/samples/page';
import type { Explanation } from '@/lib/services/views/findings/types';
import type { GoalView } from '@/lib/services/views/goals/types';
import type { Items } from '@/lib/services/views/items/types';
import { COMMON_WORD, DATASET, RARE_WORD, TOPICS } from '../formats/notebook';
import type { DuckAnswer } from '../peers/duckdb';

export const ARMS = 20;
export type NotebookFile = 'arms' | 'run';

export interface Question {
  work: string;
  file: NotebookFile;
  /** On the table `samples`. */
  sql: string;
  path: string;
  /** How many times as fast as DuckDB it should be. */
  aim?: number;
  agrees(text: string, rows: DuckAnswer['rows']): boolean;
}

const RUN = '/api/v1/reports/s0';
const isNear = (one: unknown, other: unknown) => Math.abs(Number(one) - Number(other)) < 1e-9;

function searchFor(word: string): string {
  const holding = ['item', 'input', 'expected', 'output', 'topic'].map((column) => `${column} ilike '%${word}%'`);
  return `select item, count(*) over () from samples where ${holding.join(' or ')} limit 50`;
}

function sameMatches(text: string, rows: DuckAnswer['rows']): boolean {
  const { samples, counted, total }: SamplePage = JSON.parse(text);
  return samples.length === rows.length && (!counted || total === rows[0]![1]);
}

/** `csv` is the file to which DuckDB writes its download. */
export const questionsOf = (csv: string): Question[] => [
  {
    ...{ work: `Rank ${ARMS} arms x 50,000 items`, file: 'arms', aim: 2, path: `/api/v1/datasets/${DATASET}` },
    sql: `select own.system, avg(own.correct), count_if(own.correct > best.correct), count_if(own.correct < best.correct),
      avg(own.cost_usd), quantile_cont(own.latency_ms, 0.95)
      from samples own join samples best on best.item = own.item and best.system = 's${ARMS - 1}' group by own.system`,
    agrees(text, rows) {
      const { arms } = (JSON.parse(text) as GoalView).groups[0]!;
      return rows.every(([system, value]) => isNear(arms.find((arm) => arm.system === system)?.value, value));
    },
  },
  {
    ...{ work: `All those arms by a tag of ${TOPICS} values`, file: 'arms', aim: 1 },
    path: `/api/v1/datasets/${DATASET}?by=tag:topic`,
    sql: 'select system, topic, avg(correct), count(*) from samples group by system, topic',
    agrees(text, rows) {
      const breakdown = (JSON.parse(text) as GoalView).groups[0]!.breakdown!;
      return rows.every(([system, topic, value]) => {
        const cells = breakdown.rows.find(({ name }) => name === topic)?.cells;
        return isNear(cells?.[breakdown.arms.indexOf(String(system))]?.value, value);
      });
    },
  },
  {
    ...{ work: 'The items that most arms fail', file: 'arms', aim: 2, path: `/api/v1/items?dataset=${DATASET}` },
    sql: 'select item, sum(1 - correct) as failed from samples group by item order by failed desc limit 50',
    agrees(text, rows) {
      const { items }: Items = JSON.parse(text);
      return rows.every(([, failed], at) => items[at]?.failed === failed);
    },
  },
  {
    ...{ work: 'The commonest failing outputs', file: 'run', aim: 2, path: `${RUN}/findings` },
    sql: 'select output, count(*) as times from samples where correct = 0 group by output order by times desc limit 10',
    agrees(text, [commonest]) {
      const { findings }: Explanation = JSON.parse(text);
      return findings.some(({ kind, count }) => kind === 'same_output' && count === commonest![1]);
    },
  },
  {
    ...{ work: 'Search a run for a rare word', file: 'run', aim: 5, path: `${RUN}/samples?q=${RARE_WORD}` },
    ...{ sql: searchFor(RARE_WORD), agrees: sameMatches },
  },
  {
    ...{ work: 'The first page of a search for a common one', file: 'run', aim: 2 },
    ...{ path: `${RUN}/samples?q=${COMMON_WORD}&count=false`, sql: searchFor(COMMON_WORD), agrees: sameMatches },
  },
  {
    ...{ work: 'That page with its total', file: 'run' },
    ...{ path: `${RUN}/samples?q=${COMMON_WORD}`, sql: searchFor(COMMON_WORD), agrees: sameMatches },
  },
  {
    ...{ work: '200,000 failures as CSV', file: 'run', aim: 1 / 3, path: `${RUN}/failures?format=csv` },
    sql: `copy (select * from samples where correct = 0) to '${csv}'`,
    agrees: (text, [written]) => Papa.parse(text, { skipEmptyLines: true }).data.length === Number(written![0]) + 1,
  },
];
