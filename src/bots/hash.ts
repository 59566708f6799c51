const PRIME = 0x01000193;

/** Folds one 32-bit number into another. */
export function mix(hash: number, part: number): number {
  const mixed = Math.imul(hash ^ part, 0x85ebca6b) + 0x6b43a9b5;
  return Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35) ^ (mixed >>> 13);
}

/** 32 bits for a JSON value, whatever the order of its keys. Two values that share them only share their statistics. */
export function hashOf(value: unknown): number {
  if (typeof value === 'number' && (value | 0) === value) return mix(1, value);
  if (typeof value !== 'object' || value === null) return hashOfText(typeof value === 'string' ? value : `\0${value}`);
  let hash = 2;
  if (Array.isArray(value)) for (let i = 0; i < value.length; i++) hash = mix(hash, hashOf(value[i]));
  else for (const key in value) hash = (hash + mix(hashOfText(key), hashOf((value as never)[key]))) | 0;
  return hash;
}

function hashOfText(text: string): number {
  let hash = 0x011c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), PRIME);
  return hash;
}
