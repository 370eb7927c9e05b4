/** The families that the project sorts its systems into, for the views that filter or group by them. */
import { z } from 'zod';
import type { RunRow } from '@/db/rows';
import { Problem } from '@/lib/domain/errors';
import { nearestHint } from '@/lib/domain/nearest';
import { familiesIn, membersOf, type Systems } from '@/lib/domain/systems';
import type { PeriodArms } from './arms/period-arms';

export const familiesSchema = z.array(z.string()).describe("What the query's `family` can be.");

/** The systems of the family that a query names; undefined where it names none. */
export function systemsOfFamily(systems: Systems, family: string | undefined): string[] | undefined {
  if (family === undefined) return undefined;
  const members = membersOf(systems, family);
  if (members.length > 0) return members;
  const hint = nearestHint(family, familiesIn(systems));
  throw new Problem('invalid', `family: no system is in the family ${JSON.stringify(family)}.${hint}`, {
    field: 'family',
  });
}

export function armsOfFamily(all: PeriodArms, systems: Systems, family: string | undefined): PeriodArms {
  if (family === undefined) return all;
  const members = new Set(systemsOfFamily(systems, family));
  const isMember = ({ system }: RunRow) => members.has(system);
  const arms = [...all.arms].map(([dataset, own]) => [dataset, own.filter(({ runs }) => isMember(runs[0]))] as const);
  return { ...all, runs: all.runs.filter(isMember), arms: new Map(arms.filter(([, own]) => own.length > 0)) };
}
