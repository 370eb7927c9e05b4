import { createHash } from 'node:crypto';
import type { Reader } from '@/db/executor';
import { readDefinitions } from '@/db/queries/definitions';
import type { DefinitionKind } from '@/lib/domain/definitions';
import { Problem } from '@/lib/domain/errors';

/** Changes whenever the definition does. Having none is a version too, so that two people cannot both be the first. */
export const versionOf = (definition: unknown) =>
  createHash('sha256')
    .update(JSON.stringify(definition ?? null))
    .digest('hex')
    .slice(0, 16);

export const versioned = <Definition>(definition: Definition | null) => ({
  definition,
  version: versionOf(definition),
});

export const readVersioned = async (db: Reader, kind: DefinitionKind, id: string) =>
  versioned((await readDefinitions(db))[kind].get(id) ?? null);

/** Refuses a write that was made from another version than the stored one. `*` stands for any that is stored. */
export async function requireVersion(db: Reader, kind: DefinitionKind, id: string, versions?: string[]): Promise<void> {
  if (!versions) return;
  const { definition, version } = await readVersioned(db, kind, id);
  if (versions.includes(version) || (definition && versions.includes('*'))) return;
  throw new Problem('changed', `${kind}.${id} has been ${definition ? 'changed' : 'deleted'} since it was read.`);
}
