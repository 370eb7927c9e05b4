/** Why a goal or a gate cannot have this id, if it cannot. */
export function idFault(id: string): string | undefined {
  if (id.trim() === '') return 'is blank';
  if (id === '.' || id === '..') return `cannot be "${id}", which an address cannot hold`;
}
