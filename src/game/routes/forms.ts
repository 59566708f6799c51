import { jsonEqual, sortedEntries } from '../../base/json';
import type { Entity } from '../../world/entity';

/** The fields on which the engine's own rules of movement depend. */
const ENGINE_FIELDS = ['owner', 'footprint', 'faceDown'];

/**
 * Tells the forms of a travelling piece apart, but only by fields that some portal has read. Ten portals that each set
 * a flag would otherwise give a search 2¹⁰ copies of the map.
 */
export class Forms {
  /** Set when a portal has read a field by which forms were not told apart. The search must then begin again. */
  isOutdated = false;
  private readonly read = new Set(ENGINE_FIELDS);
  private readonly ignored = new Set<string>();

  constructor(private readsAll: boolean) {}

  /** A string that is equal for two forms of one entity if no portal has seen a difference between them. */
  keyOf(form: Entity, first: Entity): string {
    if (form === first) return '';
    const changes = sortedEntries(form).filter(([field, value]) => !jsonEqual(value, first[field]));
    const told = changes.filter(([field]) => this.readsAll || this.read.has(field) || !this.ignored.add(field));
    return told.length === 0 ? '' : JSON.stringify(told);
  }

  /** An entity for a portal's callback, which notes the fields that are read. */
  watched(entity: Entity): Entity {
    if (this.readsAll) return entity;
    const noting =
      <T>(trap: (target: Entity, field: string | symbol) => T) =>
      (target: Entity, field: string | symbol): T => {
        if (typeof field === 'string') this.isOutdated ||= this.ignored.has(field);
        if (typeof field === 'string') this.read.add(field);
        return trap(target, field);
      };
    return new Proxy(entity, {
      get: noting(Reflect.get),
      has: noting(Reflect.has),
      getOwnPropertyDescriptor: noting(Reflect.getOwnPropertyDescriptor),
      ownKeys: (target) => {
        this.readAll();
        return Reflect.ownKeys(target);
      },
    });
  }

  readAll(): void {
    this.readsAll = true;
    this.isOutdated ||= this.ignored.size > 0;
  }

  /** For a search that begins again, knowing what has been read. */
  restart(): void {
    this.ignored.clear();
    this.isOutdated = false;
  }
}
