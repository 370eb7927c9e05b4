/** The demo's catalogue. Metrics that share their counts are listed together, by which way is better. */
const COUNTS = [
  { on: { arithmetic_400: 12, helpdesk_120: 2 }, measured: 14, higher: ['solved'] },
  {
    on: {
      ag_news_200: 48,
      cnn_dailymail_200: 121,
      dbpedia_280: 24,
      few_nerd_280: 24,
      scifact_200: 19,
      summeval_100: 30,
    },
    measured: 145,
    neutral: ['reasoning_tokens', 'truncated'],
  },
  {
    on: {
      ag_news_200: 48,
      cnn_dailymail_20: 1,
      cnn_dailymail_200: 147,
      cnn_dailymail_dm200: 4,
      dbpedia_280: 24,
      few_nerd_280: 24,
      orrery_triage_v1_labelled: 336,
      scifact_200: 19,
      summeval_100: 30,
    },
    measured: 242,
    lower: ['tokens_in', 'tokens_out'],
  },
  {
    on: {
      ag_news_200: 63,
      cnn_dailymail_20: 2,
      cnn_dailymail_200: 153,
      cnn_dailymail_dm200: 5,
      dbpedia_280: 29,
      few_nerd_280: 28,
      fleet_dedup_v1: 2,
      orrery_triage_v1_labelled: 336,
      scifact_200: 26,
      smoke_v1: 1,
      summeval_100: 41,
    },
    measured: 285,
    lower: ['latency_ms'],
  },
  {
    on: {
      ag_news_200: 63,
      cnn_dailymail_20: 2,
      cnn_dailymail_200: 153,
      cnn_dailymail_dm200: 5,
      dbpedia_280: 29,
      few_nerd_280: 28,
      orrery_triage_v1_labelled: 326,
      scifact_200: 26,
      smoke_v1: 1,
      summeval_100: 41,
    },
    measured: 281,
    lower: ['cost_usd'],
  },
  {
    on: { ag_news_200: 63, cnn_dailymail_20: 2, cnn_dailymail_200: 64, cnn_dailymail_dm200: 5, dbpedia_280: 29 },
    measured: 104,
    neutral: ['fmt_markdown'],
  },
  {
    on: { ag_news_200: 63, dbpedia_280: 29 },
    measured: 62,
    neutral: ['answer_words', 'correct_after_repair', 'fmt_verbose'],
  },
  {
    on: { ag_news_200: 63, dbpedia_280: 29, few_nerd_280: 28, scifact_200: 26, summeval_100: 41 },
    measured: 157,
    higher: ['parsed'],
  },
  { on: { ag_news_200: 63, dbpedia_280: 29, orrery_triage_v1_labelled: 336 }, measured: 145, higher: ['correct'] },
  { on: { ag_news_200: 7, dbpedia_280: 3 }, measured: 10, neutral: ['confidence'] },
  {
    on: { cnn_dailymail_200: 2 },
    measured: 0,
    higher: ['judge_gemma_l_unvalidated', 'judge_qwen_s_unvalidated', 'judge_score_unvalidated'],
  },
  { on: { cnn_dailymail_200: 29 }, measured: 0, higher: ['judge_anthropic_l', 'judge_openai_l', 'judge_won'] },
  { on: { cnn_dailymail_200: 58 }, measured: 0, higher: ['judge_gemma_l', 'judge_qwen_s', 'judge_score'] },
  {
    on: { cnn_dailymail_20: 1, cnn_dailymail_200: 9, cnn_dailymail_dm200: 4, summeval_100: 1 },
    measured: 15,
    neutral: ['input_truncated'],
  },
  {
    on: { cnn_dailymail_20: 2, cnn_dailymail_200: 64, cnn_dailymail_dm200: 5 },
    measured: 42,
    neutral: [
      'compression',
      'fmt_bullets',
      'fmt_label',
      'fmt_narration',
      'fmt_overlong',
      'fmt_paragraphs',
      'length_vs_reference',
      'reference_words',
      'summary_words',
    ],
    higher: ['concision', 'coverage', 'grounding', 'rouge1', 'rougeLsum'],
  },
  {
    on: { few_nerd_280: 28 },
    measured: 28,
    higher: ['f1', 'precision', 'recall', 'untyped_f1'],
    neutral: ['fn', 'fp', 'n_gold', 'n_predicted', 'tp', 'type_penalty', 'untyped_fn', 'untyped_fp', 'untyped_tp'],
  },
  { on: { fleet_dedup_v1: 1 }, measured: 1, higher: ['class_match', 'key_match'] },
  { on: { orrery_triage_v1_labelled: 107 }, measured: 32, lower: ['deferred'] },
  { on: { orrery_triage_v1_labelled: 230 }, measured: 60, lower: ['no_decision'] },
  {
    on: { orrery_triage_v1_labelled: 317 },
    measured: 64,
    lower: ['model_triage_cost', 'triage_cost', 'triage_cost_p10', 'triage_cost_p3'],
  },
  {
    on: { orrery_triage_v1_labelled: 336 },
    measured: 83,
    lower: [
      'escalated',
      'false_alarm',
      'false_dismiss',
      'model_escalated',
      'model_false_alarm',
      'model_false_dismiss',
      'table_miss',
    ],
    higher: ['model_correct', 'n_probes'],
  },
  { on: { scifact_200: 19 }, measured: 19, neutral: ['llm_named_unknown', 'llm_parsed'] },
  {
    on: { scifact_200: 26 },
    measured: 26,
    neutral: ['duplicate_ids', 'found_any', 'n_relevant', 'n_returned', 'rank_of_first', 'unknown_ids'],
    higher: ['mrr_10', 'ndcg_10', 'recall_10', 'recall_100'],
  },
  { on: { smoke_v1: 1 }, measured: 1, neutral: ['output_words'], higher: ['overlap_f1'] },
  { on: { summeval_100: 3 }, measured: 3, neutral: ['n_pairs', 'top1_chance'], higher: ['pair_agreement', 'top1'] },
  {
    on: { summeval_100: 35 },
    measured: 35,
    higher: [
      'rho',
      'rho_coherence',
      'rho_consistency',
      'rho_fluency',
      'rho_relevance',
      'tau',
      'tau_coherence',
      'tau_consistency',
      'tau_fluency',
      'tau_relevance',
    ],
    neutral: ['tie_rate'],
  },
];

