Resource:
  apiVersion: The API group and version that this document is written for. One that the installed release does not know is refused.
  kind: Says what sort of object this is, and so which fields it takes and what acts on it. Letter case counts.
  metadata: Identifies the object, and carries the labels and annotations by which others find and steer it.
  status: The controller reports here what it has done. Whatever you write is ignored or overwritten.

ObjectMeta:
  name: Identifies the object among those of its kind in the namespace. Changing it makes a new object and leaves the old one in place.
  namespace: Where the object is created. Left out, kubectl's context, kustomize or Helm supplies it.
  labels: Short key and value pairs that selectors and operators find this object by. Values are strings of at most 63 characters, so quote numbers and booleans.
  annotations: Free-form notes and switches for tools, which selectors cannot see. Values are strings, so write `"true"` in quotes.
  finalizers: Deleting the object waits until the controllers named here have cleaned up and removed their entries.
  generateName: Has the server make up a name from this prefix and a random suffix. It works with `kubectl create`, but not with `apply`.
  ownerReferences: Ties this object's life to others; once all its owners are gone, it is deleted too.
  creationTimestamp: The server notes here when the object was made. You can drop it from a manifest.
  deletionTimestamp: The server sets it once deletion was asked for and finalizers are still at work. It cannot be taken back.
  deletionGracePeriodSeconds: The server notes here how long an object that is being deleted has left to shut down.
  generation: The server counts each change to the spec here. Compare it with `status.observedGeneration` to see whether the controller has caught up.
  managedFields: The server's record of which client last set which field. Remove it from exported manifests.
  resourceVersion: The stored revision that this copy was read from. A stale one left in a manifest makes updates fail with a conflict.
  selfLink: A leftover of old clusters, which servers no longer fill in.
  uid: The server's identifier for this one incarnation of the object. Remove it from exported manifests.

EmbeddedMetadata:
  name: What the created object is called. In a claim template it is also the volume name that mounts refer to.
  namespace: Best left out, since the object is created beside the resource that describes it.
  labels: Put on the created object, for selectors to find it by. Values must be strings.
  annotations: Put on the created object, as for a cloud's load balancer or storage settings. Values must be strings.
  finalizers: Hold up the created object's deletion until their controllers remove them.

OwnerReference:
  apiVersion: The API group and version under which the owner is looked up.
  kind: What sort of object the owner is.
  name: The owner, which must be in this namespace or cluster-scoped.
  uid: Pins one incarnation of the owner. If no object has it, as after a restore, this object is garbage-collected.
  controller: Marks the one owner that manages this object, so that others do not adopt it.
  blockOwnerDeletion: Makes a foreground deletion of the owner wait until this object is gone.

LocalObjectReference:
  name: The object to use, which must be in the same namespace.

SecretReference:
  name: The Secret that holds the credentials.
  namespace: Where the Secret is looked up. Do not count on it defaulting to this resource's namespace.

ObjectReference:
  name: The object to read, as its `metadata.name` has it.
  namespace: Where the object is looked up. It does not default to this resource's namespace.
  apiVersion: The target's API group and version. A reader that expects one particular kind ignores it.
  kind: What sort of object the target is. A reader that expects one particular kind ignores it.
  fieldPath: Narrows the reference to one part of the target, such as a container. Few readers look at it.
  resourceVersion: Records which revision of the target was meant. It does not pin the contents.
  uid: Records which incarnation of the target was meant. Hand-written references leave it out.

TypedLocalObjectReference:
  apiGroup: The target's API group, without a version. Leave it out for core kinds.
  kind: What sort of object to look up, such as `VolumeSnapshot`.
  name: The object to use, which must be in the same namespace.

TypedObjectReference:
  $like: TypedLocalObjectReference
  name: The object whose data fills the new volume.
  namespace: Takes the source from another namespace, which must allow that with a ReferenceGrant. It needs a feature gate.

LabelSelector:
  $link: https://kubernetes.io/docs/concepts/overview/working-with-objects/labels
  matchLabels: Selects objects that carry every one of these labels with exactly this value.
  matchExpressions: Tests on labels that must all hold, together with `matchLabels`. Use them for alternatives or for absence.

LabelSelectorRequirement:
  $link: https://kubernetes.io/docs/concepts/overview/working-with-objects/labels
  key: The label whose value or presence is tested.
  operator: Write `In` or `NotIn` to compare with `values`, or `Exists` or `DoesNotExist` to test presence. `NotIn` also matches objects without the label.
  values: The alternatives for `In` and `NotIn`. The other operators must have none.

Toleration:
  $link: https://kubernetes.io/docs/concepts/configuration/taint-and-toleration/
  key: 'The taint to put up with. Left out, with `operator: Exists`, every taint is tolerated.'
  operator: With `Equal`, which applies when unset, the taint's value must match too. With `Exists` any value will do, and `value` must stay empty.
  value: What the taint's value must be for `Equal` to match. Quote `"true"` and numbers.
  effect: Limits this to taints with `NoSchedule`, `PreferNoSchedule` or `NoExecute`, spelt just so. Left out, it covers all three.
  tolerationSeconds: How long to stay after a matching `NoExecute` taint appears, before being evicted. Unset means for ever.

Affinity:
  $link: https://kubernetes.io/docs/concepts/configuration/assign-pod-node/#affinity-and-anti-affinity
  nodeAffinity:
    text: Requires or prefers nodes by their labels. It does not get a pod past a taint, which takes a toleration.
    pitfall: scheduling/no-matching-node
  podAffinity: Draws the pod to the node or zone where certain other pods run.
  podAntiAffinity:
    text: Keeps the pod away from the node or zone where certain other pods run, usually its own replicas.
    pitfall: scheduling/anti-affinity-exceeds-nodes

