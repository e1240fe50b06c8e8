#!/usr/bin/env bash
# Otter's own script, less the compilers and the browser that it needs only for R and for PDFs.
set -e

export DEBIAN_FRONTEND=noninteractive
apt-get update
apt-get install -y --no-install-recommends ca-certificates libseccomp2 wget

releases=https://github.com/conda-forge/miniforge/releases/download
wget -nv -O /tmp/miniforge.sh "$releases/{{ miniforge }}/Miniforge3-Linux-$(uname -m).sh"
bash /tmp/miniforge.sh -b -p /root/miniforge3
export PATH=/root/miniforge3/bin:$PATH
mamba env create -y -f /autograder/source/environment.yml

# A broken environment fails here, not on a submission. This also builds matplotlib's font list.
mamba run -n otter-env python -c "import matplotlib.pyplot, otter, py_landlock, pyseccomp"

# Where the kernel has no Landlock, student code runs as an unprivileged user, who needs Python.
chmod o+x /root
