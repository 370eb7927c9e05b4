import path from 'node:path';
import { definitionsDocument } from '@/lib/domain/definitions';
import { COST, LATENCY } from '@/lib/domain/metric-id';
import type { Json, JsonObject } from '@/lib/domain/records';
import { validate } from '@/lib/domain/validate';
import type { ImportEvent, InputFile } from '../format';
import { asArray, asNumber, asObject, asText, compact, member } from '../parsing/json';
import { readYaml } from '../parsing/yaml';
import { directionOf } from './record';

const STATS: (Json | undefined)[] = ['mean', 'p50', 'p95'];

/** Those that decide. A dataset that only informs would otherwise get a recommendation of its own. */
function datasetsOf(goal: JsonObject): string[] {
  const listed = asArray(goal.datasets).map(asObject);
  const deciding = listed.filter((dataset) => dataset.decides !== false);
  return (deciding.length > 0 ? deciding : listed).flatMap((dataset) => asText(dataset.dataset_id) ?? []);
}

/** A goal file as Steelyard's definitions. Only known keys are read: unquoted commas in notes leave stray ones. */
export async function* readGoal(file: InputFile): AsyncGenerator<ImportEvent> {
  const goal = await readYaml(file);
  const criteria = asObject(goal.success_criteria);
  const primary = asObject(criteria.primary);
  const decides = asText(primary.measure);
  const datasets = datasetsOf(goal);
  if (decides === null || datasets.length === 0) {
    yield { type: 'note', text: `${file.name}: the goal is not imported, as it lacks a primary measure or a dataset.` };
    return;
  }

  const builtIn = new Map(Object.entries({ quality: decides, cost: COST, speed: LATENCY }));
  const measureOf = (axis: string) =>
    asText(asObject(member(criteria.axes, axis)).measure) ?? builtIn.get(axis) ?? axis;
  const weighs = new Map<string, Json>();
  const directions = new Map([[decides, directionOf(primary.direction)]]);
  for (const [name, stated] of Object.entries(asObject(criteria.axes))) {
    const axis = asObject(stated);
    const measure = measureOf(name);
    const limit = asNumber(axis.limit);
    if (limit === null && (axis.limit ?? null) !== null) {
      yield { type: 'note', text: `${file.name}: the limit on ${name} is not a number, so it is not imported.` };
    }
    if (name === 'quality' && limit === null) continue;
    if (name !== 'quality' && builtIn.has(name)) weighs.set(builtIn.get(name)!, false);
    const stat = STATS.includes(axis.stat) ? axis.stat : name === 'speed' ? 'p95' : null;
    weighs.set(measure, axis.role === 'ignore' ? false : compact({ stat, limit }));
    if (!directions.get(measure)) directions.set(measure, directionOf(axis.direction));
  }

  const replaced = ['cost', 'speed'].some((axis) => measureOf(axis) !== builtIn.get(axis));
  const tieBreak = asArray(criteria.tie_break ?? (replaced ? ['cost', 'speed'] : []))
    .flatMap((axis) => (asText(axis) === null ? [] : measureOf(asText(axis)!)))
    .filter((measure) => weighs.get(measure) !== false);
  const definition = compact({
    title: asText(goal.title),
    datasets,
    decides,
    weighs: Object.fromEntries(weighs),
    strategy: criteria.strategy,
    margin: asObject(asObject(criteria.axes).quality).margin,
    tie_break: tieBreak,
    min_items: criteria.min_items,
  });
  const document = {
    metrics: Object.fromEntries([...directions].flatMap(([metric, better]) => (better ? [[metric, { better }]] : []))),
    goals: { [asText(goal.goal_id) ?? path.parse(file.path).name]: definition },
  };
  yield { type: 'definitions', document: validate(definitionsDocument, document, file.name) };
}