NodeAffinity:
  $link: https://kubernetes.io/docs/concepts/configuration/assign-pod-node/#affinity-and-anti-affinity
  requiredDuringSchedulingIgnoredDuringExecution:
    text: The pod stays Pending until some node matches. It is not moved if the node's labels change later.
    pitfall: scheduling/no-matching-node
  preferredDuringSchedulingIgnoredDuringExecution: Favours nodes that match, but lets the pod run elsewhere when none has room.

NodeSelector:
  $link: https://kubernetes.io/docs/concepts/configuration/assign-pod-node/#affinity-and-anti-affinity
  nodeSelectorTerms:
    text: Alternatives, of which a node must satisfy one. An empty list is refused.
    pitfall: scheduling/invalid-affinity

NodeSelectorTerm:
  $link: https://kubernetes.io/docs/concepts/configuration/assign-pod-node/#affinity-and-anti-affinity
  matchExpressions: Tests on a node's labels, all of which must hold.
  matchFields: Tests on the Node object itself, where only `metadata.name` can be used.

NodeSelectorRequirement:
  $link: https://kubernetes.io/docs/concepts/configuration/assign-pod-node/#affinity-and-anti-affinity
  key: The label or field whose value is tested.
  operator: Write `In` or `NotIn` to compare with `values`, `Exists` or `DoesNotExist` to test presence, and `Gt` or `Lt` for whole numbers.
  values: The alternatives for `In` and `NotIn`, or one quoted number for `Gt` and `Lt`. Tests of presence must have none.

PreferredSchedulingTerm:
  $link: https://kubernetes.io/docs/concepts/configuration/assign-pod-node/#affinity-and-anti-affinity
  preference: Describes the nodes that earn this entry's weight.
  weight: Points from 1 to 100 that a matching node gains. The scheduler weighs the total against its other preferences.

PodAffinity:
  $link: https://kubernetes.io/docs/concepts/configuration/assign-pod-node/#affinity-and-anti-affinity
  requiredDuringSchedulingIgnoredDuringExecution: The pod stays Pending until it can share a node or zone with the pods of every term. It is not moved if they leave later.
  preferredDuringSchedulingIgnoredDuringExecution: Favours places near the selected pods, but lets the pod run elsewhere.

PodAntiAffinity:
  $link: https://kubernetes.io/docs/concepts/configuration/assign-pod-node/#affinity-and-anti-affinity
  requiredDuringSchedulingIgnoredDuringExecution:
    text: The pod never shares a node or zone with the selected pods. With more replicas than such places, the rest stay Pending.
    pitfall: scheduling/anti-affinity-exceeds-nodes
  preferredDuringSchedulingIgnoredDuringExecution: Avoids places where the selected pods run, but shares one rather than stay Pending.

PodAffinityTerm:
  $link: https://kubernetes.io/docs/concepts/configuration/assign-pod-node/#affinity-and-anti-affinity
  labelSelector: Picks the other pods that this term is about. Left out, it picks none.
  topologyKey:
    text: The node label that defines "the same place", such as `kubernetes.io/hostname` or `topology.kubernetes.io/zone`.
    pitfall: scheduling/spread-key-missing
  namespaces: Where to look for the other pods. With neither this nor `namespaceSelector`, only the pod's own namespace counts.
  namespaceSelector: Adds the namespaces with these labels to the search. Write `{}` for all of them.
  matchLabelKeys: Counts only pods that have the same value as this pod for each of these labels, such as one revision.
  mismatchLabelKeys: Counts only pods that differ from this pod in each of these labels, such as other tenants.

WeightedPodAffinityTerm:
  $link: https://kubernetes.io/docs/concepts/configuration/assign-pod-node/#affinity-and-anti-affinity
  podAffinityTerm: Says which pods to seek or avoid, and at what distance.
  weight: How much this wish counts against the others, from 1 to 100.

TopologySpreadConstraint:
  $link: https://kubernetes.io/docs/concepts/scheduling-eviction/topology-spread-constraints/
  maxSkew:
    text: How many more matching pods one zone or node may have than the emptiest. It must be at least 1.
    pitfall: scheduling/invalid-affinity
  topologyKey:
    text: The node label whose values the pods are spread over. Under `DoNotSchedule`, nodes without it take no pod.
    pitfall: scheduling/spread-key-missing
  whenUnsatisfiable: With `DoNotSchedule` a pod stays Pending rather than upset the balance. With `ScheduleAnyway` the balance is only a preference.
  labelSelector: Picks the pods that are counted. It should match this pod too, or nothing gets spread.
  matchLabelKeys: Counts only pods that share this pod's values for these labels, so that each revision is spread by itself.
  minDomains: With fewer zones or nodes than this, each takes at most `maxSkew` pods and the rest wait. It needs `DoNotSchedule`.
  nodeAffinityPolicy: With `Honor`, which applies when unset, only nodes that pass the pod's selector and affinity count. With `Ignore` all do.
  nodeTaintsPolicy: With `Honor`, nodes whose taints keep the pod out do not count. With `Ignore`, which applies when unset, they count as empty places.

ResourceRequirements:
  $link: https://kubernetes.io/docs/concepts/configuration/manage-resources-containers/
  requests:
    text: The CPU and memory set aside for the container; the pod stays Pending until a node has that much free. Write `512Mi`, since `512m` is half a byte.
    pitfall: scheduling/request-exceeds-allocatable
  limits: Above these the container is slowed (CPU) or killed (memory). A limit without a request counts as the request too.
  claims: Gives the container devices that the pod claims through dynamic resource allocation.

