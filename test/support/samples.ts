// Small resources for the tests that are not about one rule.

/** A topic whose `partitions`, on line 8, is given. */
export const topic = (partitions: string | number, name = 'orders') => `apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: ${name}
  labels:
    strimzi.io/cluster: events
spec:
  partitions: ${partitions}
`;

export const CLEAN = topic(3);
/** An error with a safe fix, which gives CLEAN. */
export const QUOTED = topic('"3"');
/** An error with no fix. */
export const UNFIXABLE = topic(0);

/** An error on line 14 with unsafe fixes, and related information. */
export const EXTERNAL_IPS = `apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata:
  name: events
spec:
  kafka:
    listeners:
      - name: external
        port: 9094
        type: loadbalancer
        tls: true
        configuration:
          bootstrap:
            externalIPs: [203.0.113.7] # from the network team
`;

/** A warning: a key stands twice. */
export const REPEATED_KEY = `${CLEAN}  partitions: 3\n`;
