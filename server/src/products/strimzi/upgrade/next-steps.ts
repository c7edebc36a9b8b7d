import { includes } from '../../../model/releases';

export const nextSteps = (release: string): string[] => [
  `When the operator is upgraded, update versions: in .oplint.yaml to strimzi: ${release}.`,
  ...(includes('>=0.49', release)
    ? [
        'Apply the v1 files only once the operator is on 0.49 or later: older releases do not serve v1.',
        'Upgrade Kafka in step with the operator, so that each release on the way supports the version that runs.',
      ]
    : []),
];