ResourceClaim:
  name: The entry of the pod's `resourceClaims` to use.
  request: Takes only this request's devices from the claim, rather than all of them.

Probe:
  $link: https://kubernetes.io/docs/concepts/workloads/pods/pod-lifecycle#container-probes
  httpGet: Checks by an HTTP request, which passes on any status from 200 to 399.
  tcpSocket: Checks only that a port accepts connections.
  exec: Checks by running a command in the container, which passes when it exits with 0.
  grpc: Checks by calling gRPC's standard health service.
  initialDelaySeconds: How long after the container starts the first check is made. Too short a wait gets a slow starter killed over and over.
  periodSeconds: The time between two checks, 10 seconds when unset.
  timeoutSeconds: A check that takes longer counts as failed. Unset it is one second, which a busy JVM can miss.
  failureThreshold: How many checks in a row must fail before the container is restarted or marked unready, 3 when unset.
  successThreshold: How many checks in a row must pass after a failure. Only a readiness probe may ask for more than one.
  terminationGracePeriodSeconds: How long a container that failed this probe gets to stop, in place of the pod's grace period. Readiness probes cannot have it.

HTTPGetAction:
  path: The URL path to request, such as `/status/health`.
  port: The container port to call, by number or by name. A quoted number is taken for a name and refused.
  host: Sends the request to this address instead of the pod's own. For a virtual host, set a `Host` header instead.
  scheme: Write `HTTPS` for a port that speaks TLS. The certificate is not verified.
  httpHeaders: Extra headers to send with the request, as for a login.

HTTPHeader:
  name: The header to send, in any letter case.
  value: Sent as written; variables are not expanded.

TCPSocketAction:
  port: The container port to connect to, by number or by name.
  host: Connects to this address, from the node, instead of the pod's own.

ExecAction:
  command: The program and its arguments, run inside the container. For pipes or variables, call a shell yourself.

GRPCAction:
  port: Where the health service listens. It must be a number, not a port's name.
  service: Asks about this one service rather than the server as a whole.

SleepAction:
  seconds: How long to wait. Before a stop, the wait uses up part of the grace period.

Lifecycle:
  $link: https://kubernetes.io/docs/concepts/containers/container-lifecycle-hooks/#container-hooks
  postStart: Runs as the container starts, alongside its main process. If it fails, the container is killed.
  preStop: Runs before the container is told to stop, as for draining work. Its time counts against the grace period.
  stopSignal: The signal that asks the container to stop, in place of the image's. It needs a feature gate and the pod's `os.name`.

LifecycleHandler:
  exec: Runs a command in the container; an exit code other than 0 fails the hook.
  httpGet: Has the kubelet send an HTTP request to the container.
  sleep: Just waits, which needs no `sleep` program in the image.
  tcpSocket: Is accepted, but a hook of this sort always fails when it runs.

EnvVar:
  name: What the process sees the variable as. If it is given twice, the last one wins.
  value: The text that the variable holds, so quote numbers and booleans. `$(OTHER)` inserts a variable defined earlier in the list.
  valueFrom: Takes the value from a Secret, a ConfigMap or the pod itself when the container starts. It cannot stand beside `value`.

EnvVarSource:
  secretKeyRef: Reads one entry of a Secret. A running container does not see later changes.
  configMapKeyRef: Reads one entry of a ConfigMap. A running container does not see later changes.
  fieldRef: Reads a fact about the pod, such as its name, namespace or IP address.
  resourceFieldRef: Reads a container's CPU or memory request or limit.
  fileKeyRef: Reads one variable from a file that an init container wrote to a volume. It needs a feature gate.

FileKeySelector:
  key: The variable to pick from the file.
  path: Where the file lies, relative to the volume's root.
  volumeName: The pod's `emptyDir` volume that holds the file.
  optional: Lets the container start even if the file or the variable is missing.

ObjectFieldSelector:
  fieldPath: The pod's field to read, such as `metadata.name`, `metadata.namespace` or `status.podIP`. Only a handful are offered.
  apiVersion: The version of the Pod API that the path is written for. There is only `v1`, so leave it out.

ResourceFieldSelector:
  resource: The figure to read, such as `limits.memory`. A limit that is not set reads as what the node has.
  containerName: Whose figure to read. A variable takes its own container's when unset, while a volume must say.
  divisor: The unit of the result, such as `1Mi`, rounded up. Unset, you get bytes or whole cores.

EnvFromSource:
  configMapRef: Makes a variable of every entry in this ConfigMap. Entries of `env` win over them.
  secretRef: Makes a variable of every entry in this Secret. Entries of `env` win over them.
  prefix: Put in front of each variable's name, to keep two sources apart.

ConfigMapEnvSource:
  name: The ConfigMap to read, in the pod's namespace.
  optional: Lets the container start even if the ConfigMap does not exist.

SecretEnvSource:
  name: The Secret to read, in the pod's namespace.
  optional: Lets the container start even if the Secret does not exist.

ConfigMapKeySelector:
  name: The ConfigMap to read, in the same namespace.
  key: The entry of the ConfigMap's `data` whose contents are used.
  optional: Lets a container start without the value when the ConfigMap or its entry is missing. Operators that read the entry themselves may still insist on it.

SecretKeySelector:
  name: The Secret to read, in the same namespace.
  key: The entry of the Secret's `data` whose decoded contents are used.
  optional: Lets a container start without the value when the Secret or its entry is missing. Operators that read the entry themselves may still insist on it.

