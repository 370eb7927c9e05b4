import { useRef, useState } from 'react';
import { useRefresh } from '@/components/address/use-refresh';
import { Refusal, sendJson } from '@/components/ui/send-json';
import type { DefinitionKind } from '@/lib/domain/definitions';
import { messageOf } from '@/lib/domain/errors';
import { definitionHref, readStored, type Stored } from './stored-definition';

interface Options {
  kind: DefinitionKind;
  id: string;
  /** What the form was filled in from. Without it the definition is new, and its id must be free. */
  from?: Stored<object>;
  /** The form's name for each field of the definition. */
  labels: Record<string, string>;
}

/** What someone else did while the form was open: the fields that they changed, or none where they deleted it. */
export type Conflict = { deleted: boolean; changes: [label: string, now: string][] };

function conflictOf(before: object, now: object | null, labels: Options['labels']): Conflict {
  const [was, is] = [new Map(Object.entries(before)), new Map(Object.entries(now ?? before))];
  const changes = [...new Set([...was.keys(), ...is.keys()])]
    .filter((key) => JSON.stringify(was.get(key)) !== JSON.stringify(is.get(key)))
    .map((key): [string, string] => [labels[key] ?? key, JSON.stringify(is.get(key)) ?? 'blank']);
  return { deleted: now === null, changes };
}

/** Saves and deletes a form's definition, never over another person's edit, and words the answers as the form does. */
export function useDefinition({ kind, id, from, labels }: Options) {
  const base = useRef(from);
  const theirs = useRef(from);
  const [isStored, setIsStored] = useState(Boolean(from?.definition));
  const [sending, setSending] = useState(false);
  const [refreshing, refresh] = useRefresh();
  const [said, setSaid] = useState<{ error?: string; notes?: string[]; conflict?: Conflict }>({});

  /** `goals.news.margin: must be at least 0` becomes `Margin: must be at least 0`. */
  function inFormWords(message: string): string {
    const owner = `${kind}.${id}`;
    if (!message.startsWith(owner)) return message;
    const [, key, cause] = /^(?:\.(\w+).*?)?: (.*)$/s.exec(message.slice(owner.length)) ?? [];
    if (!cause) return message;
    return key ? `${labels[key] ?? key}: ${cause}` : cause[0]!.toUpperCase() + cause.slice(1);
  }

  async function explain(failure: unknown) {
    const now =
      failure instanceof Refusal &&
      failure.code === 'changed' &&
      (await readStored<object>(kind, id).catch(() => null));
    if (!now) return setSaid({ error: inFormWords(messageOf(failure)) });
    theirs.current = now;
    setSaid({ conflict: conflictOf(base.current?.definition ?? {}, now.definition, labels) });
  }

  /** Gives the server's notes, or undefined if nothing was written. */
  async function write(method: 'PUT' | 'DELETE', definition?: object): Promise<string[] | undefined> {
    setSending(true);
    setSaid({});
    try {
      const href = definitionHref(kind, id, { create: base.current ? null : true });
      const { notes = [], version } = await sendJson<{ notes?: string[]; version: string }>(
        method,
        href,
        definition,
        base.current?.version,
      );
      if (definition) {
        base.current = { definition, version };
        setIsStored(true);
      }
      setSaid({ notes: notes.map(inFormWords) });
      refresh();
      return notes;
    } catch (failure) {
      await explain(failure);
    } finally {
      setSending(false);
    }
  }

  return {
    ...said,
    isStored,
    pending: sending || refreshing,
    refresh,
    save: (definition: object) => write('PUT', definition),
    remove: () => write('DELETE'),
    refuse: (error: string) => setSaid({ error }),
    /** Lets the next save replace what the conflict showed. */
    overrule() {
      base.current = theirs.current;
    },
  };
}

export type DefinitionWriter = ReturnType<typeof useDefinition>;
