import type { DefinitionKind } from './definitions';

/** How a name is known: from the team's provider, a token, or the machine's account. A local server knows `none`. */
export const SOURCES = ['sign-in', 'token', 'command', 'none'] as const;

/** Whoever does something that the store keeps a name for. */
export interface Actor {
  name: string;
  via: (typeof SOURCES)[number];
}

export const ACTIONS = ['archived', 'restored', 'deleted', 'added', 'edited', 'checked'] as const;
export type Action = (typeof ACTIONS)[number];

/** What an action can be done to. */
export type Subject = 'tasks' | 'sets' | DefinitionKind;