PodSecurityContext:
  $link: https://kubernetes.io/docs/tasks/configure-pod-container/security-context/
  runAsUser: The numeric user that all containers run as, in place of their images' own. OpenShift refuses one outside the namespace's range.
  runAsGroup: The numeric primary group of all containers' processes.
  runAsNonRoot: Refuses to start a container that would run as root. An image whose user is a name rather than a number also needs `runAsUser`.
  fsGroup: Hands mounted volumes to this group and adds the processes to it. It is the usual cure for "permission denied" on a fresh volume, but does not touch `hostPath`.
  fsGroupChangePolicy: With `OnRootMismatch` a volume whose top folder already has the right group is left alone, which speeds up starts on large disks. Otherwise every file is visited at each mount.
  supplementalGroups: More numeric groups for the processes, as for files on shared storage.
  supplementalGroupsPolicy: With `Strict` the processes get only the groups named in the pod. With `Merge` they keep those from the image's `/etc/group` too.
  seLinuxOptions: The SELinux label for all containers and their volumes. Unset, the runtime makes one up.
  seLinuxChangePolicy: With `MountOption` volumes get their SELinux label at once as they are mounted. With `Recursive` each file is relabelled, which is slow but lets differently labelled pods share them.
  seccompProfile: Limits the system calls of all containers. The restricted Pod Security level demands one.
  appArmorProfile: Confines all containers with AppArmor, on nodes that have it.
  sysctls: Kernel settings for this pod alone. One outside the safe set must be allowed on the kubelet, or the pod is rejected.
  windowsOptions: Applies to all containers on Windows nodes, and has no effect on Linux.

SecurityContext:
  $link: https://kubernetes.io/docs/tasks/configure-pod-container/security-context/
  runAsUser: The numeric user that this container runs as. It beats the pod's setting and the image's.
  runAsGroup: The numeric primary group of this container's process. It beats the pod's setting.
  runAsNonRoot: Refuses to start this container if it would run as root.
  allowPrivilegeEscalation: Set it to false to stop setuid programs from gaining rights. The restricted Pod Security level demands that.
  capabilities: Grants or takes away single root powers, starting from the runtime's default set.
  privileged:
    text: Gives the container nearly all of root's power over the node. Many clusters, and Fargate, refuse it.
    pitfall: scheduling/fargate-privilege
  procMount: With `Unmasked` the container sees the parts of `/proc` that are normally hidden. That needs a user namespace.
  readOnlyRootFilesystem: Forbids writing anywhere but to mounted volumes. Java then needs a volume at its temporary folder.
  seLinuxOptions: The SELinux label of this container, in place of the pod's.
  seccompProfile: Limits this container's system calls, in place of the pod's profile.
  appArmorProfile: Confines this container with AppArmor, in place of the pod's profile.
  windowsOptions: Applies to this container on Windows nodes, and has no effect on Linux.

Capabilities:
  add: Powers to grant, written without `CAP_`, such as `NET_BIND_SERVICE`.
  drop: Powers to take away. The restricted Pod Security level demands `ALL` here.

SELinuxOptions:
  level: The categories, such as `s0:c123,c456`, that fence the pod's files off. Pods that share a volume need the same ones.
  role: The role part of the label, which the baseline Pod Security level forbids setting.
  type: The policy domain that the process runs in, such as `container_t`.
  user: The SELinux identity in the label, which is unrelated to `runAsUser`.

SeccompProfile:
  type: Write `RuntimeDefault` for the runtime's own filter, `Localhost` for a file on the node, or `Unconfined` for none.
  localhostProfile: "The filter's file, relative to the kubelet's seccomp folder. It goes only with `type: Localhost`."

AppArmorProfile:
  type: Write `RuntimeDefault` for the runtime's own profile, `Localhost` for one loaded on the node, or `Unconfined` for none.
  localhostProfile: 'A profile that every eligible node has loaded already. It goes only with `type: Localhost`.'

Sysctl:
  name: The kernel setting to change, such as `net.ipv4.tcp_keepalive_time`.
  value: What to set it to, in quotes even when it is a number.

WindowsSecurityContextOptions:
  gmsaCredentialSpec: The details of a group managed service account, which a webhook normally fills in.
  gmsaCredentialSpecName: The GMSACredentialSpec that gives the container its Active Directory identity.
  hostProcess: Runs the container directly on the Windows host. All the pod's containers must agree, and it needs the host's network.
  runAsUserName: The Windows account that the process runs as, in place of the image's.

VolumeMount:
  $link: https://kubernetes.io/docs/concepts/storage/volumes
  name: The pod's volume, or claim template, to mount. If there is none of that name, the pod is refused.
  mountPath: Where the volume appears in the container. It hides whatever the image has there.
  readOnly: Stops this container from writing to the volume.
  recursiveReadOnly: Extends `readOnly` to file systems mounted below this one. `Enabled` fails where the node cannot do that, and `IfPossible` does not.
  subPath: Mounts just this file or folder of the volume. A Secret or ConfigMap mounted this way is never refreshed.
  subPathExpr: Like `subPath`, but with `$(VARIABLE)` filled in from the container's environment. Use only one of the two.
  mountPropagation: With `HostToContainer` the container sees what the node mounts here later. `Bidirectional` also works the other way, and needs a privileged container.

