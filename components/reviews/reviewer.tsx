'use client';

import { createContext, type ReactNode, use, useEffect, useState } from 'react';

const STORAGE_KEY = 'steelyard-reviewer';

interface Props {
  /** On a local server the viewer has no name. */
  viewer: { name: string | null; canReview: boolean };
  zone: string;
  children: ReactNode;
}

const Context = createContext({
  name: '',
  canReview: false,
  zone: 'UTC',
  /** Null where the server knows the name. */
  rename: null as ((name: string) => void) | null,
});

/** Tells the controls inside it who is reviewing. */
export function Reviewer({ viewer, zone, children }: Props) {
  const [remembered, setRemembered] = useState('');
  useEffect(() => setRemembered(localStorage.getItem(STORAGE_KEY) ?? ''), []);
  function rename(name: string) {
    setRemembered(name.trim());
    localStorage.setItem(STORAGE_KEY, name.trim());
  }
  const { name, canReview } = viewer;
  return (
    <Context value={{ name: name ?? remembered, canReview, zone, rename: name ? null : rename }}>{children}</Context>
  );
}

export const useReviewer = () => use(Context);
