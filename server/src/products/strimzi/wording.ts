/** What "refused" means for a Kafka: the end of a message. */
export const REFUSED = 'Strimzi refuses the whole Kafka.';

/** The same, for a rule's explanation. */
export const WHEN_REFUSED =
  '`kubectl apply` succeeds, then the Kafka goes `NotReady`. A new cluster gets no brokers; a running one keeps running, but no further change reaches it.';

/** The same, for Connect, MirrorMaker 2 and the Bridge. */
export const WHEN_OPERAND_REFUSED =
  '`kubectl apply` succeeds, then the resource goes `NotReady`. A new one gets no pods; no further change reaches a running one.';