Volume:
  $link: https://kubernetes.io/docs/concepts/storage/volumes
  name: What `volumeMounts` refer to. It must be a DNS label that no other volume of the pod has.
  configMap: Shows a ConfigMap's entries as read-only files, which follow later changes after a delay.
  secret: Shows a Secret's entries as read-only files, kept in the node's memory.
  emptyDir: Scratch space that survives a container's restart, but goes with the pod.
  hostPath:
    text: A file or folder of whichever node the pod lands on. A pod that moves finds other data, and many clusters forbid it.
    pitfall: scheduling/fargate-host-path
  persistentVolumeClaim: Mounts an existing claim. All replicas get the same one, so across nodes it must allow `ReadWriteMany`.
  projected: Combines Secrets, ConfigMaps, pod facts and tokens in one folder.
  downwardAPI: Shows facts about the pod, such as its labels, as files.
  ephemeral: Provisions a claim for each pod, and deletes it with the pod.
  csi: Has a CSI driver supply a volume for the pod's lifetime, as secret stores do.
  image: Shows the contents of an OCI image, read-only. The cluster must support image volumes.
  nfs: Mounts an existing NFS export, which many pods can write at once.
  iscsi: Attaches an existing iSCSI disk, which only one node may write.
  fc: Attaches an existing Fibre Channel disk that the nodes can reach.
  awsElasticBlockStore: Attaches an existing EBS disk in the node's zone. It is deprecated, and now needs the EBS CSI driver.
  azureDisk: Attaches an existing Azure data disk. It is deprecated, and now needs the Azure Disk CSI driver.
  azureFile: Mounts an Azure Files share. It is deprecated, and now needs the Azure File CSI driver.
  gcePersistentDisk: Attaches an existing Google Compute Engine disk. It is deprecated, and now needs Google's CSI driver.
  cinder: Attaches an existing OpenStack disk. It is deprecated, and now needs the Cinder CSI driver.
  vsphereVolume: Attaches an existing VMDK. It is deprecated, and now needs the vSphere CSI driver.
  portworxVolume: Attaches an existing Portworx disk. It is deprecated in favour of the Portworx CSI driver.
  cephfs: Mounted a Ceph file system through a driver that Kubernetes has dropped. Use a claim backed by Ceph's CSI driver.
  rbd: Attached a Ceph block device through a driver that Kubernetes has dropped. Use a claim backed by Ceph's CSI driver.
  glusterfs: Mounted a Gluster volume, which current Kubernetes no longer can.
  flocker: Mounted a Flocker data set, which current Kubernetes no longer can.
  quobyte: Mounted Quobyte storage through a driver that Kubernetes has dropped.
  scaleIO: Attached a ScaleIO disk, which current Kubernetes no longer can.
  storageos: Attached a StorageOS disk through a driver that Kubernetes has dropped.
  photonPersistentDisk: Attached a Photon Controller disk, which current Kubernetes no longer can.
  flexVolume: Calls a driver program installed on each node. CSI drivers have replaced these.
  gitRepo: Cloned a repository as the pod started, which newer clusters disable. Clone into an `emptyDir` from an init container instead.

ConfigMapVolumeSource:
  name: The ConfigMap to show, in the pod's namespace.
  items: Shows only these entries, under the file names that you give. Unset, every entry becomes a file.
  defaultMode: The files' permissions, 0644 when unset. A number without the leading zero is decimal, so 644 is not what you mean.
  optional: Lets the pod start, with an empty folder, when the ConfigMap does not exist.

ConfigMapProjection:
  $like: ConfigMapVolumeSource

SecretVolumeSource:
  $like: ConfigMapVolumeSource
  $link: https://kubernetes.io/docs/concepts/storage/volumes#secret
  secretName: The Secret to show, in the pod's namespace. The pod does not start until it exists.
  optional: Lets the pod start, with an empty folder, when the Secret does not exist.

SecretProjection:
  $like: SecretVolumeSource
  name: The Secret to show, in the pod's namespace.

KeyToPath:
  key: The entry to show. If it is missing, the pod does not start unless the source is optional.
  path: The file that it becomes, relative to the mount and without `..`.
  mode: This one file's permissions, such as 0400, in place of `defaultMode`.

EmptyDirVolumeSource:
  $link: https://kubernetes.io/docs/concepts/storage/volumes#emptydir
  medium: Write `Memory` for a RAM disk, whose contents count against the memory limit. Unset, the node's disk is used.
  sizeLimit: The most that the folder may hold. On disk, a pod that goes above it is evicted.

HostPathVolumeSource:
  $link: https://kubernetes.io/docs/concepts/storage/volumes#hostpath
  path: The absolute path on the node. A folder created for you belongs to root, so other users cannot write to it.
  type: What must be at the path before the pod starts, such as `Directory`, or `DirectoryOrCreate` to have it made. Unset, nothing is checked.

PersistentVolumeClaimVolumeSource:
  claimName: The claim to mount, in the pod's namespace. The pod stays Pending until it is bound.
  readOnly: Makes every mount of this claim in the pod read-only.

CSIVolumeSource:
  driver: The installed CSI driver that supplies the volume. It must support inline volumes.
  fsType: The file system to ask the driver for, such as `ext4`.
  nodePublishSecretRef: A Secret whose entries are handed to the driver as credentials.
  readOnly: Asks the driver for a volume that cannot be written to.
  volumeAttributes: Settings that only this driver understands, such as the secret provider class.

ImageVolumeSource:
  reference: The image whose files are shown, pulled with the pod's credentials.
  pullPolicy: 'Says when to fetch the image: `Always`, `IfNotPresent` or `Never`. Unset, only a `latest` tag is fetched each time.'

NfsVolumeSource:
  $link: https://kubernetes.io/docs/concepts/storage/volumes#nfs
  server: The NFS host. The node resolves it, so a Service's name may not work.
  path: The exported folder on that server.
  readOnly: Mounts the export so that the pod cannot write to it.

