/** Prints how often a corrected interval holds the truth, and a judge is validated. `npm run simulate:judges -- TRIALS`. */
import { DEFAULT_MIN_KAPPA } from '@/lib/domain/validation';
import { BIASED, coverage, everValidated, withCorrelation, withKappa } from './judge-model';

const SAMPLES = 1000;
const LABELS = [30, 60, 120, 240];
const AGREEMENTS = [0.5, 0.6, 0.75, 0.9];

const trials = Number(process.argv[2] ?? 2000);
if (!Number.isInteger(trials) || trials < 1) throw new Error('The number of trials must be a positive whole number.');

const line = (cells: string[]) => console.log(`| ${cells.join(' | ')} |`);
const heading = (first: string, others: string[]) =>
  [
    [first, ...others],
    ['---', ...others.map(() => '--:')],
  ].map(line);
const row = (name: string, shares: number[]) => line([name, ...shares.map((share) => `${(100 * share).toFixed(1)}%`)]);

heading(
  'The judge',
  LABELS.map((labels) => `${labels} labels`),
);
for (const [name, rater] of Object.entries(BIASED))
  row(
    name,
    LABELS.map((labels) => coverage(rater, SAMPLES, labels, trials)),
  );

console.log();
heading('True agreement', AGREEMENTS.map(String));
const KINDS = {
  'Verdicts, half of them passes': (kappa: number) => withKappa(kappa, 0.5),
  'Verdicts, 90% passes': (kappa: number) => withKappa(kappa, 0.9),
  'Grades, 60% of them the top one': withCorrelation,
};
for (const [name, raterOf] of Object.entries(KINDS))
  row(
    name,
    AGREEMENTS.map((agreement) => everValidated(raterOf(agreement), DEFAULT_MIN_KAPPA, LABELS.at(-1)!, trials)),
  );
