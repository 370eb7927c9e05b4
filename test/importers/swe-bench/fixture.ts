export const LOGS = 'logs/run_evaluation/try.2/acme__wren-1.5';
export const REPORT = 'acme__wren-1.5.try.2.json';

const instance = (id, failure) => ({
  [`${LOGS}/${id}/patch.diff`]: `diff --git a/${id}.py`,
  [`${LOGS}/${id}/report.json`]: {
    [id]: {
      ...{ patch_is_None: false, patch_successfully_applied: true, resolved: failure.length === 0 },
      tests_status: { FAIL_TO_PASS: { success: ['test_a'], failure }, PASS_TO_PASS: { success: [], failure: [] } },
    },
  },
});

/** One instance of each outcome. */
export const run = (more = {}) => ({
  [REPORT]: {
    ...{ total_instances: 5, submitted_instances: 4, resolved_instances: 1 },
    ...{ resolved_ids: ['acme__tern-1'], unresolved_ids: ['acme__tern-2'], empty_patch_ids: ['acme__tern-3'] },
    ...{ error_ids: ['acme__tern-4'], incomplete_ids: ['acme__owl-kit-5'], ...more },
  },
  ...instance('acme__tern-1', []),
  ...instance('acme__tern-2', ['test_b']),
  [`${LOGS}/acme__tern-4/run_instance.log`]: 'INFO - >>>>> Patch Apply Failed:\nHunk #1 FAILED',
});