const DECIDES = {
  correct: ['ag-news', 'dbpedia'],
  coverage: ['cnn'],
  f1: ['few-nerd'],
  ndcg_10: ['scifact'],
  tau: ['summeval'],
  triage_cost: ['triage'],
};

const WEIGHS = {
  cost_usd: ['ag-news', 'cnn', 'dbpedia', 'few-nerd', 'scifact', 'summeval', 'triage'],
  false_alarm: ['triage'],
  latency_ms: ['ag-news', 'cnn', 'dbpedia', 'few-nerd', 'scifact', 'summeval', 'triage'],
  rouge1: ['cnn'],
};

const ROLES = {
  correct: 'decides',
  cost_usd: 'weighs',
  coverage: 'decides',
  f1: 'decides',
  false_alarm: 'weighs',
  latency_ms: 'weighs',
  ndcg_10: 'decides',
  rouge1: 'weighs',
  tau: 'decides',
  triage_cost: 'decides',
};

export const EXPECTED_CATALOGUE = Object.fromEntries(
  COUNTS.flatMap(({ on, measured, ...directions }) =>
    Object.entries(directions).flatMap(([better, ids]) =>
      ids.map((id) => [
        id,
        { role: ROLES[id] ?? 'describes', better, on, measured, decides: DECIDES[id] ?? [], weighs: WEIGHS[id] ?? [] },
      ]),
    ),
  ),
);
