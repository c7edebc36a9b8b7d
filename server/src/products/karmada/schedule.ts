// A CronFederatedHPA's schedule passes two parsers: a generous one in the webhook, and a strict one in the controller.

interface Field {
  readonly name: string;
  readonly least: number;
  readonly most: number;
  readonly words?: RegExp;
}

const FIELDS: readonly Field[] = [
  { name: 'minute', least: 0, most: 59 },
  { name: 'hour', least: 0, most: 23 },
  { name: 'day of the month', least: 1, most: 31 },
  { name: 'month', least: 1, most: 12, words: /jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec/gi },
  { name: 'weekday', least: 0, most: 7, words: /sun|mon|tue|wed|thu|fri|sat/gi },
];

const SHORTHANDS = /^@(yearly|annually|monthly|weekly|daily|hourly)$/;
const WEBHOOK_SHORTHANDS = /^@(always|everysecond|(5|10|15|30)minutes)$/;

export interface ScheduleFault {
  /** Else it is admitted, and never fires. */
  readonly isRefused: boolean;
  readonly why: string;
}

export function scheduleFault(schedule: string): ScheduleFault | undefined {
  const text = schedule.trim();
  if (SHORTHANDS.test(text)) return undefined;
  if (WEBHOOK_SHORTHANDS.test(text)) return { isRefused: false, why: `the controller does not know ${text}` };
  if (/^(CRON_)?TZ=/.test(text)) return { isRefused: true, why: 'the zone goes in timeZone' };
  const parts = text.split(/\s+/);
  if (parts.length !== FIELDS.length)
    return { isRefused: parts.length < 5 || parts.length > 7, why: `it needs 5 fields, and has ${parts.length}` };
  const faults = FIELDS.flatMap((field, index) =>
    (parts[index] ?? '').split(',').flatMap((item) => itemFault(item, field) ?? []),
  );
  return faults.find(({ isRefused }) => isRefused) ?? faults[0];
}

function itemFault(item: string, { name, least, most, words }: Field): ScheduleFault | undefined {
  const numeric = words ? item.replace(words, '1') : item;
  if (name.includes('day') && /^(\d*L|\d+W|LW|\d#\d)$/i.test(numeric))
    return { isRefused: false, why: `the controller does not understand ${item}` };
  const match = /^(?:[*?]|(\d+)(?:-(\d+))?)(?:\/0*[1-9]\d*)?$/.exec(numeric);
  const numbers = match?.slice(1).filter(Boolean).map(Number);
  if (!numbers?.every((number) => number >= least && number <= most))
    return { isRefused: true, why: `${item} is no ${name}` };
  return name === 'weekday' && numbers.includes(7)
    ? { isRefused: false, why: 'the controller takes weekdays 0 to 6, with Sunday as 0' }
    : undefined;
}

/** The IANA names of three letters. JavaScript knows further ones, such as PST, that Go does not. */
const SHORT_ZONES = /^(UTC|UCT|GMT|CET|EET|MET|WET|EST|MST|HST|PRC|ROC|ROK)$/;

export function isTimeZone(zone: string): boolean {
  if (zone === '' || zone === 'Local') return true;
  if (/^([+-]|\w{3}$)/.test(zone)) return SHORT_ZONES.test(zone);
  try {
    const { timeZone } = new Intl.DateTimeFormat('en', { timeZone: zone }).resolvedOptions();
    return timeZone === zone || timeZone.toLowerCase() !== zone.toLowerCase();
  } catch {
    return false;
  }
}
