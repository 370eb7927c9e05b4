import type { Command } from 'commander';
import { Problem } from '@/lib/domain/errors';
import { typedName } from '@/lib/domain/names';
import { validate } from '@/lib/domain/validate';
import reviews from '@/lib/services/views/reviews/reviews.view';
import { importedSentence } from '@/lib/view/review-text';
import { withExistingStore } from '../common';
import { print } from '../output';
import { describeView, printView } from '../view-command';

export function define(command: Command): void {
  describeView(command, reviews)
    .option('--import <file>', 'add the reviews of a filled-in download (CSV or xlsx), or of JSON Lines')
    .option('--author <name>', 'whose reviews those are')
    .action(async (id: string, options) => {
      if (!options.import) return printView(reviews, { ...options, id });
      if (!options.author) throw new Problem('invalid', 'Say whose reviews these are, with --author.');
      const author = validate(typedName, options.author, '--author');
      const { importReviews } = await import('@/lib/services/writing/reviews/sheet');
      const result = await withExistingStore(options.db, (db) => importReviews(db, id, options.import, author));
      print(options, result, () => [importedSentence(result)]);
    });
}
