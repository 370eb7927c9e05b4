import type { Reader } from '@/db/executor';
import { groupBy } from '@/lib/domain/group-by';
import type { SubsetValue } from '@/lib/services/figures/types';
import type { SamplePage } from '@/lib/services/reading/samples/page';
import { narrowingLines } from '@/lib/services/reading/sets/progress';
import type { ReportOnSet } from '@/lib/services/reading/sets/task-within';
import type { OpenTask } from '@/lib/services/reading/task/open-task';
import { type Block, type Document, intervals, list, note, section, table } from '@/lib/view/document/types';
import { columnFormat, DASH, formatCount, formatInterval, formatPercent, formatValue, plural } from '@/lib/view/format';
import type { Finding } from '../findings/types';
import { onSetRows } from './on-set';
import { summariseReport } from './summary';
import { type ReportView, subsetsOf, type ViewedDataset, type ViewedMetric } from './view';

const MOST_CHARTED = 30;
const MOST_FINDINGS = 10;

/** These findings quote what was answered or expected, so without sample text they are told in other words. */
const UNQUOTED: Record<Finding['kind'], string | null> = {
  same_error: 'ended in the same error',
  same_output: 'gave the same output',
  constant_answer: 'gave one and the same answer',
  confusion: 'mistook one particular answer for another',
  empty: null,
  truncated: null,
  weak_slice: null,
};

function unquoted({ kind, text, count, value, share }: Finding): string {
  const what = UNQUOTED[kind];
  if (what === null) return text;
  const weight = share === null ? '' : ` They hold ${formatPercent(share)} of the failures.`;
  return `${plural(count, 'sample')}${value === undefined ? '' : ` in ${value}`} ${what}.${weight}`;
}

function outcome({ dataset, headline, samples, failures: { failed, errored } }: ViewedDataset): string {
  if (!headline || headline.value === null) return `It has no score on ${dataset}.`;
  const format = columnFormat([headline.value], headline.id);
  const interval = headline.ci ? `, 95% interval ${formatInterval(headline.ci, format)}` : '';
  const opinion = headline.kind === 'llm_judge' ? ", a judge's opinion" : '';
  const counts = [failed !== null && `${formatCount(failed)} failed`, errored > 0 && `${formatCount(errored)} errored`];
  const said = counts.filter(Boolean).join(' and ');
  const apart = headline.usable === false ? ' that are at hand, and that do not give this score' : '';
  const fate = samples > 0 && said ? ` Of ${plural(samples, 'sample')}${apart}, ${said}.` : '';
  return `It scores ${format(headline.value)} on ${dataset} (${headline.id}${opinion}${interval}).${fate}`;
}

function opening({ report, datasets }: ReportView): Block {
  const broken = datasets.filter((own) => own.broken).length;
  const cautions = [
    report.status === 'running' ? 'Still running' : report.status !== 'completed' && `Unfinished: ${report.status}`,
    report.superseded_by && 'Superseded',
    report.archived && 'Archived',
    broken > 0 && (datasets.length > 1 ? `Looks broken on ${plural(broken, 'dataset')}` : 'Looks like a broken job'),
  ].filter(Boolean);
  const [headline, ...grounds] =
    datasets.length > 0 && datasets.length <= 3
      ? datasets.map(outcome)
      : [`It ran on ${plural(datasets.length, 'dataset')}.`];
  const tone = cautions.length > 0 ? 'open' : 'plain';
  return { kind: 'verdict', tone, label: cautions.join('. ') || 'Completed', headline: headline!, grounds };
}

/** The datasets that have one metric as their headline, and its subsets where there is only one of them. */
interface Charted {
  own: ViewedMetric[];
  subsets: SubsetValue[];
}

export async function chartedValues(db: Reader, opened: OpenTask, { datasets }: ReportView): Promise<Charted[]> {
  const headlines = datasets.flatMap(({ headline }) => headline ?? []);
  const charted: Charted[] = [];
  for (const [id, own] of [...groupBy(headlines, ({ id }) => id)].slice(0, MOST_CHARTED))
    charted.push({ own, subsets: own.length === 1 ? await subsetsOf(db, opened, own[0]!.dataset, id) : [] });
  return charted;
}

/** One dataset by its subsets, or several side by side. Only values of one metric share an axis. */
function charts(groups: Charted[]): Block[] {
  return groups.flatMap(({ own, subsets }) => {
    const { id, dataset } = own[0]!;
    const all = [...own, ...subsets.map((subset) => ({ dataset, ...subset }))];
    const sign = own[0]!.direction === 'lower' ? -1 : 1;
    const scored = all.filter(({ value }) => value !== null).sort((a, b) => sign * (a.value! - b.value!));
    const format = columnFormat(
      scored.map(({ value }) => value),
      id,
    );
    const cut = scored.length > MOST_CHARTED ? ` The weakest ${MOST_CHARTED} of ${formatCount(scored.length)}.` : '';
    return intervals({
      ...{ title: id, metric: id, note: `${scored.some(({ ci }) => ci) ? 'Lines are 95% intervals.' : ''}${cut}` },
      rows: scored.slice(0, MOST_CHARTED).map(({ dataset, subset, value, ci, n }) => ({
        ...{ name: subset ?? dataset, value: value!, ci, tone: 'plain' },
        text: format(value) + (n === null ? '' : ` (n ${formatCount(n)})`),
      })),
    });
  });
}

function sampleBlocks({ samples, total }: SamplePage): Block[] {
  const rows = samples.map(({ dataset, item, score, input, expected, output, error }) => [
    ...[dataset, item, formatValue(score)],
    ...[input, expected, error ?? output].map((text) => text ?? DASH),
  ]);
  return section('Failed and errored samples', [
    ...note(
      total > 0 ? `The first ${samples.length} of ${formatCount(total)}. Long text is cut.` : 'None is recorded.',
    ),
    ...table([['Dataset', 'Item', 'Score', 'Input', 'Expected', 'Output or error'], ...rows]),
  ]);
}

/** It holds sample text only if it is given `failures`. */
export function reportDocument(
  view: ReportView,
  charted: Charted[],
  set?: ReportOnSet,
  failures?: SamplePage,
): Document {
  const { facts, coverage, metrics, notes } = summariseReport(view.report);
  const { findings } = view.explanation;
  const told = findings.slice(0, MOST_FINDINGS);
  const sentences = told.map(
    (own) => `${view.datasets.length > 1 ? `${own.dataset}: ` : ''}${failures ? own.text : unquoted(own)}`,
  );
  const whole = [opening(view), ...charts(charted), ...table(metrics), ...list(notes)];
  return {
    title: `Evaluation report: ${view.report.system}`,
    blocks: [
      ...(set ? [...list(narrowingLines(set)), ...table(onSetRows(set)), ...section('The whole run', whole)] : whole),
      ...section('What stands out', [
        ...list(sentences),
        ...note(
          told.length < findings.length && `These are the first ${told.length} of ${formatCount(findings.length)}.`,
          !failures && told.some(({ kind }) => UNQUOTED[kind]) && "The samples' text is left out of this file.",
        ),
      ]),
      ...(failures ? sampleBlocks(failures) : []),
      ...section('Coverage, in items', table(coverage)),
      ...section('Record', list(facts.map(([label, value]) => `${label}: ${value}`))),
    ],
  };
}
