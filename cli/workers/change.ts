import { dirname } from 'node:path';
import { connect } from '@/db/connect';
import type { Db } from '@/db/executor';
import { type Change, makeChange } from '@/lib/services/changes/changes';
import { removingOnExit } from '@/lib/services/writing/body-folder';
import { serveJobs } from '../worker';

let db: Db | undefined;

/** The form of `SentBody` that `withBody` gives a large one. */
const isBodyInFile = (value: unknown): value is { path: string } =>
  typeof value === 'object' && value !== null && 'size' in value && 'path' in value;

async function make(change: Change) {
  db ??= await connect(process.env.STEELYARD_DB!);
  return makeChange(db, change);
}

serveJobs<Change>((change) => {
  const body = change.args.find(isBodyInFile);
  // This process ends in the middle of a job when its server was killed, and so could not clear up.
  return body ? removingOnExit(dirname(body.path), () => make(change)) : make(change);
});
