import { type EdgeIndex, type Interest, indexEdges, mergePassages, type Passage } from '../../portal/edges';
import { parseGarrisonId } from '../../rules/garrison';
import type { LocationRef } from '../../space/location';
import type { StoredPortal } from '../../world/state';
import type { World } from '../../world/world';
import type { Catalogue } from './catalogue';
import { compilePortal, type GameEdge, type PortalScope } from './portals';

/** The portals of a game. Those opened in play form a second layer over those of the definition. */
export class Network {
  readonly ids: ReadonlySet<string>;
  readonly index: EdgeIndex;
  /** Containers that have an entrance at one location, so that a position in them is worth working out. */
  private readonly positional = new Set<string>();
  private readonly layers = new WeakMap<readonly StoredPortal[], Network>();
  private readonly compiled = new WeakMap<StoredPortal, readonly GameEdge[]>();
  /** How many edges. */
  readonly size: number;

  constructor(
    private readonly catalogue: Catalogue,
    readonly edges: readonly GameEdge[],
    readonly under?: Network,
  ) {
    this.index = indexEdges(edges, under?.size);
    this.size = edges.length + (under?.size ?? 0);
    this.ids = new Set(edges.map(({ id }) => id));
    for (const { from, to, bidirectional } of edges) {
      if (from.coord !== undefined) this.positional.add(from.container);
      if (to.coord !== undefined && bidirectional) this.positional.add(to.container);
    }
  }

  /** An entrance on a garrison family is an entrance on each of its zones. */
  leaving(at: LocationRef, interest?: Interest): readonly Passage[] {
    let passages = this.index.leaving(at, interest);
    const family = familyOf(this.catalogue, at.container);
    if (family !== undefined)
      passages = mergePassages(passages, this.index.leaving({ ...at, container: family }, interest));
    return this.under ? mergePassages(this.under.leaving(at, interest), passages) : passages;
  }

  /** Whether any portal starts in a container. */
  leadsFrom(container: string): boolean {
    return this.isPositional(container) || this.leaving({ container, coord: 0 }).length > 0;
  }

  isPositional(container: string): boolean {
    if (this.positional.has(container) || this.under?.isPositional(container)) return true;
    const family = familyOf(this.catalogue, container);
    return family !== undefined && this.positional.has(family);
  }

  with(spawned: readonly StoredPortal[], rules: PortalScope): Network {
    let layer = this.layers.get(spawned);
    if (layer === undefined) {
      const edges = spawned.flatMap((portal) => this.edgesOf(portal, rules));
      layer = new Network(rules, edges, this);
      this.layers.set(spawned, layer);
    }
    return layer;
  }

  private edgesOf(portal: StoredPortal, rules: PortalScope): readonly GameEdge[] {
    const edges = this.compiled.get(portal) ?? compilePortal(portal, rules);
    this.compiled.set(portal, edges);
    return edges;
  }
}

export function networkOf(rules: PortalScope & { readonly network: Network }, world: World): Network {
  const spawned = world.field('portals');
  return spawned.length === 0 ? rules.network : rules.network.with(spawned, rules);
}

/** The family of a garrison's zone, and undefined for any other container. */
export function familyOf({ schema }: Catalogue, container: string): string | undefined {
  return schema.families.length === 0 || schema.containers.has(container)
    ? undefined
    : parseGarrisonId(container)?.family;
}
