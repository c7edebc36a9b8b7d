import type { RuleInfo } from '../model/rule';

/** A rule's cause, consequence and remedies, as Markdown. */
export function explanationOf({ cause, consequence, remedies }: RuleInfo): string {
  const steps =
    remedies.length === 1
      ? ` ${remedies.join('')}`
      : `\n\n${remedies.map((remedy, index) => `${index + 1}. ${remedy}`).join('\n')}`;
  return [
    `**Cause.** ${cause}`,
    `**Consequence.** ${consequence}`,
    `**${remedies.length === 1 ? 'Remedy' : 'Remedies'}.**${steps}`,
  ].join('\n\n');
}
