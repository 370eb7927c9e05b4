/**
 * A write that is too large for one transaction holds its task, and lets go of the store between steps. What the steps
 * add lies past the end of the task's runs, where nobody reads, until the last one takes it in.
 */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Db, Reader, Writer } from '@/db/executor';
import { eraseHold, readHold, writeHold } from '@/db/queries/holds';
import { readRuns } from '@/db/queries/runs';
import type { TaskRow } from '@/db/rows';
import { Problem } from '@/lib/domain/errors';
import { requireTask } from '@/lib/services/reading/task/find';
import { eraseLeftovers } from './erase';
import { type Step, spaced } from './pace';

/** Each step renews a hold. One that lapses belongs to a process that has died. */
const HOLD_MS = 30_000;
const RENEW_AFTER_MS = 5_000;
const LOOK_EVERY_MS = 25;

export interface Hold {
  task: TaskRow;
  step: Step;
  /** The step that shows what the others wrote, and ends the hold. */
  lastStep: Step;
  /** To be called now and then in long work that takes no step. */
  keep(): Promise<void>;
}

/** Waits until no live process holds the task. */
export async function untilFree(db: Reader, taskKey: number): Promise<void> {
  while (((await readHold(db, taskKey)) ?? 0) > Date.now()) await sleep(LOOK_EVERY_MS);
}

async function take(db: Db, id: string) {
  for (;;) {
    const { task, lapsesAt } = await db.write(async (tx) => {
      const task = await requireTask(tx, id);
      if (((await readHold(tx, task.key)) ?? 0) > Date.now()) return { task };
      const lapsesAt = Date.now() + HOLD_MS;
      await writeHold(tx, task.key, lapsesAt);
      return { task, lapsesAt };
    }, id);
    if (lapsesAt) return { task, lapsesAt };
    await untilFree(db, task.key);
  }
}

/** Runs `work` while no other push or finish can change the task. Unless it takes its last step, nothing of it stays. */
export async function holding<Result>(db: Db, id: string, work: (hold: Hold) => Promise<Result>): Promise<Result> {
  let { task, lapsesAt } = await take(db, id);
  let isHeld = true;
  // Ending a task changes the rows of other runs of its arms too, so the last step takes the whole store's lock.
  const [writeOwn, writeAny] = [spaced((own) => db.write(own, id)), spaced(db.write)];

  /** Whoever takes a lapsed hold over gives it a later time, so the time also says whose it is. */
  async function requireHeld(tx: Writer): Promise<void> {
    if ((await readHold(tx, task.key)) === lapsesAt) return;
    await requireTask(tx, id);
    throw new Problem('unavailable', `Task ${id} changed while this request was being stored. Send it again.`);
  }

  const step: Step = async (own) => {
    let renewed = lapsesAt;
    const result = await writeOwn(async (tx) => {
      await requireHeld(tx);
      const result = await own(tx);
      // Only now, as the wait for the lock and the work may each have taken longer than a hold lasts.
      renewed = Date.now() + HOLD_MS;
      await writeHold(tx, task.key, renewed);
      return result;
    });
    lapsesAt = renewed;
    return result;
  };
  const lastStep: Step = async (own) => {
    const result = await writeAny(async (tx) => {
      await requireHeld(tx);
      await eraseHold(tx, task.key);
      return own(tx);
    });
    isHeld = false;
    return result;
  };
  const keep = async () => {
    if (Date.now() > lapsesAt - HOLD_MS + RENEW_AFTER_MS) await step(async () => {});
  };
  const clear = async () => eraseLeftovers(db, step, await readRuns(db, [task.key]));
  const giveUp = () => clear().then(() => lastStep(async () => {}));

  try {
    await clear();
    return await work({ task, step, lastStep, keep });
  } finally {
    // If the store fails here too, the hold lapses, and the next writer clears up.
    if (isHeld) await giveUp().catch(() => {});
  }
}

/** One transaction that adds to a task or ends it, once nobody holds it. `onlyTask` is that of `db.write`. */
export async function writeTask<Result>(
  db: Db,
  id: string,
  work: (tx: Writer, task: TaskRow) => Promise<Result>,
  onlyTask?: string,
): Promise<Result> {
  for (;;) {
    const outcome = await db.write(async (tx): Promise<{ heldKey: number } | { result: Result }> => {
      const task = await requireTask(tx, id);
      return (await readHold(tx, task.key)) ? { heldKey: task.key } : { result: await work(tx, task) };
    }, onlyTask);
    if ('result' in outcome) return outcome.result;
    await untilFree(db, outcome.heldKey);
    // Taking a lapsed hold clears what its process left.
    if (await readHold(db, outcome.heldKey)) await holding(db, id, async () => {});
  }
}
