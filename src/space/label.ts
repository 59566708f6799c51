/**
 * A hidden note on an object, which every copy of this package can read: the ES and CommonJS builds are often loaded
 * together. It belongs to that very object, so a spread copy has none. Rename a label when what it holds changes shape.
 */
export class Label<T> {
  private readonly key: symbol;

  constructor(name: string) {
    this.key = Symbol.for(`waygate.${name}`);
  }

  put(target: object, value: T): void {
    Object.defineProperty(target, this.key, { value });
  }

  on(target: object): T | undefined {
    return Object.hasOwn(target, this.key) ? (target as Record<symbol, T>)[this.key] : undefined;
  }
}
