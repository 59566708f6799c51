import { put, sortedEntries } from '../base/json';
import type { Entity } from '../world/entity';
import type { ListZone } from '../world/list-zone';
import type { Mask } from '../world/seats';
import type { SlotZone } from '../world/slot-zone';
import { diffJson } from './json-patch';
import { diffOrder, orderOf } from './order-diff';
import { knownRows, type Painter, rowsIn, type Scene } from './painter';
import type { SlotsView, ZoneView } from './types';

export const listPainter: Painter<ListZone> = {
  paint: paintList,

  diff(before, after, { rows }, viewer, path, patches) {
    if (seesOrder(before, viewer) !== seesOrder(after, viewer)) {
      diffJson(paintList(before, viewer), paintList(after, viewer), path, patches);
      return;
    }
    const part = (scene: Scene<ListZone>): Partial<ZoneView> => ({
      count: scene.container.count(scene.world),
      entities: entitiesOf(scene, rowsIn(scene, rows), viewer),
    });
    diffJson(part(before), part(after), path, patches);
    if (seesOrder(after, viewer)) diffOrder(before, after, rows, viewer, `${path}/order`, patches);
  },
};

export const slotsPainter: Painter<SlotZone> = {
  paint: (scene, viewer) => paintSlots(scene, scene.container.rows(scene.world), viewer),

  diff(before, after, { rows }, viewer, path, patches) {
    diffJson(
      paintSlots(before, rowsIn(before, rows), viewer),
      paintSlots(after, rowsIn(after, rows), viewer),
      path,
      patches,
    );
  },
};

function paintList(scene: Scene<ListZone>, viewer: Mask): ZoneView {
  const { world, container } = scene;
  const seesAny = container.traits.identityViewers & viewer || container.head(world).marked > 0;
  return {
    kind: 'zone',
    count: container.count(world),
    entities: seesAny ? entitiesOf(scene, container.rows(world), viewer) : {},
    order: seesOrder(scene, viewer) ? orderOf(scene, viewer) : null,
  };
}

function paintSlots(scene: Scene<SlotZone>, rows: readonly number[], viewer: Mask): SlotsView {
  const { world, container } = scene;
  const slots: Record<string, string | null> = {};
  for (const row of rows)
    put(slots, world.spot(row).coord as string, world.knows(viewer, row) ? world.entity(row).id : null);
  return {
    kind: 'slots',
    count: container.count(world),
    entities: entitiesOf(scene, rows, viewer),
    slots: seesOrder(scene, viewer) ? Object.fromEntries(sortedEntries(slots)) : null,
  };
}

function seesOrder({ container }: Scene, viewer: Mask): boolean {
  return (container.orderViewers & viewer) !== 0;
}

function entitiesOf({ world }: Scene, rows: readonly number[], viewer: Mask): Record<string, Entity> {
  const entities: Record<string, Entity> = {};
  for (const row of knownRows(world, rows, viewer)) put(entities, world.entity(row).id, world.entity(row));
  return entities;
}
