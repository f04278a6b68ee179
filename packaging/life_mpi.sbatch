#!/bin/bash
# Runs life_mpi under Slurm, and queues itself again whenever its time is nearly up:
#
#   sbatch packaging/life_mpi.sbatch --random --seed 1 --board 200000x2000000 -g 1000000 --info \
#       --checkpoint torus.checkpoint --save-every 1800
#   sbatch --ntasks-per-node=1 --cpus-per-task=64 packaging/life_mpi.sbatch \
#       --census --soup k_me --soups 100000000000 --tally k_me.tally
#
# Submit it from the folder that has life_mpi, on a file system that every node shares. Options to sbatch
# replace those below.
#SBATCH --job-name=life
#SBATCH --nodes=4
#SBATCH --ntasks-per-node=64
#SBATCH --time=12:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
# The ranks save their work on this signal. Allow for writing the whole checkpoint.
#SBATCH --signal=TERM@300

threads=${SLURM_CPUS_PER_TASK:-1}
srun --mpi=pmix --cpus-per-task="$threads" ./life_mpi --threads "$threads" "$@"
status=$?

# The same command resumes from its checkpoint or tally. A mistake in it ends the job long before this.
end=$(date +%s --date="$(squeue --noheader --job="$SLURM_JOB_ID" --format=%e)")
if [ $status -ne 0 ] && [ $((end - $(date +%s))) -le 360 ]; then
    scontrol requeue "$SLURM_JOB_ID"
fi
exit $status
