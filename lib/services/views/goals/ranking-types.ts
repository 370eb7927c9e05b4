/** What the goal and dataset views hold. Pages, routes and commands all show these. */
import { z } from 'zod';
import { BROKEN, type Broken } from '@/lib/domain/broken';
import { settingChoiceSchema } from '@/lib/services/reading/arms/differing';
import { metricChoiceSchema } from '@/lib/services/reading/arms/readings';
import { sliceRowSchema } from '@/lib/services/reading/arms/subsets';
import { evidenceSchema, intervalSchema, runMarkSchema, weighedAxisSchema } from '@/lib/services/reading/schemas';

export const armStatusSchema = z.enum(['leader', 'contender', 'behind', 'undecided', 'untested', 'out']);
export type ArmStatus = z.infer<typeof armStatusSchema>;

export const openVerdictSchema = z.object({
  not_ruled_out: z.array(z.string()).describe('The arms that may be better than the front-runner by the margin.'),
  at_stake: z
    .number()
    .nullable()
    .describe('The most that choosing the front-runner could give up; null where no test bounds it.'),
  items_needed: z
    .number()
    .nullable()
    .describe('About how many items in all would settle it, if the gaps stay as they are.'),
  times_the_items: z
    .number()
    .nullable()
    .describe("The same as a multiple of today's items, for results that state no n."),
});

export const axisSchema = weighedAxisSchema
  .pick({ metric: true, stat: true })
  .extend(metricChoiceSchema.omit({ id: true }).shape)
  .extend({
    label: z.string().describe('`mean cost`, `p95 latency`, `mean false_alarm`.'),
    limit: z.union([z.number(), z.literal('baseline')]).nullable(),
    limit_value: z.number().nullable().describe("Where to draw the limit: the number itself, or the baseline's value."),
    frontier: z
      .array(z.string())
      .describe(
        'Labels of the arms that no other beats on both this and the deciding metric, best on this axis first.',
      ),
  });
export type Axis = z.infer<typeof axisSchema>;

export const rankingRowSchema = z.object({
  label: z.string().describe("Unique in its group: the system's name, with what differs where arms share one."),
  system: z.string(),
  family: z.string().nullable(),
  task_id: z
    .string()
    .describe('The latest run used, which stands for the arm: `/compare?a=…&b=…&dataset=…&scope=arm`.'),
  runs: z.array(z.string()).describe('The task ids of the runs that give the value, latest first.'),
  runs_left_out: z.number().describe('Runs of this arm that were smaller or unfinished, and so not used.'),
  runs_before_change: z
    .array(z.string())
    .describe('The task ids of its runs from before its last real change, which are not used.'),
  measured_at: z.number().describe('When the latest run used started, in epoch milliseconds.'),
  rank: z
    .number()
    .nullable()
    .describe('Equal values share a rank. Null for an arm that is out, and where no direction is known.'),
  value: z.number().nullable(),
  n: z.number().nullable(),
  ci: intervalSchema.nullable(),
  hits: z.number().nullable().describe('How many of the n items scored 1, where the scores are 0 or 1.'),
  coverage: z.number().nullable().describe("n over the group's largest n."),
  status: armStatusSchema,
  evidence: evidenceSchema.describe(
    'Of its test against the leader; for the leader, the strongest that it had. Null is untested.',
  ),
  reason: z.string().describe('One or two sentences on why it has this status.'),
  shared: z.number().nullable().describe('This arm minus the leader, on the items that they share.'),
  difference: z.number().nullable(),
  difference_ci: intervalSchema.nullable(),
  p: z.number().nullable().describe('Against the leader, unadjusted.'),
  p_noninferior: z.number().nullable(),
  items_needed: z
    .number()
    .nullable()
    .describe('For an undecided arm: about how many items in all would settle it, if the gap stays as it is.'),
  weighed: z.array(z.number().nullable()).describe("In the order of the group's `axes`; null where not measured."),
  settings: z.record(z.string(), z.string()).describe("Its values of the group's `differing` settings, in words."),
  broken: z
    .array(z.object({ task_id: z.string(), cause: z.enum(Object.keys(BROKEN) as Broken[]) }))
    .describe('Those of its runs that look broken, latest first.'),
  cost_estimated: z.boolean().describe('Its cost comes, at least in part, from its tokens and a price.'),
  marks: z.array(runMarkSchema).describe('Why the value is not comparable with public leaderboards.'),
});
export type RankingRow = z.infer<typeof rankingRowSchema>;

