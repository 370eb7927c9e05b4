/** A named list of items, as it was when someone saved it. */
import { z } from 'zod';
import { storedName } from './names';

export const setOriginSchema = z.object({
  report: z.string().nullable().describe('The task whose samples were selected; null for items across arms.'),
  filter: z.record(z.string(), z.union([z.string(), z.number()])).describe('The filters that made the selection.'),
  picked: z.boolean().describe('The items were picked one by one from what the filters left.'),
});
export type SetOrigin = z.infer<typeof setOriginSchema>;

export const setPartSchema = z.object({
  dataset: z.string(),
  items: z.int().min(1),
  failed: z.int().min(0).describe('Those that failed or errored when the set was saved.'),
  metric: z.string().nullable().describe('What they were judged on.'),
  tasks: z.array(z.string()).describe('The tasks that the ids are taken from.'),
  framework: z.string().nullable(),
  revision: z.string().nullable(),
  test: z.string().nullable(),
  unstable_ids: z.boolean().describe('The ids are places in an order that another run need not share.'),
});
export type SetPart = z.infer<typeof setPartSchema>;

export const setSummarySchema = z.object({
  name: storedName,
  created_at: z.iso.datetime(),
  origin: setOriginSchema,
  datasets: z.array(setPartSchema).min(1),
});
export type SetSummary = z.infer<typeof setSummarySchema>;

export const setMemberSchema = z.object({
  dataset: z.string(),
  subset: z.string().nullable(),
  item: z.string(),
  /** A fingerprint of its question, which finds it in a run that numbers items otherwise. */
  content: z.union([z.string(), z.number()]).nullable(),
  failed: z.boolean(),
});
export type SetMember = z.infer<typeof setMemberSchema>;

export interface SavedSet extends SetSummary {
  members: SetMember[];
}

export const sizeOfSet = ({ datasets }: SetSummary) => datasets.reduce((sum, { items }) => sum + items, 0);

export const isWhole = (set: SavedSet) =>
  set.members.length === sizeOfSet(set) &&
  set.datasets.every(
    ({ dataset, items }) => set.members.filter((member) => member.dataset === dataset).length === items,
  );

export const BY_CHANCE =
  'Items chosen for failing improve by chance alone when they are run again, and this leaves out any that broke elsewhere. Judge a change on the whole dataset.';
