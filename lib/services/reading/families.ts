/** The families that the project sorts its systems into, for the views that filter or group by them. */
import { z } from 'zod';
import { Problem } from '@/lib/domain/errors';
import { nearestHint } from '@/lib/domain/nearest';
import { familiesIn, membersOf, type Systems } from '@/lib/domain/systems';
import { keepingArms, type PeriodArms } from './arms/period-arms';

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

export function armsOfFamily<All extends PeriodArms>(all: All, family: string | undefined): All {
  const members = systemsOfFamily(all.readings.systems, family);
  return members ? { ...all, ...keepingArms(all, ({ runs }) => members.includes(runs[0].system)) } : all;
}

/** The families that ran, whichever is chosen. */
export function familiesAmong({ runs, readings: { systems } }: PeriodArms): string[] {
  const ran = new Set(runs.map((run) => run.system));
  return familiesIn(new Map([...systems].filter(([id]) => ran.has(id))));
}

export const familyNotes = (family: string | undefined) => (family ? [`Only the ${family} family is ranked.`] : []);
