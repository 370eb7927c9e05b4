import { Sheet } from '@/components/table/sheet';
import { Checkbox, Field, Input, Select } from '@/components/ui/field';
import type { TableOptions } from '@/lib/importers/format';
import type { TablePreview } from '@/lib/importers/table/preview';
import { type ColumnUse, mapTarget, ROLES } from '@/lib/importers/table/uses';
import { LAYOUTS, type Layout } from '@/lib/importers/table-layouts';

const CHOICES = ['metric', 'correct', 'cost_usd', 'latency_ms', 'tag', 'setting', ...ROLES, 'ignored'] as const;
type Choice = (typeof CHOICES)[number];

/** Uses that follow from a column's content, and so are shown but not offered. */
const FOUND_USES = new Map<ColumnUse, string>([
  ['scores', 'metrics'],
  ['tags', 'tags'],
  ['seed', 'seed'],
  ['explanation', 'explanation'],
  ['explanations', 'explanations'],
  ['turns', 'conversation'],
  ['n', 'item count'],
  ['empty', 'empty'],
  ['verdict', 'verdict'],
  ['systems', 'one system'],
  ['datasets', 'one dataset'],
]);

interface Props {
  table: TablePreview;
  /** Its card holds several files. */
  isNamed: boolean;
  choices: TableOptions;
  disabled: boolean;
  onChange(choices: TableOptions): void;
}

/** A table's first rows, under a menu for each column that says how it is read. */
export function ColumnMapper({
  table: { file, headerRow, columns, verdicts, rows },
  isNamed,
  choices,
  disabled,
  onChange,
}: Props) {
  const mapped = Object.entries(choices.map ?? {});
  const lacking = (['system', 'dataset'] as const).filter(
    (role) => columns.length > 0 && !columns.some(({ use }) => use === role || use === `${role}s`),
  );
  const passing = choices.correct ?? verdicts.filter(({ passes }) => passes).map(({ word }) => word);

  function assign(column: TablePreview['columns'][number], use: Choice) {
    const others = mapped.filter(([, label]) => label !== column.label);
    const map = Object.fromEntries([...others, [mapTarget(use, column.name), column.label]]);
    onChange({ ...choices, map, ...((use === 'system' || use === 'dataset') && { [use]: undefined }) });
  }

  return (
    <>
      {isNamed && <h4 className="font-medium wrap-anywhere">{file}</h4>}
      <div className="flex flex-wrap gap-x-6 gap-y-2">
        {lacking.map((role) => (
          <Field key={role} inline label={`The ${role} of every row`}>
            <Input
              value={choices[role] ?? ''}
              placeholder="Type a name"
              className="w-56"
              disabled={disabled}
              onChange={({ target }) => onChange({ ...choices, [role]: target.value || undefined })}
            />
          </Field>
        ))}
        {headerRow !== null && (
          <Field inline label="Header row">
            <Input
              type="number"
              min={1}
              defaultValue={headerRow}
              className="w-20"
              disabled={disabled}
              onChange={({ target }) =>
                onChange({
                  ...choices,
                  headerRow: target.validity.valid ? target.valueAsNumber || undefined : undefined,
                })
              }
            />
          </Field>
        )}
        <Field inline label="Read as missing">
          <Input
            defaultValue={choices.missing?.join(' ')}
            placeholder="Such as -1 or ERROR"
            className="w-44"
            disabled={disabled}
            onChange={({ target }) => onChange({ ...choices, missing: target.value.split(/[\s;]+/).filter(Boolean) })}
          />
        </Field>
        <Field inline label="Layout">
          <Select
            value={choices.layout ?? ''}
            disabled={disabled}
            onChange={({ target }) =>
              onChange({ ...choices, layout: (target.value || undefined) as Layout | undefined })
            }
          >
            <option value="">as guessed</option>
            {LAYOUTS.map((layout) => (
              <option key={layout} value={layout}>
                {layout.replaceAll('-', ' ')}
              </option>
            ))}
          </Select>
        </Field>
      </div>
      {verdicts.length > 0 && (
        <fieldset className="flex flex-wrap items-center gap-x-4 gap-y-1" disabled={disabled}>
          <legend className="float-left text-muted">Counts as a pass</legend>
          {verdicts.map(({ word }) => (
            <Checkbox
              key={word}
              checked={passing.includes(word)}
              onChange={({ target }) =>
                onChange({
                  ...choices,
                  correct: target.checked ? [...passing, word] : passing.filter((other) => other !== word),
                })
              }
            >
              {word}
            </Checkbox>
          ))}
        </fieldset>
      )}
      <Sheet label={`First rows of ${file}`}>
        <thead>
          <tr>
            {columns.map((column) => {
              const chosen = CHOICES.find((use) => choices.map?.[mapTarget(use, column.name)] === column.label);
              return (
                <th key={column.label} scope="col">
                  <span className="mb-1 block max-w-56 truncate text-ink">{column.label}</span>
                  <Select
                    aria-label={`Read ${column.label} as`}
                    className="w-28"
                    value={chosen ?? column.use}
                    disabled={disabled}
                    onChange={({ target }) => assign(column, target.value as Choice)}
                  >
                    {FOUND_USES.has(column.use) && (
                      <option value={column.use} disabled>
                        {FOUND_USES.get(column.use)}
                      </option>
                    )}
                    {CHOICES.map((use) => (
                      <option key={use}>{use}</option>
                    ))}
                  </Select>
                </th>
              );
            })}
          </tr>
        </thead>
        <tbody>
          {[...rows.entries()].map(([number, cells]) => (
            <tr key={number}>
              {columns.map(({ label, use }, at) => (
                <td key={label} className={use === 'ignored' ? 'text-muted line-through' : undefined}>
                  <div className="max-w-56 truncate tabular-nums">{cells[at]}</div>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </Sheet>
    </>
  );
}
