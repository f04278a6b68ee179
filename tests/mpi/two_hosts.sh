#!/bin/sh
# Runs an MPI program with two ranks on each of two hosts: this network namespace, and another at the far end
# of a virtual cable. Start it under `unshare --map-root-user --net --mount`, so that both end with it.
set -eu
PATH=$PATH:/usr/sbin:/sbin

mount -t tmpfs none /run
ip netns add far
ip link add cable type veth peer name cable netns far
ip address add 10.77.0.1/24 dev cable
ip -n far address add 10.77.0.2/24 dev cable
for link in lo cable; do
    ip link set $link up
    ip -n far link set $link up
done

# In place of ssh. With a name of its own, the far host shares no memory or files of MPI's with this one.
cat >/run/far <<'END'
shift
exec ip netns exec far unshare --uts sh -c "hostname far && $*"
END

mpirun --quiet --timeout 300 --host 10.77.0.1:2,10.77.0.2:2 --bind-to none --mca plm_rsh_agent "sh /run/far" \
    --mca btl self,tcp --mca btl_tcp_if_include cable --mca oob_tcp_if_include cable "$@"

# The ranks have been on both hosts.
ip netns exec far cat /sys/class/net/cable/statistics/tx_packets | grep -qv '^.$'