EphemeralVolumeSource:
  volumeClaimTemplate: The claim to create for each pod, named after the pod and the volume.

ProjectedVolumeSource:
  $like: ConfigMapVolumeSource
  sources: What to show in the folder, one source to an item. Their file names must not collide.

VolumeProjection:
  configMap: Adds a ConfigMap's entries to the folder.
  secret: Adds a Secret's entries to the folder.
  downwardAPI: Adds files with facts about the pod.
  serviceAccountToken: Adds a short-lived token of the pod's ServiceAccount, which the kubelet keeps fresh.
  clusterTrustBundle: Adds a PEM file of certificate authorities that the cluster publishes. It needs a feature gate.
  podCertificate: Adds a key and a certificate issued for this pod, which the kubelet renews. It needs a feature gate.

ServiceAccountTokenProjection:
  audience: Who the token is meant for; others should refuse it. Unset, that is the API server.
  expirationSeconds: How long each token lasts, an hour when unset and ten minutes at least. The program must reread the file.
  path: The token's file, relative to the mount.

DownwardAPIVolumeSource:
  $like: ConfigMapVolumeSource
  items: The files to write, each holding one fact about the pod.

DownwardAPIProjection:
  $like: DownwardAPIVolumeSource

DownwardAPIVolumeFile:
  $like: KeyToPath
  fieldRef: Fills the file with the pod's name, namespace, uid, labels or annotations.
  resourceFieldRef: Fills the file with a container's request or limit.

PersistentVolumeClaim:
  $link: https://kubernetes.io/docs/concepts/storage/persistent-volumes#persistentvolumeclaims
  apiVersion: Can be left out, since a claim is always `v1`.
  kind: Can be left out, since this is always a PersistentVolumeClaim.
  metadata: Names the claim, and gives it labels and annotations.
  spec: Says how much storage to ask for, and of what class. Little but the size can change afterwards.
  status: Kubernetes reports the claim's state here, so leave it out.

PersistentVolumeClaimTemplate:
  $like: PersistentVolumeClaim
  metadata: Labels and annotations for each claim that is made from this template.

PersistentVolumeClaimSpec:
  $link: https://kubernetes.io/docs/concepts/storage/persistent-volumes#persistentvolumeclaims
  accessModes: Write `ReadWriteOnce` for a disk used from one node, or `ReadWriteMany` for storage that several share. A claim needs at least one.
  resources: Holds the size to ask for, under `requests.storage`.
  storageClassName: The StorageClass that provisions the volume. Unset means the cluster's default, while `""` binds only to an existing volume without a class.
  selector: Binds only to an existing volume with these labels, so none is provisioned for you.
  volumeName: Binds to this one existing PersistentVolume, which no second claim can share.
  volumeMode: With `Block` the pod gets a raw device. Unset, it gets a formatted file system.
  volumeAttributesClassName: Picks performance settings, such as IOPS, that can change while the volume is in use.
  dataSource: Starts the new volume as a copy of a snapshot or of another claim.
  dataSourceRef: Fills the new volume from any object that a populator understands. Unlike `dataSource`, it reports a source that cannot be used.

VolumeResourceRequirements:
  requests: 'The size to ask for, as in `storage: 10Gi`. It can grow if the class allows that, but not shrink.'
  limits: An upper bound on the volume's size, which most provisioners ignore.
  claims: Has no meaning on storage, and newer Kubernetes has dropped it.

Service:
  $link: https://kubernetes.io/docs/concepts/services-networking/service/
  apiVersion: Can be left out, since the operator fills in `v1`.
  kind: Can be left out, since the operator always makes a Service.
  metadata: Names the Service, and carries the annotations that a cloud's load balancer reads.
  spec: Says how the pods are exposed and on which ports.
  status: Kubernetes reports the load balancer's address here, so leave it out.

ServiceSpec:
  $link: https://kubernetes.io/docs/concepts/services-networking/service/
  type: Write `ClusterIP` for access inside the cluster, `NodePort` to open a port on every node, or `LoadBalancer` for an address from your provider.
  ports: What the Service listens on, and where on the pods each port leads.
  selector: The labels of the pods that receive the traffic. An operator adds its own to these.
  clusterIP: Write `None` for a headless Service, whose name resolves to the pods themselves. It cannot change later, and a load balancer cannot be headless.
  clusterIPs: Fixes the Service's address in each IP family. The first must equal `clusterIP`.
  externalIPs: Addresses that you route to the nodes yourself, on which they then accept this Service's traffic.
  externalName: The DNS name that a Service of type `ExternalName` is an alias for.
  externalTrafficPolicy: With `Local` outside traffic goes only to pods on the node that received it, and keeps the client's address. With `Cluster` any pod may get it.
  internalTrafficPolicy: With `Local` a pod reaches only backends on its own node, and fails if there is none.
  healthCheckNodePort: 'Fixes the port on which a load balancer asks each node whether it has a pod. It matters only with `externalTrafficPolicy: Local`.'
  ipFamilies: Which of `IPv4` and `IPv6` the Service gets an address in, the primary one first.
  ipFamilyPolicy: Asks for one address (`SingleStack`), or one per family where possible (`PreferDualStack`) or without fail (`RequireDualStack`).
  allocateLoadBalancerNodePorts: Set it to false to save node ports when the load balancer sends straight to pods.
  loadBalancerClass: Hands the Service to this load balancer controller instead of the default one. It cannot change later.
  loadBalancerIP: Asks the provider for this address, which it may ignore. Most providers now want an annotation instead.
  loadBalancerSourceRanges: Admits only clients from these CIDRs, where the provider supports that.
  publishNotReadyAddresses: Lists pods in DNS and sends them traffic before they are ready, so that peers can find each other while starting.
  sessionAffinity: With `ClientIP` each client keeps reaching the same pod.
  sessionAffinityConfig: Tunes how long a client stays with its pod.

