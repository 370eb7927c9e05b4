interface FrameworkEntry {
  /** Its folder in `lib/importers/`, and the prefix of its metrics. */
  id: string;
  /** As its makers write it. */
  title: string;
  /** Its metrics are a project's own, and carry no prefix. */
  hasBareMetrics?: true;
  /** Whatever their names, its scores lie between 0 and 1. */
  scoresRates?: true;
  /** The hidden folders and files that hold its results. A browser uploads no others. */
  hidden?: string[];
}

/**
 * Every framework whose files are read. Each is offered the files that those before it left.
 * The pages read this list too, so it holds names and no code.
 */
export const FRAMEWORKS = [
  // These have thousands of files, which the others are spared from opening.
  { id: 'harbor', title: 'Harbor' },
  { id: 'terminal-bench', title: 'Terminal-Bench' },
  { id: 'swe-bench', title: 'SWE-bench' },
  { id: 'inspect', title: 'Inspect' },
  { id: 'promptfoo', title: 'promptfoo' },
  { id: 'lm-evaluation-harness', title: 'lm-evaluation-harness' },
  { id: 'evh', title: 'evh', hasBareMetrics: true },
  { id: 'evalscope', title: 'EvalScope' },
  { id: 'opencompass', title: 'OpenCompass' },
  {
    id: 'deepeval',
    title: 'deepeval',
    scoresRates: true,
    hidden: ['.deepeval', '.latest_test_run.json', '.latest_run_full.json'],
  },
  { id: 'lighteval', title: 'lighteval' },
  { id: 'helm', title: 'HELM' },
  { id: 'every-eval-ever', title: 'Every Eval Ever' },
] as const satisfies FrameworkEntry[];

export type Framework = (typeof FRAMEWORKS)[number]['id'];

/** Those whose metrics carry their prefix. */
export const PREFIXING_FRAMEWORKS = FRAMEWORKS.filter((framework) => !('hasBareMetrics' in framework));

export const scoresRates = (framework: string | null) =>
  FRAMEWORKS.some((entry: FrameworkEntry) => entry.id === framework && entry.scoresRates);

export const HIDDEN_RESULTS = FRAMEWORKS.flatMap(({ hidden = [] }: FrameworkEntry) => hidden);

/** For a sentence: "Inspect, promptfoo or evh". */
export function frameworkTitles(lastJoint: 'and' | 'or', among: readonly FrameworkEntry[] = FRAMEWORKS): string {
  const titles = among.map(({ title }) => title);
  return `${titles.slice(0, -1).join(', ')} ${lastJoint} ${titles.at(-1)}`;
}
