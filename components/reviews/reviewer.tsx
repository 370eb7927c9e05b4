'use client';

import { createContext, type Dispatch, type ReactNode, type SetStateAction, use, useEffect, useState } from 'react';

const STORAGE_KEY = 'steelyard-reviewer';

interface Props {
  /** On a local server the viewer has no name. */
  viewer: { name: string | null; canReview: boolean };
  zone: string;
  children: ReactNode;
}

/** A change that the server refused. The reader may have moved on, so it is kept until they have seen to it. */
export interface Unsaved {
  /** The address of its sample's reviews. */
  url: string;
  what: string;
  error: string;
}

const Context = createContext({
  name: '',
  canReview: false,
  zone: 'UTC',
  /** Null where the server knows the name. */
  rename: null as ((name: string) => void) | null,
  unsaved: [] as Unsaved[],
  setUnsaved: (() => {}) as Dispatch<SetStateAction<Unsaved[]>>,
});

/** Tells the controls inside it who is reviewing. */
export function Reviewer({ viewer, zone, children }: Props) {
  const [remembered, setRemembered] = useState('');
  const [unsaved, setUnsaved] = useState<Unsaved[]>([]);
  useEffect(() => setRemembered(localStorage.getItem(STORAGE_KEY) ?? ''), []);
  function rename(name: string) {
    setRemembered(name.trim());
    localStorage.setItem(STORAGE_KEY, name.trim());
  }
  const { name, canReview } = viewer;
  return (
    <Context value={{ name: name ?? remembered, canReview, zone, unsaved, setUnsaved, rename: name ? null : rename }}>
      {children}
    </Context>
  );
}

export const useReviewer = () => use(Context);
