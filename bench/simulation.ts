/**
 * Prints how often the decision rule is right and wrong on invented scores, and fails if a row breaks the promise.
 * `npm run simulate -- TRIALS [EVIDENCE]`.
 */
import { DESIGNS, SHAPES, seeded, simulate } from './simulation-model';

const PROMISE = 0.03;

const trials = Number(process.argv[2] ?? 1000);
if (!Number.isInteger(trials) || trials < 1) throw new Error('The number of trials must be a positive whole number.');
const designs = DESIGNS.filter(({ name }) => name === (process.argv[3] ?? name));
if (designs.length === 0) throw new Error(`The evidence must be one of ${DESIGNS.map(({ name }) => name).join(', ')}.`);

/** Three standard errors, as there are many rows. */
const noise = 3 * Math.sqrt((PROMISE * (1 - PROMISE)) / trials);
const percent = (share: number) => `${(share * 100).toFixed(1)}%`;
const printRow = (cells: (string | number)[]) => console.log(`| ${cells.join(' | ')} |`);

const RIVALS = [1, 5, 20];
const heads = ['Evidence', 'Scores', 'Items', ...RIVALS.map((count) => `Wrong, ${count}`), 'Clear lead', 'Equals'];
printRow(heads);
printRow(heads.map((_, column) => (column < 2 ? '---' : '--:')));
for (const design of designs) {
  const random = seeded(20_260_101);
  for (const shape of SHAPES) {
    for (const items of [30, 100, 200, 1000]) {
      const rates = (candidates: number, margins: number) =>
        simulate(design, { shape, items, candidates }, margins, trials, random);
      const wrong = RIVALS.map((candidates) => rates(candidates, 1).candidate);
      const [clear, equal] = [rates(2, 2), rates(2, 0)];
      printRow([
        design.name,
        shape.name,
        items,
        ...[...wrong, clear.costly, equal.costly + equal.candidate].map(percent),
      ]);
      if (Math.max(...wrong) > PROMISE + noise) process.exitCode = 1;
    }
  }
}
if (process.exitCode) console.error(`A row is wrong more often than ${percent(PROMISE)}, beyond its noise.`);
