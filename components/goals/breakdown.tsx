import { heat } from '@/components/charts/heat';
import { PlainTable } from '@/components/table/plain-table';
import { NotMeasured } from '@/components/ui/empty';
import { Missing } from '@/components/ui/marks';
import type { Cell } from '@/lib/services/reading/arms/measure';
import type { BreakdownPages } from '@/lib/services/views/goals/page';
import type { Breakdown, Group } from '@/lib/services/views/goals/types';
import { columnFormat, formatCount, formatInterval, plural } from '@/lib/view/format';
import { evenWidth } from './even-width';

/** With more arms than this, and than slices, each arm is a row. */
const MOST_ARMS_ACROSS = 8;

/** `subset`, or the tag's name. */
export const breakdownName = (by: string) => by.replace(/^tag:/, '');

const sizeOf = (cell: Cell | null) => (typeof cell?.n === 'number' ? `n ${formatCount(cell.n)}` : '');

export function BreakdownTable({
  group,
  breakdown,
  pages,
}: {
  group: Group;
  breakdown: Breakdown;
  pages: BreakdownPages;
}) {
  const { arms, rows, rows_left_out } = breakdown;
  const name = breakdownName(breakdown.by);
  if (rows.length === 0)
    return (
      <NotMeasured>
        These arms have no {group.metric.id} by {name}.
      </NotMeasured>
    );
  const values = rows.flatMap((row) => row.cells.map((cell) => cell?.value));
  const format = columnFormat(values, group.metric.id);
  const padded = evenWidth(rows.flatMap((row) => row.cells.map(sizeOf)));
  const roleOf = (label: string) =>
    (['recommended', 'leader', 'baseline'] as const).filter((role) => group[role] === label).join(', ');
  const armLabel = (label: string) => (
    <>
      <span className="block font-normal text-muted">{roleOf(label)}</span>
      <span className={label === group.recommended ? 'text-good' : 'text-ink'}>{label}</span>
    </>
  );
  const armLines = arms.map((label) => ({ key: label, label: armLabel(label), depth: 0 }));
  const sliceLines = rows.map((row) => ({ key: row.name, label: row.name, depth: row.depth }));
  const armsDown = pages.arms.total > Math.max(MOST_ARMS_ACROSS, pages.slices.total);
  const [down, across] = armsDown ? [armLines, sliceLines] : [sliceLines, armLines];
  const cellAt = (line: number, column: number) =>
    (armsDown ? rows[column]!.cells[line] : rows[line]!.cells[column]) ?? null;
  return (
    <>
      <p className="text-muted wrap-anywhere">
        <code>{group.metric.id}</code> by {name} for every arm, each with its n. A stronger tint is a better value;
        small parts are noisy, and nothing here is tested.
        {rows_left_out > 0 && ` The rarest ${plural(rows_left_out, 'value')} of ${name} are left out.`}
      </p>
      <PlainTable
        className={across.length <= MOST_ARMS_ACROSS ? 'md:table-fixed' : undefined}
        label={`Breakdown by ${name}`}
        headings={[
          armsDown ? 'Arm' : name,
          ...across.map(({ label }) => ({ label, className: 'min-w-28 text-right wrap-anywhere' })),
        ]}
      >
        {down.map(({ key, label, depth }, line) => (
          <tr key={key}>
            <th
              scope="row"
              className="min-w-36 font-medium wrap-anywhere"
              style={{ paddingLeft: `${0.75 + depth}rem` }}
            >
              {label}
            </th>
            {across.map(({ key }, column) => {
              const cell = cellAt(line, column);
              return (
                <td
                  key={key}
                  className="num"
                  title={cell?.ci ? `95% interval ${formatInterval(cell.ci, format)}` : undefined}
                  style={cell ? heat(cell.value, pages.extent, group.metric.better) : undefined}
                >
                  {cell ? format(cell.value) : <Missing />}
                  <span className="pl-1 text-[11px]"> {padded(sizeOf(cell))}</span>
                </td>
              );
            })}
          </tr>
        ))}
      </PlainTable>
    </>
  );
}
