/** One line for each term that a reader may not know. */
export const GLOSSARY = {
  arm: 'One system on one dataset, with the settings that change its answers. Repeated runs are one arm.',
  scoring: 'A later scoring of outputs that already exist: a rescore or a judge pass.',
  role: 'A metric decides if a goal ranks by it, weighs if a goal takes it into account, and otherwise describes.',
  n: 'The number of items with a score. Repeats of an item count once; errored and unscored items not at all.',
  coverage: 'The share of the items that have a score.',
  interval: 'The 95% confidence interval: the range of true values that these items are consistent with.',
  p: 'The chance of a gap at least this large if the two arms were equally good. A small p means a real gap.',
  p_noninferior: 'Tests whether the arm is within the margin of the leader. A small p means that it is.',
  paired: 'Arms are compared item by item, on only the items that both have.',
  unpaired: 'Arms are compared by their values and an n or standard error. That takes more items than pairing.',
  settled: 'An arm is shown to be within the margin of every other. A worse one passes at most 3% of the time.',
  open: 'No arm is shown to be within the margin of every other, so none is recommended.',
  holm: "Holm's correction raises the bar when many arms are tested at once, so that luck does not pass one.",
  margin: 'How far below the leader an arm may be and still count as just as good.',
  leader: 'The arm with the best value of the deciding metric.',
  contender: 'Shown to be no worse than every other arm by more than the margin.',
  behind: 'Significantly worse than the leader.',
  undecided: 'Neither shown to be worse nor shown to be within the margin. More items would settle it.',
  untested: 'Ranked by its reported value alone, because it or the leader has no per-item scores, n or standard error.',
  out: 'Not in the running: it breaks a limit, is unfinished or covers too few items.',
  recommended:
    'Of the arms shown to be within the margin of every other, the one that wins the tie-break: by default the cheapest.',
  frontier: 'The arms that no other arm beats on both axes at once.',
  change: 'A move that luck explains at most 5% of the time, counting every place in the series where one was sought.',
  median: 'The middle value: half are below it and half above.',
  primary: 'The metric that a dataset is ranked by when nobody chose one.',
  judge: "A judge model's opinion, not ground truth. It is validated once people's labels bear it out.",
  kappa: 'How far two raters agree beyond what chance would give: 1 is always, and 0 no more than chance.',
  rank_correlation: 'How alike two raters order the samples: 1 is the same order, and 0 no relation.',
} as const;

export type GlossaryTerm = keyof typeof GLOSSARY;
