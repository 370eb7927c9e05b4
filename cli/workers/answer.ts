import { connect } from '@/db/connect';
import type { Db, Reader } from '@/db/executor';
import { QUESTIONS, type Question } from '@/lib/services/answers/questions';
import { workOut } from '@/lib/services/answers/work-out';
import { keepPartsFor } from '@/lib/services/reading/parts';
import { VIEWS } from '@/lib/services/views/registry';
import { serveJobs } from '../worker';

let db: Db | undefined;
let snapshot: Reader;

/** One reader for all the snapshots, as what is kept between questions is kept by reader. */
const reader: Reader = {
  all: (query, how) => snapshot.all(query, how),
  get: (query) => snapshot.get(query),
  list: (values) => snapshot.list(values),
};

keepPartsFor(reader);

// Most visits begin here, and it loads what most other questions need.
await QUESTIONS.overviewAtOnce();

serveJobs<Question>(async (question) => {
  db ??= await connect(process.env.STEELYARD_DB!);
  return db.snapshot((moment) => {
    snapshot = moment;
    return workOut(reader, question);
  });
});

// So that no question has to wait for its code.
for (const load of [...Object.values(QUESTIONS), ...VIEWS.map((view) => view.load)]) await load();
