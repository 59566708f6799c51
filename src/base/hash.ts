import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';

// Making a hasher costs about as much as hashing a line does, so one is reset from another.
const blank = /* @__PURE__ */ sha256.create();
const hasher = /* @__PURE__ */ sha256.create();

/** SHA-256 of a text's UTF-8. */
export function hashBytes(text: string): Uint8Array {
  return blank._cloneInto(hasher).update(new TextEncoder().encode(text)).digest();
}

/** The same in hex. */
export function hashText(text: string): string {
  return bytesToHex(hashBytes(text));
}

/** Whether a value could have come from `hashText`. */
export function isDigest(value: unknown): boolean {
  return typeof value === 'string' && /^[0-9a-f]{64}$/.test(value);
}
