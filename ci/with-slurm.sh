#!/usr/bin/env bash
# with-slurm.sh COMMAND...: runs the command with a one-node Slurm of its own, on loopback.
# The cluster runs as this user, and keeps its configuration, key and state in a scratch folder.
set -euo pipefail
# shellcheck source=ci/common.sh
source "$(dirname "$0")/common.sh"

(($#)) || die "usage: $0 COMMAND..."
need_packages munge slurm-client slurmctld slurmd python3
PATH=$PATH:/usr/sbin

# Slurm's daemons listen either everywhere or on the address of the host's name.
read -r address _ < <(getent ahostsv4 "$(hostname)") || true
[[ ${address:-} == 127.* ]] ||
  die "the host's name does not resolve to loopback, so Slurm would listen on the network"

# Short and under /tmp: a socket's path has at most 107 bytes, and all users must reach munge's.
state=$(mktemp -d /tmp/loopfuzz-slurm.XXXXXX)
chmod 755 "$state"
export SLURM_CONF=$state/slurm.conf
daemons=()

stop() {
  if ((${#daemons[@]} == 3)) && kill -0 "${daemons[1]}" 2>/dev/null; then
    scancel --partition=fuzz || true
    wait_for no_job_is_left || say "a job did not stop"
  fi
  kill "${daemons[@]}" 2>/dev/null || true
  wait
  rm -rf "$state"
}
trap stop EXIT

wait_for() {
  for _ in {1..150}; do
    "$@" && return
    sleep 0.2
  done
  return 1
}
no_job_is_left() { [[ -z $(squeue --noheader) ]]; }
node_is_idle() { [[ $(sinfo --noheader --format=%t 2>/dev/null) == idle ]]; }

# In a session of its own, a daemon outlasts the Ctrl-C that makes the command cancel its jobs.
start() {
  setsid "$@" >>"$state/log" 2>&1 &
  daemons+=($!)
}

read -r controller_port node_port < <(/usr/bin/python3 -c '
import socket
print(*(server.getsockname()[1] for server in [socket.create_server(("127.0.0.1", 0)) for _ in "ab"]))')

mkdir "$state"/{controller,node}
cat >"$SLURM_CONF" <<EOF
ClusterName=loopfuzz
SlurmctldHost=$(hostname -s)($address)
SlurmctldPort=$controller_port
SlurmdPort=$node_port
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthInfo=socket=$state/munge.socket
StateSaveLocation=$state/controller
SlurmdSpoolDir=$state/node
SlurmctldPidFile=$state/controller.pid
SlurmdPidFile=$state/node.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
KillWait=10
NodeName=node NodeHostname=$(hostname -s) NodeAddr=$address CPUs=$(($(nproc) > 2 ? $(nproc) : 2))
PartitionName=fuzz Nodes=node Default=YES
EOF

mungekey --create --keyfile="$state/munge.key"
start munged --foreground --key-file="$state/munge.key" --socket="$state/munge.socket" \
  --pid-file="$state/munge.pid" --seed-file="$state/munge.seed" --log-file="$state/munge.log"
wait_for test -S "$state/munge.socket" || die "munged did not start: $(cat "$state/log")"
start slurmctld -D
start slurmd -D -N node
wait_for node_is_idle || die "Slurm did not start: $(cat "$state/log")"

"$@"
