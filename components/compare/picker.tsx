import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Field, Input, Select } from '@/components/ui/field';
import { QuerySelect } from '@/components/ui/query-controls';
import { Card, Section } from '@/components/ui/section';
import type { DatasetSummary } from '@/lib/services/reading/datasets';
import { FIRST_ARMS, withFirstArms } from '@/lib/services/views/goals/first-arms';
import type { GoalView } from '@/lib/services/views/goals/types';
import type { ListedTask } from '@/lib/services/views/tasks/list';
import { compareHref, compareSystemsHref } from '@/lib/view/links';

const SIDES = [
  ['a', 'A, the reference'],
  ['b', 'B, measured against it'],
] as const;

interface FormProps {
  /** Goes into the address as it is. */
  fixed: Record<string, string | undefined>;
  action: string;
  to?: string;
  children: ReactNode;
}

function PairForm({ fixed, action, to = compareHref(), children }: FormProps) {
  return (
    <form action={to} autoComplete="off" className="grid items-end gap-3 sm:grid-cols-[1fr_1fr_10rem]">
      {children}
      {Object.entries(fixed).map(
        ([name, value]) => value && <input key={name} type="hidden" name={name} value={value} />,
      )}
      <Button type="submit" variant="primary">
        {action}
      </Button>
    </form>
  );
}

interface ArmPickerProps {
  datasets: DatasetSummary[];
  view: GoalView;
}

/** Starts on the two best arms, which is the pair most often asked about. */
export function ArmPicker({ datasets, view }: ArmPickerProps) {
  const groups = view.groups.map(withFirstArms);
  const arms = groups.flatMap((group) => group.arms);
  const cut = view.groups.some((group) => group.arms.length > FIRST_ARMS);
  return (
    <Section
      title="Two arms of a dataset"
      note={`Their repeated runs are pooled, as in a ranking.${cut ? ` The best ${FIRST_ARMS} are listed; select others in the dataset's ranking.` : ''}`}
    >
      <Card className="flex flex-col gap-3">
        <QuerySelect
          name="dataset"
          label="Dataset"
          value={view.id}
          options={datasets.map(({ name }) => ({ value: name, label: name }))}
        />
        {arms.length < 2 ? (
          <p className="text-muted">This dataset has fewer than two arms in the period.</p>
        ) : (
          <PairForm
            key={view.id}
            fixed={{ dataset: view.id, scope: 'arm', ...view.period.query }}
            action="Compare arms"
          >
            {SIDES.map(([name, label], place) => (
              <Field key={name} label={label}>
                <Select name={name} defaultValue={arms[place]!.task_id}>
                  {groups.map((group) => (
                    <optgroup key={group.title} label={group.title}>
                      {group.arms.map((arm) => (
                        <option key={arm.label} value={arm.task_id}>
                          {group.scoring ? `${arm.label} (${group.scoring})` : arm.label}
                        </option>
                      ))}
                    </optgroup>
                  ))}
                </Select>
              </Field>
            ))}
          </PairForm>
        )}
      </Card>
    </Section>
  );
}

export function SystemPicker({ systems, period }: { systems: string[]; period: FormProps['fixed'] }) {
  return (
    <Section title="Two systems" note="On every dataset that they share, and on their mean over those.">
      <Card>
        <PairForm fixed={period} action="Compare systems" to={compareSystemsHref()}>
          {SIDES.map(([name, label]) => (
            <Field key={name} label={`System ${label}`}>
              <Input name={name} required list="known-systems" placeholder="System name" />
            </Field>
          ))}
        </PairForm>
        <datalist id="known-systems">
          {systems.slice(0, FIRST_ARMS).map((system) => (
            <option key={system} value={system} />
          ))}
        </datalist>
      </Card>
    </Section>
  );
}

export function TaskPicker({ recent, query }: { recent: ListedTask[]; query: Record<string, string | undefined> }) {
  return (
    <Section title="Any two tasks" note="Choose from the latest, or paste an id.">
      <Card>
        <PairForm key={`${query.a}\n${query.b}`} fixed={{ tz: query.tz }} action="Compare tasks">
          {SIDES.map(([name, label]) => (
            <Field key={name} label={`Task ${label}`}>
              <Input name={name} required list="recent-tasks" defaultValue={query[name]} placeholder="Task id" />
            </Field>
          ))}
        </PairForm>
        <datalist id="recent-tasks">
          {recent.map(({ id, system, datasets }) => (
            <option key={id} value={id}>
              {system} on {datasets[0]?.name}
              {datasets.length > 1 && ' and more'}
            </option>
          ))}
        </datalist>
      </Card>
    </Section>
  );
}
