import { pageData } from '../stage/dom';
import type { Track } from './data';
import { mountReplay } from './viewer';

mountReplay(pageData<Track[]>());
