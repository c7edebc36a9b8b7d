import { rulesIn } from '../../../model/rule';
import * as bootstrap from './bootstrap';
import * as clients from './clients';
import * as components from './components';
import * as config from './config';
import * as deprecations from './deprecations';
import * as externalIps from './external-ips';
import * as listenerAddresses from './listener-addresses';
import * as listeners from './listeners';
import * as modes from './modes';
import * as names from './names';
import * as oauth from './oauth';
import * as ownership from './ownership';
import * as pools from './pools';
import * as replication from './replication';
import * as resources from './resources';
import * as storage from './storage';
import * as templates from './templates';
import * as topicConfig from './topic-config';
import * as topics from './topics';
import * as users from './users';
import * as versions from './versions';
import * as workers from './workers';

export const RULES = rulesIn(
  bootstrap,
  clients,
  components,
  config,
  deprecations,
  externalIps,
  listenerAddresses,
  listeners,
  modes,
  names,
  oauth,
  ownership,
  pools,
  replication,
  resources,
  storage,
  templates,
  topicConfig,
  topics,
  users,
  versions,
  workers,
);