ServicePort:
  $link: https://kubernetes.io/docs/concepts/services-networking/service/
  name: Tells this port from the Service's others. With more than one, each needs its own.
  port: What clients of the Service connect to.
  targetPort: The pod's port, by number or name, that the traffic goes to. Unset, it equals `port`; a headless Service translates nothing.
  nodePort: Fixes the port opened on every node, normally from 30000 to 32767. Unset, a free one is picked.
  protocol: 'The transport to forward: `TCP`, `UDP` or `SCTP`, in capitals.'
  appProtocol: Tells load balancers and meshes what is spoken on the port, such as `http`.

SessionAffinityConfig:
  clientIP: Applies when `sessionAffinity` keeps clients to a pod by their address.

ClientIPConfig:
  timeoutSeconds: How long a client stays tied to its pod, three hours when unset and a day at most.

ContainerPort:
  containerPort: A port that the process listens on. Declaring it opens nothing, but lets others find it.
  name: Lets Services and probes refer to the port. It may have at most 15 characters.
  protocol: 'The transport that the port speaks: `TCP`, `UDP` or `SCTP`, in capitals.'
  hostPort:
    text: Also opens this port on the node, so that only one such pod fits on each.
    pitfall: scheduling/fargate-privilege
  hostIP: Binds `hostPort` to this one address of the node.

PodDisruptionBudgetSpec:
  maxUnavailable: How many pods, or what percentage, may be down before a drain must wait. Zero blocks every drain, and it cannot stand beside `minAvailable`.
  minAvailable: How many pods, or what percentage, a drain must leave running. As many as there are replicas blocks every drain.
  selector: Picks the pods that the budget protects. An operator may replace it with its own.
  unhealthyPodEvictionPolicy: With `AlwaysAllow` a pod that is not ready can be evicted whatever the budget, so that a crash loop does not block a drain.

StatefulSetUpdateStrategy:
  type: With `RollingUpdate` pods are replaced one by one, from the highest number down. With `OnDelete` each changes only when you delete it.
  rollingUpdate: Tunes how far and how fast a rolling update goes.

RollingUpdateStatefulSetStrategy:
  partition: Updates only the pods numbered this or higher, which lets you try a change on a few.
  maxUnavailable: How many pods may be replaced at once. Clusters without its feature gate ignore it.

HorizontalPodAutoscalerSpec:
  scaleTargetRef: The workload whose replica count is adjusted. A wrong name is accepted, and scales nothing.
  minReplicas: The autoscaler never goes below this many pods, one when unset.
  maxReplicas: The autoscaler never goes above this many pods, whatever the load.
  metrics: What to scale on; the one that asks for most pods wins. With none, it aims for 80% of the requested CPU.
  behavior: Limits how quickly pods are added and removed.

CrossVersionObjectReference:
  apiVersion: The target's API group and version, such as `apps/v1`.
  kind: What sort of object the target is, such as `Deployment`.
  name: The target, which must be in the autoscaler's namespace.

HorizontalPodAutoscalerBehavior:
  scaleUp: Limits growth. Unset, the pods can double or grow by four at each step, with no waiting.
  scaleDown: Limits shrinking. Unset, pods go only after the load has stayed low for five minutes.

HPAScalingRules:
  policies: Each caps how much the replica count may change within a period.
  selectPolicy: With `Max` the policy that allows most change applies, with `Min` the one that allows least. `Disabled` stops scaling in this direction.
  stabilizationWindowSeconds: Acts on the most cautious recommendation of this many past seconds, an hour at most, to stop flapping.
  tolerance: How far, as a fraction, the metric may miss its target before anything happens.

HPAScalingPolicy:
  type: Says whether `value` counts `Pods` or is a `Percent` of the current replicas.
  value: The largest change allowed per period, which must be above zero.
  periodSeconds: The span over which changes are added up, half an hour at most.

MetricSpec:
  type: 'Says which block beside it is read: `Resource`, `ContainerResource`, `Pods`, `Object` or `External`. Give that block and no other.'
  resource: Scales on the CPU or memory use of whole pods.
  containerResource: Scales on the CPU or memory use of one container, leaving sidecars out.
  pods: Scales on a custom metric averaged over the pods. It needs a metrics adapter.
  object: Scales on a custom metric of one other object, such as an Ingress's request rate.
  external: Scales on a figure from outside the cluster, such as a queue's length. Karmada's webhook refuses it in a FederatedHPA.

ResourceMetricSource:
  name: Whether to watch `cpu` or `memory`.
  target: The level that the autoscaler tries to hold by adding or removing pods.

ContainerResourceMetricSource:
  $like: ResourceMetricSource
  container: The container to measure in each pod.

PodsMetricSource:
  $like: ResourceMetricSource
  metric: Says which series to ask the metrics adapter for.

ExternalMetricSource:
  $like: PodsMetricSource

ObjectMetricSource:
  $like: PodsMetricSource
  describedObject: The object that the metric is about, in the same namespace.

MetricIdentifier:
  name: The series as the metrics adapter exposes it.
  selector: Narrows the series by its labels.

