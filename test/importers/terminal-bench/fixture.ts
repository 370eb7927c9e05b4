const trial = (task_id, attempt, is_resolved, more = {}) => ({
  ...{ trial_name: `${task_id}.${attempt}-of-2.r1`, task_id, instruction: `Please ${task_id}.`, is_resolved },
  ...{ failure_mode: 'unset', parser_results: { test_it: is_resolved ? 'passed' : 'failed' }, ...more },
});

export const TRIALS = [
  trial('fix', 2, false, { total_input_tokens: 0 }),
  trial('fix', 1, true, {
    total_input_tokens: 90,
    agent_started_at: '2026-03-01T09:30:00Z',
    agent_ended_at: '2026-03-01T09:31:00Z',
  }),
  trial('sort', 1, null, { failure_mode: 'unknown_agent_error', parser_results: null }),
  trial('sort', 2, true, { failure_mode: 'agent_timeout' }),
];

export const run = (metadata = {}, run_config = {}, results = TRIALS) => ({
  'results.json': {
    ...{ results, pass_at_k: { 2: 1 } },
    accuracy: results.filter(({ is_resolved }) => is_resolved).length / results.length,
  },
  'run_metadata.json': {
    ...{ run_id: 'r1', uuid: 'u1', dataset_name: 'core', dataset_version: '0.1', agent_name: 'terminus' },
    ...{ model_name: 'wren', task_ids: ['fix', 'sort'], n_attempts: 2 },
    ...{ start_time: '2026-03-01T09:30:00+00:00', end_time: '2026-03-01T10:30:00+00:00', ...metadata },
  },
  'tb.lock': { harness: { version: '0.2.17' }, run_config },
  'fix/fix.1-of-2.r1/agent-logs/episode-10/prompt.txt': 'The screen',
  'fix/fix.1-of-2.r1/agent-logs/episode-10/response.json': 'Done.',
  'fix/fix.1-of-2.r1/agent-logs/episode-9/response.json': 'ls',
  'fix/fix.2-of-2.r1/commands.txt': "['make', 'Enter']",
  'fix/fix.2-of-2.r1/panes/post-agent.txt': '\u001b[31mNo rule\u001b[0m\n',
  'fix/fix.2-of-2.r1/panes/post-test.txt': 'assert 1 == 2',
});
