import { modelClaims } from '../support/claims-model';

const keyOf = ({ container, coord }) => JSON.stringify([container, coord]);
const byFields = (a, b) => a.map((field, i) => field - b[i]).find((difference) => difference !== 0) ?? 0;

/** Every direction of every edge that starts at a location, in the order in which they are tried. */
function waysFrom(at, edges) {
  return edges
    .flatMap((edge, order) => [
      { edge, order, reversed: false },
      ...(edge.bidirectional ? [{ edge: { ...edge, from: edge.to, to: edge.from }, order, reversed: true }] : []),
    ])
    .filter(({ edge: { from } }) => keyOf(from) === keyOf(at) || keyOf(from) === keyOf({ container: at.container }))
    .sort((a, b) => (a.edge.priority ?? 0) - (b.edge.priority ?? 0));
}

const fires = ({ edge }) => (edge.trigger ?? (edge.from.coord === undefined ? 'request' : 'enter')) === 'enter';

function landing(state, entity, edge, policy) {
  const { container, coord } = edge.to;
  if (policy.destinationKind(state, entity, edge) === 'board') {
    if (coord === undefined) return undefined;
    const cells = policy.occupiesAt(policy.preview(entity, edge), coord);
    return { to: edge.to, places: cells.map((coord) => ({ container, coord })) };
  }
  if (policy.insertInto(state, entity, edge).mode !== 'slot') {
    return { to: { container, coord: coord ?? 0 }, places: [{ container }], zone: true };
  }
  return coord === undefined ? undefined : { to: edge.to, places: [{ container }, edge.to], zone: true };
}

/** The hops of one entrant, or a rejection code. */
function chainOf(state, { entity, at, edgeId }, edges, policy, maxPasses) {
  const hops = [];
  for (let form = entity, from = at; ; ) {
    const last = hops.at(-1);
    const ways = waysFrom(from, edges).filter((way) => {
      if (!last) return edgeId === undefined ? fires(way) : way.edge.id === edgeId;
      if (way.order === last.order && way.reversed !== last.reversed) return false;
      return fires(way) && !(last.zone && way.reversed && way.edge.trigger !== 'enter');
    });
    const active = ways.filter(({ edge }) => policy.isActive(state, edge));
    const way = active.find(({ edge }) => policy.canTransit(state, form, edge));
    if (!way && last) return hops.length > maxPasses ? 'pass_limit' : hops;
    if (!way) return active.length > 0 ? 'transit_denied' : ways.length > 0 ? 'inactive' : 'unknown_edge';
    if (hops.some((hop) => keyOf(hop.from) === keyOf(from))) return 'cycle';

    const exit = landing(state, form, way.edge, policy);
    const toll = policy.toll(state, form, way.edge);
    form = policy.preview(form, way.edge);
    if (!exit || !policy.canEnter(state, form, way.edge, exit.to, exit.places)) {
      return hops.length >= maxPasses ? 'pass_limit' : exit ? 'destination_blocked' : 'invalid_destination';
    }
    hops.push({ ...way, ...exit, from, toll });
    from = exit.to;
  }
}

/**
 * The planner as the rules word it, with no index and no shortcuts. `placesOf(entity, at)` is the room that an
 * entity takes, which the model needs when the policy has no `capacityAt`.
 */
export function modelPlan(state, entrants, edges, policy, { maxPasses, contention }, placesOf) {
  const unit = (place) => ({ key: keyOf(place), amount: 1 });
  const all = entrants.map((entrant, order) => {
    const chain = chainOf(state, entrant, edges, policy, maxPasses);
    const frees = placesOf(entrant.entity, entrant.at).map(unit);
    return { ...entrant, order, frees, ...(Array.isArray(chain) ? { hops: chain } : { code: chain }) };
  });
  const count = (claims, key) => claims.filter((claim) => claim.key === key).length;
  const standing = all.flatMap(({ frees }) => frees);
  const room = (key) => {
    if (key.startsWith('toll ')) return policy.balance(state, key.slice(5));
    const [container, coord] = JSON.parse(key);
    if (policy.capacityAt) return policy.capacityAt(state, coord === null ? { container } : { container, coord });
    return coord === null ? Infinity : 1 - count(standing, key);
  };

  for (const one of all.filter(({ hops }) => hops)) {
    const passed = one.hops.slice(0, -1).flatMap(({ places }) => places.map(keyOf));
    if (passed.some((key) => room(key) + count(one.frees, key) < 1)) one.code = 'destination_blocked';
    const tolls = one.hops.flatMap(({ toll }) => Object.entries(toll));
    one.needs = [
      ...one.hops.at(-1).places.map(unit),
      ...tolls.map(([name, amount]) => ({ key: `toll ${name}`, amount })),
    ];
    one.ranks = one.hops.map((hop, i) => [
      (one.wave ?? 0) + i,
      hop.edge.priority ?? 0,
      hop.order,
      one.priority ?? 0,
      one.order,
    ]);
  }

  const fellowsOf = (one) => all.filter((other) => other === one || (one.group && other.group === one.group));
  const path = ({ hops }) => hops.map(({ order, reversed }) => [order, reversed]).join();
  const parts = (group) => group.some((a) => group.some((b) => keyOf(a.at) === keyOf(b.at) && path(a) !== path(b)));
  const earliest = (group) => group.flatMap(({ ranks }) => ranks).sort(byFields)[0];
  const groups = all.filter((one) => fellowsOf(one)[0] === one).map(fellowsOf);
  const contenders = groups
    .filter((group) => group.every(({ code }) => !code) && !parts(group))
    .sort((a, b) => byFields(earliest(a), earliest(b)));

  const claimants = contenders.map((group) => ({
    needs: group.flatMap(({ needs }) => needs),
    frees: group.flatMap(({ frees }) => frees),
  }));
  const accepted = modelClaims(claimants, { room, contention }).flatMap(({ ok, code, short }, i) => {
    if (ok) return contenders[i];
    const places = short.filter((key) => !key.startsWith('toll '));
    const [cause, keys] =
      code === 'contested'
        ? [code, short]
        : places.length > 0
          ? ['destination_blocked', places]
          : ['unaffordable', short];
    for (const one of contenders[i]) {
      if (one.needs.some(({ key, amount }) => amount > 0 && keys.includes(key))) one.code = cause;
    }
    return [];
  });

  return {
    transits: accepted
      .flatMap((one) => one.hops.map((hop, i) => ({ one, hop, rank: one.ranks[i] })))
      .sort((a, b) => byFields(a.rank, b.rank))
      .map(({ one, hop, rank }) => {
        const { edge, reversed, from, to } = hop;
        return { entityId: one.entity.id, edge, reversed, from, to, wave: rank[0], final: hop === one.hops.at(-1) };
      }),
    rejected: all
      .filter((one) => !accepted.includes(one))
      .map(({ entity, code = 'group_failed' }) => ({ entityId: entity.id, code })),
  };
}
