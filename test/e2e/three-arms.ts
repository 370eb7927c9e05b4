import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cliJson, tempFolder } from '../support/processes';

const ARMS = [
  { system: 'large', right: 190, cost: 0.01, latency: 900 },
  { system: 'small', right: 189, cost: 0.001, latency: 300 },
  { system: 'free', right: 120, cost: 0, latency: 20 },
];

/** `small` is as good as `large` at a tenth of the cost, and `free` is far behind. `oddness` has no direction. */
export function threeArmsFile(dataset = 'news') {
  const rows = ARMS.flatMap(({ system, right, cost, latency }) =>
    Array.from({ length: 200 }, (_, item) => {
      const answer = item < right ? 'yes' : 'no';
      return [
        system,
        dataset,
        item,
        `story ${item}`,
        'yes',
        answer,
        Number(item < right),
        cost,
        latency,
        right / 7,
      ].join();
    }),
  );
  const file = join(tempFolder(), 'news.csv');
  writeFileSync(
    file,
    ['system,dataset,item,input,expected,output,correct,cost_usd,latency_ms,oddness', ...rows].join('\n'),
  );
  return file;
}

export async function importThreeArms(db: string, dataset = 'news') {
  await cliJson(['import', threeArmsFile(dataset), '--db', db]);
}
