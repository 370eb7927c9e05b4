import { connect } from '@/db/connect';
import type { Db } from '@/db/executor';
import { type Change, makeChange } from '@/lib/services/changes/changes';
import { serveJobs } from '../worker';

let db: Db | undefined;

serveJobs<Change>(async (change) => {
  db ??= await connect(process.env.STEELYARD_DB!);
  return makeChange(db, change);
});