/** What the recommended arm changes against another one. */
export const savingSchema = z.object({
  against: z.enum(['leader', 'baseline']),
  label: z.string(),
  difference: z.number().nullable().describe('Recommended minus the other, on the deciding metric.'),
  axes: z
    .array(
      z.object({
        metric: z.string(),
        label: z.string(),
        from: z.number(),
        to: z.number(),
        change: z.number().nullable(),
      }),
    )
    .describe(
      'Only the axes that both have. `change` is a share of `from`, so -0.8 is 80% less; null where `from` is 0.',
    ),
});
export type Saving = z.infer<typeof savingSchema>;

export const breakdownSchema = z.object({
  by: z.string().describe('`subset` or `tag:NAME`.'),
  arms: z
    .array(z.string())
    .describe('The labels of the arms shown: the best few, the recommended arm and the baseline.'),
  rows: z
    .array(sliceRowSchema)
    .describe('`cells` follow `arms`; null is not measured. Nested subsets come parent first, with `depth` from 0.'),
  rows_left_out: z.number().describe('Tag values beyond the limit of rows, the rarest ones.'),
});
export type Breakdown = z.infer<typeof breakdownSchema>;

/** Arms that can be ranked together. */
export const groupSchema = z.object({
  dataset: z.string(),
  title: z
    .string()
    .describe("The dataset, with what sets this group apart from the dataset's others. Unique in the view."),
  separate_because: z
    .string()
    .nullable()
    .describe("Why it is not ranked with the dataset's other groups; null where there are none."),
  framework: z.string().nullable(),
  revision: z.string().nullable(),
  scoring: z.string(),
  judge: z
    .object({ model: z.string().nullable(), validated: z.boolean() })
    .nullable()
    .describe("Set where a judge's opinion decides."),
  metric: metricChoiceSchema.extend({ description: z.string().nullable() }).describe('The deciding metric.'),
  leader: z.string().nullable().describe('Arm labels.'),
  recommended: z.string().nullable().describe('Null unless an arm is shown to be within the margin of every other.'),
  front_runner: z.string().nullable().describe('The recommended arm, else the leader.'),
  evidence: evidenceSchema.describe('The weakest among the tests against the leader; null where there was none.'),
  open: openVerdictSchema.nullable().describe('Set where the tests leave the verdict open.'),
  baseline: z.string().nullable(),
  margin: z.number().nullable().describe("On the deciding metric's scale; null with no leader."),
  margin_band: intervalSchema.nullable().describe("The values within the margin of the leader's, low end first."),
  reasons: z.array(z.string()).describe('The answer in plain sentences. The first is the headline.'),
  answer: z
    .object({ subject: z.string().nullable(), claim: z.string(), grounds: z.array(z.string()) })
    .describe(
      'The headline as the arm that it opens with and the rest; then the `reasons` other than savings and counts.',
    ),
  differing: z.array(z.string()).describe('The names of the settings that differ between its arms.'),
  setting_choices: z.array(settingChoiceSchema),
  savings: z.array(savingSchema),
  axes: z.array(axisSchema),
  unpriced: z.array(z.string()).describe('The systems that record tokens but have no cost and no price, best first.'),
  arms: z.array(rankingRowSchema).describe('Best first, then the arms that are out.'),
  best_over_time: z
    .array(z.object({ day: z.string(), value: z.number(), label: z.string() }))
    .describe('Each day on which the best value so far improved, among arms that are not out.'),
  breakdown: breakdownSchema.nullable().describe('Set when the query has `by`.'),
});
export type Group = z.infer<typeof groupSchema>;
