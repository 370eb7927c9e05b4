import { setImmediate as nextTurn } from 'node:timers/promises';
import { type ReactNode, Suspense } from 'react';
import type { PageContext } from './dashboard-page';

type Reader = Pick<PageContext['db'], 'all' | 'get' | 'list'>;

interface Props {
  db: Reader;
  render: (db: Reader) => Promise<ReactNode>;
}

/** SQLite answers without ever yielding, so the rest of the page would not be sent in the meantime. */
const yielding = (db: Reader): Reader => ({
  list: db.list,
  all: (query, how) => nextTurn().then(() => db.all(query, how)),
  get: (query) => nextTurn().then(() => db.get(query)),
});

const Part = ({ db, render }: Props) => render(yielding(db));

/** A part that follows the rest of its page. A problem in it is an error, so the page must have checked its query. */
export function Deferred({ db, render }: Props) {
  return (
    <Suspense>
      <Part db={db} render={render} />
    </Suspense>
  );
}
