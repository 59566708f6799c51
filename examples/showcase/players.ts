import { type ActionOf, at, type Cell, type GameView, inside, type Located, type RouteStep, type Where } from 'waygate';
import type game from './game';
import { TARGET } from './game';
import { CAMP_ROW, cellar, field, vault } from './map';
import { is, paceOf, type Seat, worthOf } from './pieces';
import { PACK_SIZE, type Types } from './world';

export type Action = ActionOf<typeof game>;

/** All that a player is given: its seat's view, and routes found on what that seat knows. */
export interface Knowledge {
  readonly seat: Seat;
  readonly view: GameView<Types>;
  route(id: string, goal: Where<Types>): RouteStep<Types>[] | null;
}

/** Offers moves, best first, until the rules accept one. Fog can hide a piece that is in the way. */
export type Player = (knowledge: Knowledge) => Iterable<Action>;

/** Fills its pack, and walks past opals. */
export const collector: Player = (knowledge) => raid(knowledge, { leastWorth: 2, robs: false });

/** Takes any gem, the other raider's included. */
export const thief: Player = (knowledge) => raid(knowledge, { leastWorth: 1, robs: true });

interface Style {
  readonly leastWorth: number;
  readonly robs: boolean;
}

function* raid(knowledge: Knowledge, style: Style): Iterable<Action> {
  const { seat, view } = knowledge;
  const raider = `${seat}-raider`;
  const home = `${seat}Hand` as const;
  const pack = Object.values(view.containers[inside('pack', raider)]!.entities);
  const hoard = Object.values(view.containers[home].entities);

  if (pack.length === PACK_SIZE || worthOf([...hoard, ...pack]) >= TARGET) yield* march(knowledge, raider, home);
  else if (view.containers.vault.pieces[raider]) yield* plunder(knowledge, style);
  else yield* setOut(knowledge);
  yield { type: 'wait', seat };
}

/** Rides to the mill, leaves the horse there to power the waygate, and goes on by the lever to the vault. */
function* setOut(knowledge: Knowledge): Iterable<Action> {
  const { seat, view } = knowledge;
  const [raider, horse] = [`${seat}-raider`, `${seat}-horse`];
  const { field: onField, roads: onRoads, [`${seat}Hand` as const]: hand } = view.containers;

  const camp = [-2, -1, 0, 1, 2].map((q): Cell => [q, CAMP_ROW[seat]]).filter((cell) => field.contains(cell));
  for (const id of [horse, raider]) {
    if (hand!.entities[id]) for (const to of camp) yield { type: 'deploy', seat, payload: { id, to: at('field', to) } };
  }
  const riding = (onField.pieces[raider] ?? onRoads.pieces[raider])?.mount === horse;
  if (!riding && onField.pieces[horse]) yield { type: 'mount', seat };
  if (riding) yield* march(knowledge, horse, at('roads', 'mill'));

  const barred = view.triggers.lever === false || view.gates.portcullis === false;
  if (barred) yield* march(knowledge, raider, at('cellar', cellar.the('L')));
  yield* march(knowledge, raider, 'vault');
}

/** Takes the best gem in reach, or else goes to stand by the belt. */
function* plunder(knowledge: Knowledge, { leastWorth, robs }: Style): Iterable<Action> {
  const { seat, view } = knowledge;
  const id = `${seat}-raider`;
  const { pieces } = view.containers.vault;
  const inReach = Object.values(pieces)
    .filter((piece) => vault.layout.distance(piece.at, pieces[id]!.at) === 1)
    .map(({ entity }) => entity)
    .sort((a, b) => worthOf([b]) - worthOf([a]));

  for (const other of inReach) {
    if (worthOf([other]) >= leastWorth) yield { type: 'grab', seat, payload: { gem: other.id } };
    if (robs && is('raider')(other)) yield { type: 'rob', seat, payload: { victim: other.owner! } };
  }
  for (const x of [1, 2]) {
    if (vault.layout.distance(pieces[id]!.at, [x, 1]) === 0) return;
    yield* march(knowledge, id, at('vault', [x, 1]));
  }
}

/** As much of the route as the die allows, and then shorter parts of it. */
function* march({ seat, view, route }: Knowledge, id: string, goal: Where<Types>): Iterable<Action> {
  const { field, roads, cellar, vault } = view.containers;
  const piece = [field, roads, cellar, vault].find(({ pieces }) => pieces[id])?.pieces[id];
  const steps = (piece && route(id, goal)?.slice(0, paceOf(piece.entity, view.vars.die))) ?? [];
  for (const { restsAt } of steps.reverse())
    yield { type: 'march', seat, payload: { id, to: restsAt as Located<Types> } };
}
