import { describe, expect, test } from 'vitest';
import { recheckTranscript } from 'waygate';
import { memoryStore } from 'waygate/host';
import { commitmentOf, makeSeal, recheckSealed, seedOf } from '../../src/client/fairness';
import { hashLine } from '../../src/history/format';
import { Recorder } from '../../src/history/recorder';
import { resumeRecorder } from '../../src/history/resume';
import { game, intercepting, playOut, sit, startHost, startMatch, textOf, webStorage } from '../host/fixture';

const COUNT = { type: 'count' };

async function played(options = {}) {
  const host = await startHost(options);
  const match = await startMatch(host.url);
  await match.north.act({ type: 'say', payload: { text: 'hello' } });
  await playOut(match);
  return { ...host, ...match };
}

/** The verdict without the rules, and with them. */
const verdicts = async (seat) => [(await seat.verify()).code, (await seat.verify({ game })).code];

test('an honest match is fair to both seats, with one digest', async () => {
  const { north, south, publicKey } = await played();
  const { digest } = recheckTranscript(game, await north.transcript());
  for (const seat of [north, south]) {
    expect(await seat.verify({ game, publicKey })).toEqual({ ok: true, digest, publicKey, movesByClock: 0 });
  }
});

test("the seed depends on the host's secret and on each seat's bytes", async () => {
  const { north } = await played();
  const [header, ...rest] = (await north.transcript())
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const { secret } = rest.at(-1).seal;
  const { terms, bytes } = header.host;
  const seeds = [
    seedOf(secret, header.host),
    seedOf('other', header.host),
    ...['north', 'south'].map((seat) => seedOf(secret, { terms, bytes: { ...bytes, [seat]: 'other' } })),
  ];
  expect([seeds[0], new Set(seeds).size]).toEqual([header.seed, 4]);
});

describe('after a reload', () => {
  test('a client with storage still knows the whole match, and one without says that it does not', async () => {
    const { url } = await startHost();
    const storage = webStorage();
    const { id, keys, north, south } = await startMatch(url, {}, { storage });
    await north.act(COUNT);
    north.leave();
    await south.act(COUNT);
    const again = await sit(url, { id, key: keys.north, storage });
    await playOut({ north: again, south });
    expect(await verdicts(again)).toEqual([undefined, undefined]);
    expect(await verdicts(await sit(url, { id, key: keys.north }))).toEqual(['wrong_bytes', 'wrong_bytes']);
  });

  test('a move that was on its way counts as its own', async () => {
    let leave;
    const store = intercepting(memoryStore(), (text, append) => {
      if (text.includes('scribble')) leave();
      return append(text);
    });
    const { url } = await startHost({ store });
    const storage = webStorage();
    const { id, keys, north, south } = await startMatch(url, {}, { storage });
    leave = north.leave;
    expect((await north.act({ type: 'scribble' })).code).toBe('closed');
    const again = await sit(url, { id, key: keys.north, storage });
    await playOut({ north: again, south });
    expect([again.view.seatVars.scribbles, ...(await verdicts(again))]).toEqual([1, undefined, undefined]);
  });
});

