import type { Json, JsonObject, JudgeRecord } from '@/lib/domain/records';
import { asObject, asText, member } from '../parsing/json';
import { type Measures, modelParam } from './measures';
import type { Verdicts } from './samples';

export const RUBRIC_PARAMS = ['template', 'instructions', 'rubric'];

/** A name, a model's configuration, or a list of either. */
function modelName(given: Json | undefined): string | null {
  const names = [given ?? []].flat().flatMap((model) => asText(model) ?? asText(asObject(model).model) ?? []);
  return names.join(', ') || null;
}

export function judgesOf(header: JsonObject, measures: Measures, verdicts: Map<string, Verdicts>): JudgeRecord[] {
  const spec = asObject(header.eval);
  const judged = [...measures.all.values()].filter((measure) => measure.metric.kind === 'llm_judge');
  return [...new Set(judged.map((measure) => measure.scorer))].map((scorer) => {
    const params = measures.params.get(scorer) ?? {};
    const role = member(spec.model_roles, asText(params.model_role) ?? 'grader');
    // The built-in graders fall back on the evaluated model itself.
    const itself = /^model_graded_(?:qa|fact)/.test(scorer) ? asText(spec.model) : null;
    const [, namedByVitals] = /\) \(([^()]+)\)$/.exec(scorer) ?? [];
    const counts = verdicts.get(scorer);
    return {
      model: modelName(modelParam(params)) ?? modelName(role) ?? namedByVitals ?? itself,
      rubric: RUBRIC_PARAMS.flatMap((name) => asText(params[name]) ?? []).join('\n\n') || null,
      metrics: judged.filter((measure) => measure.scorer === scorer).map((measure) => measure.metric.id),
      parse_success_rate: counts ? 1 - counts.unparsed / counts.given : null,
      counts_unparsed: (counts?.counted ?? 0) > 0,
    };
  });
}
