import { FoldedText } from '@/components/samples/sample-text';
import { numeric, PlainTable } from '@/components/table/plain-table';
import { Missing } from '@/components/ui/marks';
import type { JudgeAgreement } from '@/lib/services/views/agreement/types';
import { columnFormat } from '@/lib/view/format';
import { sampleHash, taskHref } from '@/lib/view/links';

export function Disagreements({ found }: { found: JudgeAgreement }) {
  const { report_id, dataset, judge: metric, disagreements, graded, classes } = found;
  const format = columnFormat(disagreements.flatMap(({ judge, human }) => [judge, human]));
  const nameOf = (score: number) => (graded ? format(score) : classes[Math.sign(score)]);
  const hasNotes = disagreements.some(({ note }) => note !== null);
  const samples = taskHref(report_id, { tab: 'samples', dataset, metric });
  return (
    <PlainTable
      label="Disagreements"
      headings={[
        'Item',
        numeric('Judge'),
        numeric('Label'),
        'Input',
        'Output',
        "The judge's reasoning",
        hasNotes && 'Note',
      ]}
    >
      {disagreements.map(({ position, item, subset, judge, human, input, output, reasoning, author, note }) => (
        <tr key={position} className="*:align-top">
          <th scope="row" className="max-w-48 font-normal wrap-anywhere">
            <a className="link" href={samples + sampleHash(`${dataset}:${position}`)}>
              {subset ? `${subset} / ${item}` : item}
            </a>
          </th>
          <td className="num">{nameOf(judge)}</td>
          <td className="num" title={author ?? undefined}>
            {nameOf(human)}
          </td>
          {Object.entries({ input, output }).map(([name, text]) => (
            <td key={name} className="max-w-80 min-w-48">
              <div dir="auto" className="line-clamp-3 wrap-anywhere">
                {text ?? <Missing reason="Not recorded" />}
              </div>
            </td>
          ))}
          <td className={reasoning === null ? undefined : 'min-w-64'}>
            {reasoning === null ? <Missing reason="Not recorded" /> : <FoldedText text={reasoning} />}
          </td>
          {hasNotes && <td className="max-w-64 min-w-40 wrap-anywhere">{note}</td>}
        </tr>
      ))}
    </PlainTable>
  );
}