describe('a host is caught that', () => {
  /** A store that puts another header in place of the real one. The host then loads the match from that. */
  function withHeader(change) {
    return intercepting(memoryStore(), async (text, append) => {
      const header = JSON.parse(text);
      if (header.kind !== 'transcript') return append(text);
      await append(`${Recorder.start(game, { seed: header.seed, host: header.host, ...change }, () => {}).line}\n`);
      throw new Error('load it again');
    });
  }

  /** Rewrites a finished match as a host with the signing key could, with every hash and the signature right. */
  async function rewrite({ store, id }, edit) {
    const lines = (await textOf(store, id))
      .trim()
      .split('\n')
      .map((text) => JSON.parse(text));
    const { secret, shown } = lines.pop().seal;
    edit(lines);
    let hash = '';
    let forged = '';
    const add = ({ hash: _, ...fields }) => {
      const line = hashLine(hash, fields);
      hash = line.hash;
      forged += `${line.text}\n`;
    };
    lines.forEach(add);
    add({ kind: 'seal', seal: makeSeal(hash, shown, secret, await store.get('signing-key')) });
    store.read = async function* () {
      yield forged;
    };
  }

  test('picks another seed', async () => {
    const { north } = await played({ store: withHeader({ seed: 'lucky' }) });
    expect(await verdicts(north)).toEqual(['wrong_seed', 'wrong_seed']);
  });

  test("lets seats undo each other's moves", async () => {
    const { north } = await played({ store: withHeader({ undo: { anySeat: true } }) });
    expect(await verdicts(north)).toEqual(['wrong_commitment', 'wrong_commitment']);
  });

  test.each([
    ['alone', async () => ({})],
    [
      'and its commitment',
      async ({ terms }) => {
        return { terms: { ...terms, commitment: commitmentOf('lucky', undefined) } };
      },
    ],
  ])('changes its secret %s once it has seen the bytes', async (_, more) => {
    const inner = memoryStore();
    let hasBytes = false;
    const store = {
      ...intercepting(inner, (text, append) => {
        if (hasBytes) return append(text);
        hasBytes = true;
        throw new Error('load it again');
      }),
      async get(name) {
        const text = await inner.get(name);
        if (!hasBytes || !name.endsWith('.ticket')) return text;
        return JSON.stringify({ ...JSON.parse(text), secret: 'lucky', ...(await more(JSON.parse(text))) });
      },
    };
    expect(await verdicts((await played({ store })).north)).toEqual(['wrong_commitment', 'wrong_commitment']);
  });

  test("swaps a seat's bytes", async () => {
    const inner = memoryStore();
    const store = {
      ...inner,
      keep: (name, text) => inner.keep(name, name.endsWith('bytes-0') ? '7'.repeat(64) : text),
    };
    const { north, south } = await played({ store });
    expect([await verdicts(north), await verdicts(south)]).toEqual([
      Array(2).fill('wrong_bytes'),
      Array(2).fill(undefined),
    ]);
  });

  test('signs with another key than the one expected', async () => {
    const { north } = await played();
    expect((await north.verify({ publicKey: '1'.repeat(64) })).code).toBe('wrong_signature');
  });

  test('edits a step, or cuts the transcript short', async () => {
    const { store, id, north } = await played();
    const text = await textOf(store, id);
    for (const edited of [text.replaceAll('hello', 'curse'), text.replace(/.*\n$/, ''), '', 'null']) {
      store.read = async function* () {
        yield edited;
      };
      expect(await verdicts(north)).toEqual(['edited', 'edited']);
    }
  });

  test("edits a seat's action, and signs again", async () => {
    const match = await played();
    await rewrite(match, () => {});
    expect(await verdicts(match.north)).toEqual([undefined, undefined]);
    await rewrite(match, (lines) => Object.assign(lines[1].action.payload, { times: 1 }));
    expect(await verdicts(match.north)).toEqual(['wrong_moves', 'wrong_moves']);
  });

  test('moves for a seat in a match with no clock', async () => {
    const match = await played();
    await rewrite(match, (lines) => lines.splice(2, 0, { ...lines[1], request: undefined }));
    expect((await match.north.verify()).code).toBe('wrong_moves');
  });

  test.each([
    ['takes a step back by itself', 'wrong_moves', true],
    ['seals a game that is not over', 'not_over', false],
  ])('%s', async (_, code, undoes) => {
    const { store, id, publicKey } = await played();
    const [header, first] = (await textOf(store, id)).split('\n');
    let text = `${header}\n${first}\n`;
    const recorder = resumeRecorder(game, text, () => {});
    const write = (proposal) => {
      text += proposal.text;
      return proposal.commit();
    };
    if (undoes) write(recorder.proposeRewind('undo'));
    const { secret } = JSON.parse(await store.get(`${id}.ticket`));
    write(recorder.proposeSeal(makeSeal(write(recorder.proposeClose()), {}, secret, await store.get('signing-key'))));
    expect((await recheckSealed(game, [text], publicKey)).code).toBe(code);
  });

  test("edits a step's effect, and signs again: only the rules can show that", async () => {
    const match = await played();
    await rewrite(match, (lines) => Object.assign(lines[1].patches[0], { value: 'curse' }));
    expect(await verdicts(match.south)).toEqual([undefined, 'rules_changed']);
  });

  describe.each(['view', 'delta'])('shows a seat another %s', (what) => {
    const lying = (isLying) => ({
      ...game,
      [what](source, seat) {
        const truth = game[what](source, seat);
        if (seat !== 'south' || !isLying()) return truth;
        const lie =
          what === 'view' ? { vars: { ...truth.vars, version: 7 } } : { events: [{ type: 'triggered', trigger: 'x' }] };
        return { ...truth, ...lie };
      },
    });

    test('than it signs for', async () => {
      let lies = 1;
      const { north, south } = await played({ games: [lying(() => lies-- > 0)] });
      expect([await verdicts(south), await verdicts(north)]).toEqual([
        Array(2).fill('wrong_view'),
        Array(2).fill(undefined),
      ]);
    });

    test('than the rules do', async () => {
      const { south } = await played({ games: [lying(() => true)] });
      expect(await verdicts(south)).toEqual([undefined, 'wrong_view']);
    });
  });
});
