import { rulesIn } from '../../../model/rule';
import * as components from './components';
import * as config from './config';
import * as deprecations from './deprecations';
import * as externalIps from './external-ips';
import * as listenerAddresses from './listener-addresses';
import * as listeners from './listeners';
import * as modes from './modes';
import * as names from './names';
import * as oauth from './oauth';
import * as pools from './pools';
import * as replication from './replication';
import * as resources from './resources';
import * as storage from './storage';
import * as templates from './templates';
import * as versions from './versions';

export const RULES = rulesIn(components, config, deprecations, externalIps, listenerAddresses, listeners, modes, names, oauth, pools, replication, resources, storage, templates, versions);
