/** Prints how often pure noise gives any finding, and fails if that is over 5%. `npm run simulate:findings -- TRIALS`. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Random } from '@/lib/demo/random';
import { openTask } from '@/lib/services/reading/task/open-task';
import { openStore } from '@/lib/services/upkeep/store/open';
import { explain } from '@/lib/services/views/findings/explain';
import { NOISES, noiseSamples } from './data/noise';
import { loadSamples } from './stores/load';

const PROMISE = 0.05;
const SIZES = [50, 200, 1000];

const trials = Number(process.argv[2] ?? 1000);
if (!Number.isInteger(trials) || trials < 1) throw new Error('The number of trials must be a positive whole number.');
const slack = 3 * Math.sqrt((PROMISE * (1 - PROMISE)) / trials);

const folder = mkdtempSync(join(tmpdir(), 'steelyard-simulation-'));
const db = await openStore(join(folder, 'steelyard.db'));
console.log(
  `| Noise | ${SIZES.map((items) => `${items} items`).join(' | ')} |\n| --- |${' --: |'.repeat(SIZES.length)}`,
);
for (const [kind, noise] of Object.keys(NOISES).entries()) {
  const rates: number[] = [];
  for (const items of SIZES) {
    let alarms = 0;
    for (let trial = 0; trial < trials; trial++) {
      const id = `noise-${kind}-${items}-${trial}`;
      await loadSamples(db, id, noiseSamples(noise, items, new Random(id)));
      alarms += Number((await explain(db, await openTask(db, id), {})).findings.length > 0);
    }
    rates.push(alarms / trials);
  }
  console.log(`| ${noise} | ${rates.map((rate) => `${(rate * 100).toFixed(1)}%`).join(' | ')} |`);
  if (Math.max(...rates) > PROMISE + slack) process.exitCode = 1;
}
await db.close();
rmSync(folder, { recursive: true });
if (process.exitCode) console.error('Noise gives a finding more than 5% of the time, beyond the noise of the trials.');
