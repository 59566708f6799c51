const amountOf = (claims, key) =>
  (claims ?? []).reduce((sum, claim) => sum + (claim.key === key ? claim.amount : 0), 0);

/** Claims arbitration as the rules word it, with everything worked out again at every step. */
export function modelClaims(claimants, { room, contention = 'all-fail' }) {
  const verdicts = claimants.map(() => ({ ok: true }));
  const inPlay = () => claimants.map((_, i) => i).filter((i) => verdicts[i].ok);
  const total = (who, field, key) => who.reduce((sum, i) => sum + amountOf(claimants[i][field], key), 0);
  const keysOf = (i) => [...new Set(claimants[i].needs.filter((need) => need.amount > 0).map((need) => need.key))];
  const shortOf = (i, arriving, leaving) =>
    keysOf(i).filter((key) => total(arriving, 'needs', key) > room(key) + total(leaving, 'frees', key));

  const reject = (judged, code) => {
    const failed = judged.filter(({ short }) => short.length > 0);
    for (const { i, short } of failed) verdicts[i] = { ok: false, code, short };
    return failed.length > 0;
  };
  const judgeAll = (arrivingWith) => inPlay().map((i) => ({ i, short: shortOf(i, arrivingWith(i), inPlay()) }));
  const serveInOrder = (who) => {
    const winners = [];
    const judged = who.map((i) => {
      const short = shortOf(i, [...winners, i], who);
      if (short.length === 0) winners.push(i);
      return { i, short };
    });
    return { winners, judged };
  };

  for (;;) {
    const alone = judgeAll((i) => [i]);
    if (reject(alone, 'blocked')) continue;
    if (contention === 'all-fail') {
      if (reject(judgeAll(inPlay), 'contested')) continue;
      return verdicts;
    }
    const round = serveInOrder(inPlay());
    if (reject(serveInOrder(round.winners).judged, 'blocked')) continue;
    reject(round.judged, 'contested');
    return verdicts;
  }
}
