export type { Bot, BotOptions, RandomBot, RandomBotOptions, ThinkOptions } from './api';
export { createBot } from './bot';
export { createRandomBot } from './random-bot';
export type { Considered } from './search';
