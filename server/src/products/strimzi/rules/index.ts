import { rulesIn } from '../../../model/rule';
import * as bootstrap from './bootstrap';
import * as chartValues from './chart-values';
import * as clients from './clients';
import * as components from './components';
import * as config from './config';
import * as connectBuild from './connect-build';
import * as connectors from './connectors';
import * as deprecations from './deprecations';
import * as externalIps from './external-ips';
import * as featureGates from './feature-gates';
import * as listenerAddresses from './listener-addresses';
import * as listeners from './listeners';
import * as mirrors from './mirrors';
import * as modes from './modes';
import * as names from './names';
import * as oauth from './oauth';
import * as operator from './operator';
import * as operatorImages from './operator-images';
import * as ownership from './ownership';
import * as pools from './pools';
import * as rebalances from './rebalances';
import * as replication from './replication';
import * as resources from './resources';
import * as storage from './storage';
import * as templates from './templates';
import * as topicConfig from './topic-config';
import * as topics from './topics';
import * as upgrade from './upgrade';
import * as users from './users';
import * as versions from './versions';
import * as workers from './workers';

export const RULES = rulesIn(
  bootstrap,
  chartValues,
  clients,
  components,
  config,
  connectBuild,
  connectors,
  deprecations,
  externalIps,
  featureGates,
  listenerAddresses,
  listeners,
  mirrors,
  modes,
  names,
  oauth,
  operator,
  operatorImages,
  ownership,
  pools,
  rebalances,
  replication,
  resources,
  storage,
  templates,
  topicConfig,
  topics,
  upgrade,
  users,
  versions,
  workers,
);
