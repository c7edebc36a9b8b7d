$link: https://kind.sigs.k8s.io/docs/user/configuration/

Cluster:
  $text: Describes a local Kubernetes cluster whose nodes are containers. It is read by `kind create cluster --config`, never by kubectl.
  name:
    text: Prefixes the node containers' names and gives the kubectl context `kind-<name>`. The `--name` flag and `KIND_CLUSTER_NAME` both beat it.
    pitfall: kind/name
  nodes:
    text: Each entry starts one container that acts as a Kubernetes node. With none you get a single control plane that runs your pods too.
    pitfall: kind/no-control-plane
  networking: Chooses the cluster's address ranges, its network plugin and where the API server is published. None of it can change without recreating the cluster.
  featureGates:
    text: Switches Kubernetes features on or off in every component at once. A gate that the nodes' Kubernetes does not know stops the kubelet.
    pitfall: kind/feature-gates-overridden
  runtimeConfig: 'Turns API groups on or off in the API server, as in `api/alpha: "true"`. The entries become its `--runtime-config` flag.'
  kubeadmConfigPatches:
    text: YAML strings merged into the kubeadm, kubelet and kube-proxy settings of all nodes. A patch whose `kind` or `apiVersion` matches nothing is skipped without a word.
    pitfall: kind/patch-matches-nothing
  kubeadmConfigPatchesJSON6902:
    text: Edits the generated kubeadm settings of all nodes by path, after the cluster's merge patches. Use it to append to a list, which a merge patch would replace.
    pitfall: kind/patch-matches-nothing
  containerdConfigPatches:
    text: TOML strings merged, in order, into containerd's config on every node. They mostly serve to reach a local or mirror registry.
    pitfall: kind/containerd-mirrors
  containerdConfigPatchesJSON6902:
    text: Edits containerd's config on every node by path. Write each entry as a JSON array of operations, since YAML fails here.
    pitfall: kind/containerd-json-patch

Node:
  role:
    text: Decides which Kubernetes components this container runs. Several control planes also bring a load balancer container in front of them.
    values:
      control-plane: Runs the API server, etcd, scheduler and controllers. It takes ordinary pods only when it is the sole node.
      worker: Runs your pods, and joins once the first control plane is up.
  image:
    text: Fixes this node's Kubernetes version, as in `kindest/node:v1.34.0`. Nodes without it get the default of your kind release, so set it on all or none.
    pitfall: kind/version-skew
  labels:
    text: The kubelet registers its Node with these labels. Most keys under `kubernetes.io`, such as `node-role.kubernetes.io/worker`, make it exit instead.
    pitfall: kind/reserved-node-label
  extraMounts: Shares files or folders of your machine with this node. Pods reach them through a `hostPath` volume on the `containerPath`.
  extraPortMappings:
    text: Publishes ports of this node on your machine. On Docker Desktop or podman machine, a NodePort or ingress is unreachable without one.
    pitfall: kind/host-port-clash
  kubeadmConfigPatches:
    text: YAML strings merged into this node's kubeadm settings, after the cluster's patches. Every node but the first control plane reads only `JoinConfiguration`.
    pitfall: kind/patch-ignored-on-node
  kubeadmConfigPatchesJSON6902:
    text: Edits this node's kubeadm settings by path. These are applied last, after all other patches.
    pitfall: kind/patch-ignored-on-node

Networking:
  ipFamily:
    text: Decides which kind of addresses nodes, pods and Services get. The subnets, if you set them, must be of that family.
    values:
      ipv4: Everything gets IPv4 addresses only.
      ipv6: Everything gets IPv6 addresses only, so the container engine must support them.
      dual: Pods get one address of each family, and Services may ask for both.
    pitfall: kind/subnet-family
  apiServerPort:
    text: The port on your machine that kubectl connects to. Unset, kind picks a free one; with -1 the engine picks, anew at each restart.
    pitfall: kind/host-port-clash
  apiServerAddress:
    text: The IP address of your machine on which the API server is published, loopback when unset. Any other address opens the cluster to that network.
    pitfall: kind/api-server-exposed
  podSubnet:
    text: The CIDR that pod addresses come from, 10.244.0.0/16 for IPv4 when unset. Each node takes a /24 of it, so leave room for all of them.
    pitfall: kind/subnet-size
  serviceSubnet:
    text: The CIDR that cluster IPs come from, 10.96.0.0/16 for IPv4 when unset. If it contains the pod range, no node gets a pod network.
    pitfall: kind/subnet-overlap
  disableDefaultCNI: Leaves out kindnet, so that you can install Calico, Cilium or another plugin. Nodes stay NotReady until you do.
  kubeProxyMode:
    text: Chooses how Service traffic is routed to pods on each node.
    values:
      iptables: Routes with iptables rules, which works on every node image.
      ipvs: Routes with the kernel's IP Virtual Server, whose modules the host must have.
      nftables: Routes with nftables rules, which needs Kubernetes 1.31 or its feature gate.
      none: Installs no kube-proxy, for a network plugin that replaces it.
    pitfall: kind/nftables-version
  dnsSearch: Replaces the DNS search domains that nodes inherit from your machine. An empty list gives them none.

PatchJSON6902:
  group: Limits the patch to one API group, such as `kubeadm.k8s.io`. Give it together with `version`, or the patch matches nothing.
  version:
    text: Limits the patch to one API version, such as `v1beta3`. The version that kind generates depends on the node image, and a mismatch is skipped silently.
    pitfall: kind/patch-matches-nothing
  kind: Names the generated document to edit, such as `ClusterConfiguration`. Letter case counts.
  patch:
    text: A string holding a list of operations, each with `op`, `path` and mostly `value`. A path whose parent does not exist stops cluster creation.
    pitfall: kind/patch-syntax

Mount:
  containerPath:
    text: The absolute path at which the files appear inside the node. Pods do not see it unless they mount it too.
    pitfall: kind/mount-path
  hostPath:
    text: The file or folder of your machine to share. A relative path starts from where you run kind, and `~` is not expanded.
    pitfall: kind/mount-tilde
  readOnly: Stops the node and its pods from changing the shared files.
  selinuxRelabel: Has the engine relabel the files, so that SELinux lets this node use them. The labels change on your machine too.
  propagation:
    text: Decides whether file systems mounted below this path later on show on the other side. You rarely need it, and on Docker Desktop it can break the mount.
    values:
      None: Later mounts stay on the side that made them.
      HostToContainer: The node sees what your machine mounts there later.
      Bidirectional: Each side sees what the other mounts there later.

PortMapping:
  $link: https://kind.sigs.k8s.io/docs/user/configuration/#extra-port-mappings
  containerPort:
    text: The node's port that receives the traffic. It must equal a Service's `nodePort` or a pod's `hostPort`, not the port inside the pod.
    pitfall: kind/missing-container-port
  hostPort:
    text: The port that you connect to on your machine. Unset or 0, kind picks a free one; with -1 the engine picks, anew at each restart.
    pitfall: kind/host-port-clash
  listenAddress:
    text: The IP address of your machine to publish on; a name such as `localhost` fails. Unset, the port is open on every interface.
    pitfall: kind/listen-address
  protocol: Chooses which transport is forwarded. To publish a port over both TCP and UDP, write two mappings.
