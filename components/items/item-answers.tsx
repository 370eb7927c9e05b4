import { SampleText } from '@/components/samples/sample-text';
import { scoreFormat } from '@/components/samples/score-format';
import { numeric, PlainTable } from '@/components/table/plain-table';
import { StatusBadge } from '@/components/ui/badge';
import type { Item } from '@/lib/services/views/items/types';
import { sampleHash, taskHref } from '@/lib/view/links';

export function ItemAnswers({ found: { answers, dataset, metric } }: { found: Item }) {
  const all = answers.flatMap(({ attempts }) => attempts);
  const format = scoreFormat(
    all.map(({ score }) => score),
    metric,
  );
  const isExtracted = all.some(
    ({ answer, output }) => typeof output === 'string' && answer !== null && !output.startsWith(answer.slice(0, 100)),
  );
  return (
    <PlainTable label="Answers" headings={['Arm', 'Outcome', numeric('Score'), isExtracted && 'Answer', 'Output']}>
      {answers.flatMap(({ label, attempts }) =>
        attempts.map(({ task_id, position, outcome, score, answer, output, error }, at) => (
          <tr key={`${task_id} ${position}`}>
            <th scope="row" className="w-80 wrap-anywhere">
              <a
                className="link-quiet font-medium"
                href={taskHref(task_id, { tab: 'samples', dataset, metric }) + sampleHash(`${dataset}:${position}`)}
              >
                {label}
              </a>
              {attempts.length > 1 && <span className="text-muted"> attempt {at + 1}</span>}
            </th>
            <td className="w-24">
              <StatusBadge status={outcome} />
            </td>
            <td className="num w-20">{format(score)}</td>
            {isExtracted && <td className="wrap-anywhere">{answer}</td>}
            <td className="min-w-48">
              <SampleText value={error ?? output} />
            </td>
          </tr>
        )),
      )}
    </PlainTable>
  );
}
