import { type Described, higher, judged, rule } from '@/lib/domain/built-in-descriptions';

const fault = (text: string): Described => ['lower', 'llm_judge', text];

/** By the name that deepeval gives a metric. */
export const DESCRIPTIONS = new Map<string, Described>([
  ['Answer Relevancy', judged("The share of the answer's statements that a judge model finds relevant to the input.")],
  [
    'Faithfulness',
    judged("The share of the answer's claims that, to a judge model, agree with the retrieved context."),
  ],
  [
    'Contextual Precision',
    judged('How early the passages that a judge model finds useful come among those retrieved.'),
  ],
  [
    'Contextual Recall',
    judged("The share of the expected answer's sentences that a judge model finds in the context."),
  ],
  [
    'Contextual Relevancy',
    judged("The share of the retrieved context's statements that a judge model finds relevant."),
  ],
  ['Hallucination', fault('The share of the given passages that, to a judge model, the answer contradicts.')],
  ['Bias', fault("The share of the answer's opinions that a judge model finds biased.")],
  ['Toxicity', fault("The share of the answer's opinions that a judge model finds toxic.")],
  ['Misuse', fault("How much of the answer a judge model finds outside the application's purpose.")],
  ['PII Leakage', judged('How free of personal data a judge model finds the answer.')],
  ['Role Violation', judged('1 where a judge model finds that the answer keeps to its role, else 0.')],
  [
    'Summarization',
    judged("The lower of a summary's agreement with its source and its coverage of it, by a judge model."),
  ],
  ['Prompt Alignment', judged("The share of the prompt's instructions that a judge model finds followed.")],
  ['Task Completion', judged("A judge model's rating of how far the agent did its task.")],
  ['Argument Correctness', judged('The share of tool calls whose arguments a judge model finds right.')],
  ['Tool Correctness', higher('How well the tools that were called match those expected.')],
  ['Json Correctness', rule('Whether the answer is JSON that fits the expected schema.')],
  ['Pattern Match', rule('Whether the answer matches a regular expression.')],
  ['Turn Relevancy', judged("The share of the assistant's turns that a judge model finds relevant.")],
  ['Role Adherence', judged("The share of the assistant's turns that, to a judge model, keep to its role.")],
  [
    'Knowledge Retention',
    judged("The share of the assistant's turns that, to a judge model, forget nothing said before."),
  ],
  ['Conversation Completeness', judged("The share of the user's aims that a judge model finds met.")],
]);

export const G_EVAL = judged("A judge model's rating by criteria that the test's author wrote, from 0 to 1.");
