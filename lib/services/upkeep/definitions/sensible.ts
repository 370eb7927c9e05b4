import { idFault } from '@/lib/domain/definition-id';
import { definitionsDocument } from '@/lib/domain/definitions';
import { LIMITS } from '@/lib/domain/limits';

/** Definitions as a person may write them now. An export is held only to their shape, so that whatever was stored opens. */
export const sensibleDefinitions = definitionsDocument.superRefine((document, context) => {
  const refuse = (message: string, ...path: (string | number)[]) => context.addIssue({ code: 'custom', message, path });
  if (Object.values(document).flatMap((section) => Object.keys(section ?? {})).length > LIMITS.definitionsAtOnce)
    return refuse(`there are more definitions than the limit of ${LIMITS.definitionsAtOnce}`);
  for (const kind of ['goals', 'gates'] as const) {
    for (const id of Object.keys(document[kind] ?? {})) {
      const fault = idFault(id);
      if (fault) refuse(`the id ${fault}`, kind, id);
    }
  }
  for (const [id, { fails_below = -Infinity, fails_above = Infinity }] of Object.entries(document.metrics ?? {})) {
    if (fails_below > fails_above)
      refuse(
        `every score is below ${fails_below} or above ${fails_above}, so every sample would fail`,
        'metrics',
        id,
        'fails_below',
      );
  }
  for (const [id, gate] of Object.entries(document.gates ?? {})) {
    for (const [at, { at_least = -Infinity, at_most = Infinity }] of gate.require.entries()) {
      if (at_least > at_most)
        refuse(`no value is at least ${at_least} and at most ${at_most}`, 'gates', id, 'require', at, 'at_least');
    }
  }
});
