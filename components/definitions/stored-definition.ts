import { sendJson } from '@/components/ui/send-json';
import type { DefinitionKind } from '@/lib/domain/definitions';
import { apiHref, type Query } from '@/lib/view/links';

/** A definition as it was read. A write that names this version replaces nobody else's work. */
export interface Stored<Definition> {
  definition: Definition | null;
  version: string;
}

export const definitionHref = (kind: DefinitionKind, id: string, query?: Query) =>
  apiHref(['definitions', kind, id], query);

export const readStored = <Definition>(kind: DefinitionKind, id: string) =>
  sendJson<Stored<Definition>>('GET', definitionHref(kind, id));
