import { expect, test } from 'vitest';
import { resumeMatch } from 'waygate';
import { log, playing } from './fixture';

/** `run` and each answer carry out a script of `[method, ...arguments]`, which for a prompt is its context. */
const scripted = (options?) => {
  const follow = (tx, script) => {
    for (const [method, ...args] of script ?? []) method === 'log' ? log(tx, args[0]) : tx[method](...args);
  };
  return playing(
    {
      firstPhase: 'play',
      phases: { play: { mode: 'turns', onTurnStart: (tx) => tx.turn.number > 1 && log(tx, `turn ${tx.seat}`) } },
      actions: (action) => ({
        run: follow,
        chat: action.anyTime().run((tx) => log(tx, 'chat')),
        resign: action.anyTime().run((tx) => tx.eliminate(tx.seat)),
        answer: action
          .prompt()
          .choose('word', ['yes', 'no'])
          .run((tx, { word }) => {
            log(tx, `${tx.seat} ${word}`);
            follow(tx, tx.context);
          }),
        pick: action
          .prompt()
          .choose('from', (seen) => seen.context)
          .run((tx, { from }) => (from === 'bad' ? tx.refuse('bad', 'Bad.') : log(tx, from))),
        rest: action.prompt().run((tx) => follow(tx, tx.context)),
        forever: action.prompt().run((tx) => tx.later('forever')),
      }),
    },
    options,
  );
};

test('until a prompt is answered, only its answer and anyTime actions are legal', () => {
  const t = scripted();
  expect(t.attempt('north', 'answer', { word: 'yes' }).code).toBe('not_offered');
  t.act('north', 'run', [['ask', 'south', 'pick', ['sword', 'bad', 'shield']]]);
  expect([t.waiting(), t.moves('north')]).toEqual([['south'], []]);
  expect(t.moves('south').map(({ payload }) => payload.from)).toEqual(['sword', 'shield']);
  for (const [seat, type] of [
    ['north', 'run'],
    ['north', 'pick'],
    ['south', 'answer'],
  ]) {
    expect(t.attempt(seat, type).code).toBe('prompt_pending');
  }
  expect(t.views.south.prompt).toEqual({
    seat: 'south',
    name: 'pick',
    context: ['sword', 'bad', 'shield'],
    more: false,
  });
  expect(JSON.stringify([t.views.east, t.told.east])).not.toContain('sword');
  t.act('east', 'chat');
  t.act('south', 'pick', { from: 'shield' });
  expect([t.log(), t.waiting(), t.match.state.prompts]).toEqual([['chat', 'shield'], ['north'], undefined]);
});

test('prompts are taken in the order made, and those made while one is answered go first', () => {
  const t = scripted();
  const inner = [
    ['ask', 'south', 'answer'],
    ['later', 'rest', [['log', 'inner rest']]],
  ];
  t.act('north', 'run', [['ask', 'east', 'answer', inner], ['later', 'rest', [['log', 'outer rest']]], ['endTurn']]);
  t.act('east', 'answer', { word: 'yes' });
  expect(t.waiting()).toEqual(['south']);
  t.act('south', 'answer', { word: 'no' });
  expect(t.log()).toEqual(['east yes', 'south no', 'inner rest', 'outer rest', 'turn east']);
});

test('a prompt with no legal answer is skipped, and so is that of a seat that leaves', () => {
  const t = scripted();
  t.act('north', 'run', [
    ['ask', 'east', 'pick', []],
    ['ask', 'east', 'pick', ['bad']],
    ['ask', 'south', 'answer'],
  ]);
  expect(t.waiting()).toEqual(['south']);
  t.act('south', 'resign');
  expect(t.waiting()).toEqual(['north']);
});

test('a later action that is refused is dropped whole, and its seat is told', () => {
  const t = scripted();
  const failing = [
    ['log', 'half'],
    ['refuse', 'late', 'Too late.'],
  ];
  t.act('north', 'run', [
    ['later', 'rest', failing],
    ['later', 'rest', [['log', 'next']]],
  ]);
  expect(t.log()).toEqual(['next']);
  expect(t.told.north.at(-1).events).toEqual([{ type: 'dropped', action: 'rest', code: 'late', message: 'Too late.' }]);
});

test('the end of the game clears what waits', () => {
  const t = scripted();
  const { state } = t.act('north', 'run', [
    ['later', 'rest', [['finish', { winners: [] }]]],
    ['ask', 'east', 'answer'],
  ]);
  expect([state.prompts, t.waiting()]).toEqual([undefined, []]);
});

test('a match is undone, resumed and rechecked in mid-prompt', () => {
  const t = scripted({ undo: { revealing: true } });
  t.act('north', 'run', [['ask', 'east', 'answer'], ['ask', 'south', 'answer'], ['endTurn']]);
  const { state } = t.match;
  t.act('east', 'answer', { word: 'yes' });
  expect(t.match.undo('east').state).toEqual(state);
  const resumed = resumeMatch(t.game, t.match.transcript());
  for (const seat of ['east', 'south']) resumed.dispatch({ type: 'answer', seat, payload: { word: 'no' } });
  expect([resumed.state.vars.log, t.rechecks()]).toEqual([['east no', 'south no', 'turn east'], true]);
});

test.each([
  [['later', 'forever'], /loop: .*later "forever"/],
  [['later', 'answer'], /has choices/],
  [['ask', 'east', 'chat'], /not a prompt/],
  [['ask', 'east', 'anwser'], /"anwser" is not defined/],
])('%j is a clear error, and changes nothing', (line, message) => {
  const t = scripted();
  const { state } = t.match;
  expect(() => t.attempt('north', 'run', [line])).toThrow(message);
  expect(t.match.state).toBe(state);
});
