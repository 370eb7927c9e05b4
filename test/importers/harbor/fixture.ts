export const trial = (task_name, rewards, more = {}) => ({
  ...{ id: task_name, task_name, trial_name: `${task_name}__a1b2c3d`, trial_uri: 'file:///jobs/one', source: 'quiz' },
  ...{ task_checksum: `sum-${task_name}`, config: { agent: { model_name: 'acme/wren' } } },
  agent_info: { name: 'terminus', version: '2', model_info: { name: 'wren', provider: 'acme' } },
  ...{ verifier_result: rewards && { rewards }, exception_info: null, started_at: '2026-03-01T09:30:00Z', ...more },
});

/** A job's folder. Its figures are those of `figures`, and not computed from the trials. */
export const job = (trials, figures = {}, result = {}, config = {}) => ({
  'result.json': {
    ...{ id: 'job-1', started_at: '2026-03-01T10:30:00', finished_at: '2026-03-01T11:00:00' },
    ...{ n_total_trials: trials.length, stats: { evals: { terminus__wren__quiz: figures } }, ...result },
  },
  'config.json': {
    ...{ job_name: 'one', agents: [{ model_name: 'acme/wren' }] },
    ...{ datasets: [{ name: 'quiz', version: '2.0' }], ...config },
  },
  ...Object.fromEntries(trials.map((one) => [`${one.trial_name}/result.json`, one])),
});
