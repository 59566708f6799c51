import { requireInteger, requireKnownKeys } from '../../base/errors';
import type { BotAdvice } from '../api/bots';
import { requireTypes } from './checks';

export function checkAdvice(advice: BotAdvice, what: string): BotAdvice {
  requireKnownKeys(advice, ['evaluate', 'imagine', 'depth'], what);
  requireTypes(advice, 'function', ['evaluate', 'imagine'], what);
  if (advice.depth !== undefined) requireInteger(advice.depth, 0, `the depth of ${what}`);
  return advice;
}
