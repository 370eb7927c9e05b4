/** Invented results of deepeval and the benchmarks of agents. Each writer makes `parts` x `items` samples. */
import { join } from 'node:path';
import type { Writer } from './frameworks';
import { type Answer, answersOf, numbered, writeFile, writeJson } from './write';

const STARTED = '2026-03-01T09:30:00Z';
const STEPS = 12;

/** The answers that follow one, to fill a trajectory with text that does not repeat. */
const following = (answers: Answer[], { index }: Answer, count: number) =>
  Array.from({ length: count }, (_, at) => answers[(index * 7 + at * 31) % answers.length]!);

export const writeDeepeval: Writer = (folder, parts, items) => {
  for (const model of numbered('wren', parts)) {
    const { answers } = answersOf(items, model);
    const testCases = answers.map((answer) => ({
      ...{ name: `test_case_${answer.index}`, input: answer.input, actualOutput: answer.output },
      retrievalContext: following(answers, answer, 3).map(({ output }) => output),
      success: answer.correct === 1,
      metricsData: ['Faithfulness', 'Answer Relevancy', 'Contextual Recall'].map((name) => ({
        ...{ name, threshold: 0.5, success: answer.correct === 1, score: answer.correct, reason: answer.input },
        ...{ evaluationModel: 'judge', verboseLogs: `Verdicts:\n${answer.output.repeat(4)}` },
      })),
    }));
    writeJson(join(folder, `${model}.json`), { testCases, hyperparameters: { model } });
  }
};

export const writeSweBench: Writer = (folder, parts, items) => {
  for (const model of numbered('wren', parts)) {
    const { answers } = answersOf(items, model);
    const idOf = ({ index }: Answer) => `acme__repo${index % 12}-${index}`;
    for (const answer of answers) {
      const instance = join(folder, 'logs/run_evaluation/first', model, idOf(answer));
      const tests_status = {
        FAIL_TO_PASS: { success: [], failure: answer.correct ? [] : ['tests/test_core.py::test_fix'] },
        PASS_TO_PASS: { success: numbered('tests/test_core.py::test_case', 100), failure: [] },
      };
      writeJson(join(instance, 'report.json'), {
        [idOf(answer)]: { patch_is_None: false, resolved: answer.correct === 1, tests_status },
      });
      writeFile(
        join(instance, 'patch.diff'),
        following(answers, answer, 4)
          .map(({ output }) => `+${output}\n`)
          .join(''),
      );
    }
    const [unresolved_ids, resolved_ids] = [0, 1].map((verdict) =>
      answers.filter(({ correct }) => correct === verdict).map(idOf),
    );
    writeJson(join(folder, `${model}.first.json`), {
      ...{ total_instances: items, submitted_instances: items, resolved_instances: resolved_ids!.length },
      ...{ resolved_ids, unresolved_ids },
    });
  }
};

export const writeTerminalBench: Writer = (parent, parts, items) => {
  for (const model_name of numbered('wren', parts)) {
    const folder = join(parent, model_name);
    const { answers, accuracy } = answersOf(items, model_name);
    const results = answers.map((answer) => {
      const task_id = `task-${answer.index}`;
      const trial_name = `${task_id}.1-of-1.${model_name}`;
      const trial = { trial_name, task_id, instruction: answer.input, is_resolved: answer.correct === 1 };
      const steps = following(answers, answer, STEPS);
      const own = join(folder, task_id, trial_name);
      writeJson(join(own, 'results.json'), trial);
      writeFile(join(own, 'commands.txt'), steps.map(({ input }) => input).join('\n'));
      writeFile(join(own, 'panes/post-agent.txt'), steps.map(({ output }) => output).join('\n'));
      writeFile(join(own, 'panes/post-test.txt'), answer.output);
      return trial;
    });
    writeJson(join(folder, 'results.json'), { results, accuracy });
    writeJson(join(folder, 'run_metadata.json'), {
      uuid: model_name,
      agent_name: 'terminus',
      model_name,
      end_time: STARTED,
    });
  }
};

export const writeHarbor: Writer = (parent, parts, items) => {
  for (const model of numbered('wren', parts)) {
    const folder = join(parent, model);
    const { answers, accuracy } = answersOf(items, model);
    for (const answer of answers) {
      const task_name = `task-${answer.index}`;
      const trial_name = `${task_name}__a1b2c3d`;
      writeJson(join(folder, trial_name, 'result.json'), {
        ...{ task_name, trial_name, trial_uri: trial_name, source: 'quiz', config: { agent: { model_name: model } } },
        agent_info: { name: 'terminus', version: '2', model_info: { name: model } },
        verifier_result: { rewards: { reward: answer.correct } },
      });
      const steps = following(answers, answer, STEPS).map(({ input, output }, at) => ({
        ...{ source: 'agent', message: input, metrics: { prompt_tokens: 900 * at, completion_tokens: 80 } },
        tool_calls: [{ tool_call_id: `call_${at}`, function_name: 'bash', arguments: { command: input } }],
        observation: { results: [{ source_call_id: `call_${at}`, content: output }] },
      }));
      writeJson(join(folder, trial_name, 'agent/trajectory.json'), {
        steps: [{ source: 'user', message: answer.input }, ...steps],
      });
    }
    writeJson(join(folder, 'result.json'), {
      ...{ id: model, started_at: STARTED, finished_at: STARTED, n_total_trials: items },
      stats: {
        evals: { [`terminus__${model}__quiz`]: { metrics: [{ mean: accuracy }], reward_stats: { reward: {} } } },
      },
    });
  }
};
