/** Prints how often a change is found in flat series, and the smallest drop that is found. `npm run simulate:changes -- TRIALS`. */
import { alarmRate, type SeriesSetting, smallestDrop } from './change-model';
import { SHAPES, seeded } from './simulation-model';

const trials = Number(process.argv[2] ?? 1000);
if (!Number.isInteger(trials) || trials < 10)
  throw new Error('The number of trials must be a whole number from 10 up.');

const [usual, easy, smooth] = SHAPES as [SeriesSetting['shape'], SeriesSetting['shape'], SeriesSetting['shape']];
const KINDS: [string, Omit<SeriesSetting, 'items' | 'runs'>][] = [
  [usual.name, { shape: usual, evidence: 'paired' }],
  [easy.name, { shape: easy, evidence: 'paired' }],
  [smooth.name, { shape: smooth, evidence: 'paired' }],
  [`${usual.name}, value and n only`, { shape: usual, evidence: 'unpaired' }],
  [`${usual.name}, value alone`, { shape: usual, evidence: 'scatter' }],
  [`${usual.name}, whole runs vary by 0.03`, { shape: usual, evidence: 'paired', mood: 0.03 }],
];
const SIZES = [
  { runs: 10, items: 10 },
  { runs: 2, items: 200 },
  { runs: 10, items: 200 },
  { runs: 30, items: 200 },
];

const random = seeded(20_260_101);
const printRow = (cells: string[]) => console.log(`| ${cells.join(' | ')} |`);

printRow(['Scores', ...SIZES.map(({ runs, items }) => `${runs} runs x ${items} items`)]);
printRow(['---', ...SIZES.map(() => '--:')]);
for (const [name, kind] of KINDS) {
  const cells = SIZES.map((size) => {
    const setting = { ...kind, ...size };
    const alarms = (alarmRate(setting, 0, trials, random) * 100).toFixed(1);
    return `${alarms}%, ${smallestDrop(setting, Math.ceil(trials / 10), random) ?? 'none'}`;
  });
  printRow([name, ...cells]);
}
