import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils';
import canonicalize from 'canonicalize';

/** The RFC 8785 form of a JSON value. A lone surrogate, which the RFC leaves out, is written as its escape. */
export function canonical(value: unknown): string {
  return canonicalize(value) as string;
}

/** SHA-256 of a text's UTF-8, in hex. */
export function hashText(text: string): string {
  return bytesToHex(sha256(utf8ToBytes(text)));
}

/** The digest of a JSON value, whatever the order of its keys. */
export function digestOf(value: unknown): string {
  return hashText(canonical(value));
}
