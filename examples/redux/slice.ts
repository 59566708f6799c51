import { createSlice, type PayloadAction } from '@reduxjs/toolkit';
import { applyPatches, castDraft, current, type Patch } from 'immer';
import {
  at,
  commitPortalTransits,
  type LocationRef,
  locationKey,
  type PortalEdge,
  type PortalPolicy,
  planPortalTransits,
} from 'waygate';

interface Unit {
  id: string;
  at: LocationRef;
}

/** The slice's own state. waygate knows it only through the policy. */
interface Dungeon {
  units: Unit[];
}

const edges: PortalEdge[] = [{ id: 'stairs', from: at('hall', [0, 0]), to: at('cellar', [3, 3]), bidirectional: true }];

const policy: PortalPolicy<Dungeon, Unit> = {
  isActive: () => true,
  canTransit: () => true,
  capacityAt: ({ units }, place) => 1 - units.filter((unit) => locationKey(unit.at) === locationKey(place)).length,
  vacates: (_dungeon, unit) => [unit.at],
  commit(draft, transits) {
    for (const { entityId, to, final } of transits) {
      if (final) draft.units.find(({ id }) => id === entityId)!.at = castDraft(to);
    }
  },
};

interface State {
  dungeon: Dungeon;
  undo: Patch[][];
  error: string | null;
}

const units = [
  { id: 'knight', at: at('hall', [0, 0]) },
  { id: 'rat', at: at('cellar', [3, 3]) },
];

export const slice = createSlice({
  name: 'dungeon',
  initialState: { dungeon: { units }, undo: [], error: null } as State,
  reducers: {
    tookStairs(state, { payload: ids }: PayloadAction<string[]>) {
      // Plans are made against a snapshot, never a draft.
      const dungeon = current(state.dungeon);
      const entrants = dungeon.units.filter(({ id }) => ids.includes(id)).map((entity) => ({ entity, at: entity.at }));
      const plan = planPortalTransits(dungeon, entrants, edges, policy);
      const result = plan.ok ? commitPortalTransits(dungeon, plan) : plan;
      state.error = result.ok ? null : result.code;
      if (!result.ok) return;
      state.dungeon = result.state;
      state.undo.push([...result.inversePatches]);
    },
    undone(state) {
      const patches = current(state.undo).at(-1);
      if (patches === undefined) return;
      state.dungeon = applyPatches(current(state.dungeon), patches);
      state.undo.pop();
    },
  },
});