MetricTarget:
  type: 'Says which figure beside it counts: `Utilization`, `AverageValue` or `Value`.'
  averageUtilization: The use to aim for, in percent of the pods' requests. Containers without a request make it impossible to compute.
  averageValue: The amount per pod to aim for, such as `500Mi`.
  value: The total to aim for, not divided among the pods.

IngressSpec:
  $link: https://kubernetes.io/docs/concepts/services-networking/ingress/
  ingressClassName: The ingress controller that serves this. Unset, the cluster's default class does, if there is one.
  rules: Send requests to Services by host and path.
  defaultBackend: Gets the requests that no rule matches. It is required when there are no rules.
  tls: Serves HTTPS for these hosts, with certificates from Secrets.

IngressRule:
  $link: https://kubernetes.io/docs/concepts/services-networking/ingress/
  host: The DNS name that this rule answers for, where a leading `*.` stands for one label. Unset, it answers for all.
  http: Holds the paths under this host and where each leads.

HTTPIngressRuleValue:
  paths: Each sends one URL path to a backend. The longest match wins.

HTTPIngressPath:
  $link: https://kubernetes.io/docs/concepts/services-networking/ingress/
  path: The start, or the whole, of the URL paths to match. It must begin with a slash.
  pathType: With `Prefix` everything below the path matches, and with `Exact` only the path itself. `ImplementationSpecific` leaves it to the controller.
  backend: Where the matching requests are sent.

IngressBackend:
  service: Sends requests to a Service in the same namespace.
  resource: Sends requests to another object that the controller understands, such as a bucket. It cannot stand beside `service`.

IngressServiceBackend:
  name: The Service that answers the requests.
  port: Picks one of the Service's own ports, not the pod's.

ServiceBackendPort:
  name: Picks the Service's port by what it is called. Give this or `number`, not both.
  number: Picks the Service's port by its `port` value. Give this or `name`, not both.

IngressTLS:
  $link: https://kubernetes.io/docs/concepts/services-networking/ingress/
  hosts: The names that the certificate is served for. They should match the rules' hosts.
  secretName: The Secret with `tls.crt` and `tls.key`, in the same namespace.

HostAlias:
  ip: The address that these names resolve to inside the pod.
  hostnames: Written to the pod's `/etc/hosts`, so they win over DNS.

PodDNSConfig:
  nameservers: 'More DNS servers for the pod, up to three in all. With `dnsPolicy: None` they are the only ones.'
  searches: More domains to try for short names.
  options: Resolver settings, such as a lower `ndots` to save look-ups.

PodDNSConfigOption:
  name: The `resolv.conf` option to set, such as `ndots`.
  value: Its argument in quotes, for options that take one.

NetworkPolicyPeer:
  podSelector: Admits pods with these labels. Without a `namespaceSelector` beside it, they must be in this namespace.
  namespaceSelector: Admits pods from namespaces with these labels. In one item with `podSelector`, both must match.
  ipBlock: Admits a range of addresses, for clients outside the cluster. It cannot share an item with a selector.

IPBlock:
  cidr: Clients with an address in this range are admitted. Write it as in `10.0.0.0/8`.
  except: Parts of that range that stay shut out.

Container:
  name: Identifies the container in the pod and in `kubectl logs -c`.
  image: What the container runs, best pinned by tag or digest.
  imagePullPolicy: "Says when the node fetches this container's image: `Always`, `IfNotPresent` or `Never`. Unset, only a `latest` tag is fetched each time."
  command: Replaces the image's entry point. No shell is involved unless you name one.
  args: Replaces the image's default arguments, one to an item.
  workingDir: The folder that the process starts in, in place of the image's.
  env: Variables for this container, which win over those of `envFrom`.
  envFrom: Turns whole ConfigMaps or Secrets into variables.
  ports: Declares what the process listens on. It must not clash with the pod's other containers.
  resources: CPU and memory of this container, which count towards what the pod needs from a node.
  resizePolicy: Says for CPU and memory whether a change in place restarts the container.
  restartPolicy: Overrides the pod's rule for restarting this container. `Always` turns an init container into a sidecar.
  restartPolicyRules: Decides by exit code whether the container restarts. It needs a feature gate.
  volumeMounts: The pod's volumes that this container sees, and where.
  volumeDevices: Block-mode claims that this container gets as raw devices.
  livenessProbe: Restarts the container when this check keeps failing.
  readinessProbe: Keeps traffic from the whole pod while this check fails.
  startupProbe: Holds off the other probes until this check has passed once.
  lifecycle: Commands or requests to run just after the start and just before the stop.
  securityContext: The user and privileges of this container, which beat the pod's.
  terminationMessagePath: A file whose contents show in the pod's status after the container ends.
  terminationMessagePolicy: With `FallbackToLogsOnError` the status shows the end of the log when a failed container left no message.
  stdin: Keeps standard input open, so that you can attach to the process.
  stdinOnce: Closes standard input for good when the first attached client leaves.
  tty: Gives the process a terminal, which needs `stdin` too.

ContainerResizePolicy:
  resourceName: Whether this entry is about `cpu` or `memory`.
  restartPolicy: With `RestartContainer` a new size restarts the container, which a JVM needs to notice it. With `NotRequired` it keeps running.

ContainerRestartRule:
  action: What to do when the rule matches, such as `Restart`.
  exitCodes: The ways of ending that this rule applies to.

ContainerRestartRuleOnExitCodes:
  operator: Write `In` to match the listed exit codes, or `NotIn` to match all others.
  values: The exit codes to compare the container's with.

VolumeDevice:
  name: The pod's block-mode claim to attach.
  devicePath: Where the raw device appears in the container.
